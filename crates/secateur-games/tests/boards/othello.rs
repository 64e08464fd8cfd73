use secateur::solver::Solver;
use secateur::{Game, Notation, Outcome, Player, Score, legal_moves, perft};
use secateur_games::Othello;
use secateur_games::othello::Move;

use crate::{assert_solved, random_game, read, refusal};

/// Problem 1 of the French Othello Federation.
const PROBLEM: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--";
/// After these moves Black must pass.
const BEFORE_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

#[test]
fn perft_gives_the_published_counts() {
    let counts = [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_056];
    for (depth, count) in (1..).zip(counts) {
        assert_eq!(perft(&Othello::new(), depth), count);
    }
}

/// The rules, a square at a time.
fn flips_plainly(own: u64, other: u64, square: i32) -> u64 {
    let mut flips = 0;
    for (across, down) in (0..9).map(|way| (way % 3 - 1, way / 3 - 1)) {
        let ray = (1..8)
            .map(|far| (square % 8 + far * across, square / 8 + far * down))
            .take_while(|(column, row)| (0..8).contains(column) && (0..8).contains(row))
            .map(|(column, row)| 1_u64 << (8 * row + column));
        if ray.clone().find(|bit| other & bit == 0).is_some_and(|bit| own & bit != 0) {
            flips |= ray.take_while(|bit| other & bit != 0).sum::<u64>();
        }
    }
    flips
}

#[test]
fn every_move_agrees_with_plain_flipping() {
    for game in (0..200).flat_map(|seed| random_game(&Othello::new(), seed)) {
        let (own, other) = (game.discs(game.to_move()), game.discs(game.to_move().opponent()));
        let legal = legal_moves(&game);
        for square in (0..64).filter(|square| (own | other) >> square & 1 == 0) {
            let (mv, flips) = (Move::on(square).unwrap(), flips_plainly(own, other, square as i32));
            assert_eq!(legal.contains(&mv), flips != 0, "{mv} in\n{game}");
            if flips != 0 {
                let mut child = game;
                child.play(mv);
                assert_eq!(child.discs(game.to_move()), own | flips | 1 << square);
                assert_eq!(child.discs(child.to_move()), other ^ flips);
            }
        }
    }
}

#[test]
fn empty_squares_go_to_the_winner() {
    let wipeout = read(&Othello::new(), "e6f4e3f6g5d6e7f5c5");
    assert_eq!(wipeout.outcome(), Some(Outcome::margin(Player::FIRST, 64)));
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let start = Othello::new();
    assert_eq!(legal_moves(&read(&start, BEFORE_A_PASS)), [Move::PASS]);
    let expected = read(&start, &format!("{BEFORE_A_PASS} pass e3"));
    for rest in ["e3", "PAE3", "passe3", "-- e3", "ps,e3"] {
        assert_eq!(read(&start, &format!("{BEFORE_A_PASS} {rest}")), expected);
    }
}

#[test]
fn a_move_list_is_read_however_it_is_punctuated() {
    let start = Othello::new();
    let expected = read(&start, "f5d6c3");
    for text in ["F5;D6;C3;", "f5-d6-c3", "1. f5 d6 2.c3", "f5; d6; c3; D3:+0; G5:-4;"] {
        assert_eq!(read(&start, text), expected, "{text}");
    }
    let long = "f5-d6-c3-d3-c4-f4-f6-f3-e6-e7";
    assert_eq!(read(&start, long), read(&start, &long.replace('-', "")));
    assert!(refusal(&start, "1. f5; 2. é").starts_with("move 2: `é` is not a move"));
}

