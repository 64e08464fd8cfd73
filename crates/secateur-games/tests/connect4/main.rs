//! Connect Four against a plain implementation of its rules, and against published values.

mod plain;

use secateur::engine::{Engine, Search, Technique};
use secateur::solver::{Request, Solver, Verdict};
use secateur::{Game, Notation, Score, after_move, legal_moves, perft};
use secateur_games::Connect4;

use plain::Plain;

fn position(moves: &str) -> Connect4 {
    *Connect4::new().parse_position(moves).unwrap().position()
}

#[test]
fn perft_counts() {
    let counts = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234];
    for (depth, count) in (1..).zip(counts) {
        assert_eq!(perft(&Connect4::new(), depth), count);
    }
}

/// Plays at random, wins only when it must, and solves each position with `empties` cells left.
/// One solver serves all the games, so wrong bounds would also meet through the table.
fn agrees_with_plain_minimax<G: Game<Move = u8>>(
    start: &G,
    plain: &Plain,
    games: u64,
    empties: usize,
) {
    let mut solver = Solver::new().hash_mib(1);
    for seed in 0..games {
        let (mut game, mut plain) = (start.clone(), plain.clone());
        let mut rng = fastrand::Rng::with_seed(seed);
        while game.outcome().is_none() {
            let mut moves = legal_moves(&game);
            assert_eq!(moves, plain.moves());
            if plain.empties() <= empties {
                let solution = solver.solve_with(&game, Request::new().all_moves(true)).unwrap();
                let scores: Vec<_> =
                    solution.moves().iter().map(|found| found.score().unwrap().points()).collect();
                assert_eq!(scores, plain.move_scores(), "{plain:?}");
                assert_eq!(solution.score().map(Score::points), scores.into_iter().max());
            }
            rng.shuffle(&mut moves);
            let column = *moves.iter().min_by_key(|&&column| plain.recklessness(column)).unwrap();
            let won = plain.wins(column);
            game.play(column);
            plain.play(column);
            assert_eq!(game.outcome().is_some_and(|outcome| outcome.winner().is_some()), won);
        }
    }
}

#[test]
fn every_size_agrees_with_plain_minimax() {
    for (width, height) in (4..=9).flat_map(|width| (4..=7).map(move |height| (width, height))) {
        let plain = Plain::new(width as usize, height as usize);
        match Connect4::with_size(width, height) {
            Ok(start) => agrees_with_plain_minimax(&start, &plain, 30, 13),
            Err(_) => {
                agrees_with_plain_minimax(&Connect4::wide(width, height).unwrap(), &plain, 30, 13);
            }
        }
    }
}

/// Early positions are too large for plain minimax, but their short wins are not.
fn finds_the_short_wins<G: Game<Move = u8>>(start: &G, plain: &Plain, games: u64) -> usize {
    let (mut solver, mut wins) = (Solver::new().hash_mib(1), 0);
    for seed in 0..games {
        let (mut game, mut plain) = (start.clone(), plain.clone());
        let mut rng = fastrand::Rng::with_seed(seed);
        while game.outcome().is_none() && plain.empties() > 6 {
            let empties = plain.empties() as i32;
            let mut reaches = |target| {
                let request = Request::new().target(Score::by(target)).best_line(false);
                solver.solve_with(&game, request).unwrap().lower() >= Score::by(target)
            };
            assert_eq!(reaches((empties - 1) / 2), plain.wins_within(2), "{plain:?}");
            assert_eq!(reaches(2 - empties / 2), !plain.loses_within(2), "{plain:?}");
            let wins_in_three = plain.wins_within(3);
            assert_eq!(reaches((empties - 3) / 2), wins_in_three, "{plain:?}");
            wins += usize::from(wins_in_three && !plain.wins_within(2));
            let mut moves = plain.moves();
            rng.shuffle(&mut moves);
            let column = *moves.iter().min_by_key(|&&column| plain.recklessness(column)).unwrap();
            game.play(column);
            plain.play(column);
        }
    }
    wins
}

#[test]
fn short_wins_agree_with_plain_minimax() {
    assert!(finds_the_short_wins(&Connect4::new(), &Plain::new(7, 6), 60) > 20);
    assert!(finds_the_short_wins(&Connect4::wide(9, 7).unwrap(), &Plain::new(9, 7), 8) > 2);
}