#[test]
fn a_board_is_read_however_it_is_typed() {
    let start = Othello::new();
    let expected = read(&start, &format!("{PROBLEM} X"));
    assert_eq!(expected.discs(Player::FIRST) & 0xff, 0b0111_1100);
    let rows: Vec<_> = (0..8).map(|row| &PROBLEM[8 * row..][..8]).collect();
    for text in [
        format!("{PROBLEM} X; G8:+18; H1:+12;"),
        format!("{PROBLEM} Black; won by 18"),
        format!("{PROBLEM}x").to_lowercase(),
        format!("{PROBLEM}\tX").replace('-', ".").replace('X', "*"),
        format!("{} X", rows.join("\r\n")),
    ] {
        assert_eq!(read(&start, &text), expected);
    }
    assert_eq!(read(&start, &format!("{PROBLEM} O")).to_move(), Player::SECOND);
    assert_eq!(read(&start, &format!("{PROBLEM} w")).to_move(), Player::SECOND);
    assert_eq!(read(&start, &format!("{PROBLEM} X g8")), read(&expected, "g8"));
    assert_eq!(start.strip_answer("f5d6 ; C3:+0;"), "f5d6");
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let opening = format!("{0}OX------XO{0}", "-".repeat(27));
    for (text, cause) in [
        ("f5f5".to_owned(), "move 2: `f5` is illegal, as f5 is taken; White can play f4 d6 f6"),
        ("A1".to_owned(), "a1 flips no disc; Black can play d3 c4 f5 e6"),
        ("pass".to_owned(), "there is a move to play"),
        ("f5i9".to_owned(), "move 2: `i9` is not a move"),
        ("f55".to_owned(), "`f55` is not a move"),
        ("fé".to_owned(), "`fé` is not a move"),
        ("e6f4e3f6g5d6e7f5c5a1".to_owned(), "after the end"),
        (PROBLEM.to_owned(), "the side to move, X or O, must follow"),
        (format!("{PROBLEM} -"), "the side to move, X or O, must follow"),
        (format!("{PROBLEM} Z"), "the side to move is `Z`"),
        (format!("{} X", &PROBLEM[1..]), "the board has 63 squares"),
        (format!("-{PROBLEM} X"), "the board has 65 squares"),
        (format!("-?{} X", &PROBLEM[2..]), "square b1 is `?`"),
        (format!("{} X", opening.replace("OX", "O-")), "e4 is empty"),
        (format!("X{} X", &opening[1..]), "the disc on a1 cannot have been played"),
        ("X".repeat(200_000), "the board has 200000 squares"),
        ("1".repeat(200_000), "is not a move"),
    ] {
        let message = refusal(&Othello::new(), &text);
        assert!(message.contains(cause), "{text}: {message}");
    }
    let shared = Othello::from_discs(!0, 1, Player::FIRST);
    assert_eq!(shared.unwrap_err().to_string(), "both players have a disc on a1");
}

#[test]
fn the_drawing_marks_the_legal_moves() {
    let drawing = read(&Othello::new(), "f5").to_string();
    let lines: Vec<_> = drawing.lines().collect();
    assert_eq!(lines[4..7], ["4 . . . O X + . .", "5 . . . X X X . .", "6 . . . + . + . ."]);
    assert_eq!(lines[9], "Black (X) 4, White (O) 1");
}

fn empties(game: &Othello) -> u32 {
    (game.discs(Player::FIRST) | game.discs(Player::SECOND)).count_zeros()
}

#[test]
fn the_solver_agrees_with_plain_search_near_the_end() {
    let mut solver = Solver::new();
    for seed in 0..150 {
        let most = if seed < 4 { 11 } else { 7 };
        for game in random_game(&Othello::new(), seed).iter().filter(|game| empties(game) <= most) {
            assert_solved(&mut solver, game);
        }
    }
}

/// Values from the French Othello Federation's problems.
#[test]
fn the_solver_finds_published_scores() {
    let problem = read(&Othello::new(), &format!("{PROBLEM} X"));
    let request = secateur::solver::Request::new().all_moves(true);
    let solution = Solver::new().solve_with(&problem, request).unwrap();
    for (name, score) in [("g8", 18), ("h1", 12), ("h7", 6), ("a3", 4), ("b1", -4), ("g2", -24)] {
        let found = solution.moves().iter().find(|found| found.mv().to_string() == name);
        assert_eq!(found.unwrap().score(), Some(Score::by(score)), "{name}");
    }
    let fortieth = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X a2";
    let solution = secateur::solve(&read(&Othello::new(), fortieth)).unwrap();
    assert_eq!(solution.score(), Some(Score::by(-38)));
}

#[test]
fn the_evaluation_follows_the_moves_and_ignores_reflection() {
    let flip = u64::swap_bytes;
    let transpose = |discs: u64| (0..64).map(|at| (discs >> at & 1) << (at % 8 * 8 + at / 8)).sum();
    for game in (0..20).flat_map(|seed| random_game(&Othello::new(), seed)) {
        let (black, white) = (game.discs(Player::FIRST), game.discs(Player::SECOND));
        assert_eq!(Othello::from_discs(black, white, game.to_move()), Ok(game));
        for reflect in [flip, u64::reverse_bits, transpose] {
            let image = Othello::from_discs(reflect(black), reflect(white), game.to_move());
            assert_eq!(image.unwrap().evaluate(), game.evaluate(), "\n{game}");
        }
    }
}

/// Fails if the weights are not those for today's patterns.
#[test]
fn the_evaluation_predicts_the_margin() {
    let mut solver = Solver::new();
    let games = (0..200).flat_map(|seed| random_game(&Othello::new(), seed));
    let misses: Vec<_> = (games.filter(|game| empties(game) == 10))
        .map(|game| solver.solve(&game).unwrap().score().unwrap().points() - game.evaluate() / 100)
        .collect();
    let mean = misses.iter().map(|miss| miss.abs()).sum::<i32>() / misses.len() as i32;
    assert!(mean <= 7, "the evaluation misses by {mean} discs");
}