/// John Tromp's results.
#[test]
fn small_boards_have_their_known_outcomes() {
    use Verdict::{Draw, Loss};
    let mut solver = Solver::new();
    for (width, height, outcome) in [
        (4, 4, Draw),
        (5, 4, Draw),
        (6, 4, Loss),
        (7, 4, Draw),
        (4, 5, Draw),
        (5, 5, Draw),
        (4, 6, Draw),
        (4, 7, Draw),
    ] {
        let start = Connect4::with_size(width, height).unwrap();
        assert_eq!(solver.solve(&start).unwrap().outcome(), Some(outcome), "{width}x{height}");
    }
}

/// From Pascal Pons's test sets.
#[test]
fn published_scores_on_one_thread_and_two() {
    let known = [
        ("6146", 18),
        ("32164625", 11),
        ("274552224131661", 0),
        ("5455174361263362", -1),
        ("32751571231557", -3),
        ("2416615552", 4),
    ];
    for threads in [1, 2] {
        for (moves, score) in known {
            let mut game = position(moves);
            let mover = game.to_move();
            let solution = Solver::new().threads(threads).solve(&game).unwrap();
            assert_eq!(solution.score(), Some(Score::by(score)), "{moves}");
            solution.best_line().iter().for_each(|&column| game.play(column));
            assert_eq!(Score::of(game.outcome().unwrap(), mover), Score::by(score), "{moves}");
        }
    }
}

#[test]
fn mirror_images_share_a_key() {
    assert_eq!(position("1123").key(), position("7765").key());
    assert_ne!(position("1123").key(), position("1132").key());
    let wide =
        |moves| Connect4::wide(9, 7).unwrap().parse_position(moves).unwrap().position().key();
    assert_eq!(wide("1123"), wide("9987"));
}

/// Positions that share a key share the table's values too, so they must look alike.
#[test]
fn the_table_changes_no_estimate() {
    let mut random = fastrand::Rng::with_seed(1);
    for plies in (0..120).map(|nth| nth % 30) {
        let [mut game, mut image] = [Connect4::new(); 2];
        for _ in 0..plies {
            let goes_on = |&column: &u8| after_move(&game, column).outcome().is_none();
            let moves: Vec<_> = legal_moves(&game).into_iter().filter(goes_on).collect();
            let Some(column) = random.choice(moves) else { break };
            game.play(column);
            image.play(6 - column);
        }
        assert_eq!(game.evaluate(), image.evaluate(), "{game}");
        let exact = || Engine::new().hash_mib(1).lossy(false);
        let [with, without] = [exact(), exact().without(Technique::Table)]
            .map(|mut engine| engine.search(&game, Search::new().depth(5)).unwrap().value());
        assert_eq!(with, without, "{game}");
    }
}

#[test]
fn notation() {
    assert_eq!(position("4, 4 5,3"), position("4453"));
    let board = Connect4::with_size(4, 4).unwrap().parse_position("223").unwrap();
    assert_eq!(board.position().to_string(), ". . . .\n. . . .\n. O . .\n. X X .\n1 2 3 4");
    let refused = [
        ("48", "move 2: `8` is not a column; the columns are 1 to 7"),
        ("x", "move 1: `x` is not a column; the columns are 1 to 7"),
        ("4é", "move 2: `é` is not a column; the columns are 1 to 7"),
        ("1111111", "move 7: column 1 is full"),
        ("12121213", "move 8: `3` comes after the end of the game"),
    ];
    for (moves, message) in refused {
        assert_eq!(Connect4::new().parse_position(moves).unwrap_err().to_string(), message);
    }
}

#[test]
fn only_a_second_of_two_fields_is_an_answer() {
    for (line, position) in [
        ("47 4", "47"),
        ("4453\t-2", "4453"),
        ("4 4 5", "4 4 5"),
        ("4, 7", "4, 7"),
        ("4,4,5 -3", "4,4,5"),
    ] {
        assert_eq!(Connect4::new().strip_answer(line), position);
    }
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in [(3, 6), (7, 3), (10, 6), (7, 8), (0, 0), (u32::MAX, 263)] {
        assert!(Connect4::wide(width, height).is_err());
    }
    assert!(Connect4::with_size(9, 7).is_err());
}
