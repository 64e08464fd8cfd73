use secateur::engine::{Analysis, Engine, Search};
use secateur::solver::{Request, Solver};
use secateur::{Game, Outcome, Player, Score, legal_moves};
use secateur_games::Chess;

use crate::{position, random_positions, record};

/// White mates in two, by Ra6, and in no other way so soon.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
/// White mates in two with no capture and no pawn move on the way.
const QUIET: &str = "7k/8/5K2/8/8/8/8/R7 w - -";

/// By trying every move and every reply.
fn mates_within(position: &Chess, plies: u32) -> bool {
    let after = |position: &Chess, mv| {
        let mut child = position.clone();
        child.play(mv);
        child
    };
    legal_moves(position).into_iter().map(|mv| after(position, mv)).any(|child| {
        child.outcome().map_or_else(
            || {
                plies > 2
                    && legal_moves(&child)
                        .into_iter()
                        .all(|reply| mates_within(&after(&child, reply), plies - 2))
            },
            |outcome| outcome.winner().is_some(),
        )
    })
}

fn solved(solver: &mut Solver<Chess>, position: &Chess) -> Option<Score> {
    solver.solve_with(position, Request::new().nodes(200_000)).unwrap().score()
}

#[test]
fn the_solver_finds_the_mates_that_plain_search_finds() {
    let (mut solver, mut found) = (Solver::new(), 0);
    for position in random_positions(40).iter().step_by(3) {
        let Some(plies) = [1, 3].into_iter().find(|plies| mates_within(position, *plies)) else {
            continue;
        };
        assert_eq!(solved(&mut solver, position), Some(Score::win_in(plies)), "{}", position.fen());
        found += 1;
    }
    assert!(found > 30, "{found}");
}

#[test]
fn every_kind_of_move_can_give_the_mate() {
    for (fen, mv) in [
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", "d5e6"),
        ("8/8/8/8/8/8/R7/R3K1k1 w Q -", "e1c1"),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w - -", "f7f8n"),
        ("RK5k/6pp/8/8/8/8/8/8 w - -", "b8"),
    ] {
        let solution = Solver::new().solve(&position(fen)).unwrap();
        assert_eq!(solution.score(), Some(Score::win_in(1)), "{fen}");
        assert!(solution.best_move().unwrap().to_string().starts_with(mv), "{fen}");
    }
    assert_eq!(solved(&mut Solver::new(), &position(MORPHY)), Some(Score::win_in(3)));
}

/// The clock is no part of the key, so the table holds the same position with other clocks.
#[test]
fn a_remembered_mate_does_not_outlast_the_fifty_move_rule() {
    let (mut solver, mut engine) = (Solver::new(), Engine::new());
    for (clock, wins) in [(0, true), (98, false), (97, true), (99, false), (0, true)] {
        let position = position(&format!("{QUIET} {clock} 80"));
        let expected = if wins { Score::win_in(3) } else { Score::DRAW };
        assert_eq!(solved(&mut solver, &position), Some(expected), "clock {clock}");
        let value = engine.search(&position, Search::new().depth(8)).unwrap().value();
        assert_eq!(value.win_in(), wins.then_some(3), "clock {clock}");
    }
}

/// A quiet threat, a zugzwang, and a win that the table lengthens.
#[test]
fn pruning_hides_no_short_mate_and_the_line_is_whole() {
    for (fen, plies) in [
        ("3k3b/1K6/2R4p/8/B7/8/8/8 w - -", 3),
        ("k7/B1K5/8/8/2N5/7p/8/8 w - -", 3),
        (MORPHY, 3),
        ("5k2/2n5/8/3K3N/8/8/7Q/8 w - -", 5),
    ] {
        let check = |so_far: &Analysis<_>| {
            let mut end = position(fen);
            so_far.line().iter().for_each(|mv| end.play(*mv));
            assert_eq!(so_far.value().win_in().is_some(), end.outcome().is_some(), "{fen}");
        };
        let search = Search::new().depth(12).on_progress(check);
        let analysis = Engine::new().search(&position(fen), search).unwrap();
        assert_eq!(analysis.value().win_in(), Some(plies), "{fen}");
    }
}

#[test]
fn some_men_can_never_mate() {
    for (fen, may_win) in [
        ("7k/8/8/8/8/8/r7/7K w - -", false),
        ("7k/8/8/8/8/8/q7/6NK w - -", false),
        ("7k/8/8/8/8/8/r7/6NK w - -", true),
        ("7k/8/8/8/8/8/r7/6BK w - -", false),
        ("7k/8/8/8/8/8/p7/6BK w - -", true),
        ("7k/8/8/8/8/8/P7/7K w - -", true),
    ] {
        assert_eq!(position(fen).may_still_win(Player::FIRST), may_win, "{fen}");
    }
}

#[test]
fn it_mates_a_lone_king() {
    for army in ["Q7", "R7", "2BB4"] {
        let mut game = record(&format!("8/8/8/4k3/8/8/{army}/K7 w - -"));
        let mut engines = [Engine::new(), Engine::new()];
        while game.outcome().is_none() {
            let search = Search::new().nodes(20_000).history(game.history());
            let analysis =
                engines[game.position().to_move().index()].search(game.position(), search);
            game.play(*analysis.unwrap().best_move().unwrap());
        }
        assert_eq!(game.outcome(), Some(Outcome::win(Player::FIRST)), "{army}");
    }
}

#[test]
fn the_evaluation_knows_material_that_cannot_win() {
    for (fen, winning) in [
        ("7k/8/8/8/8/8/8/NN5K w - -", false),
        ("6bk/8/8/8/8/8/8/R6K w - -", false),
        ("7k/8/8/7P/8/8/8/1B5K w - -", false),
        ("7k/8/8/7P/8/8/8/2B4K w - -", true),
        ("7k/8/8/8/8/8/8/NB5K w - -", true),
        ("8/8/2k5/p7/8/K7/1B6/2B5 w - -", false),
        ("8/8/2k5/p7/8/K7/1B6/1B6 w - -", true),
        ("8/4k3/8/4K3/4P3/8/8/8 w - -", false),
        ("4k3/8/4K3/8/4P3/8/8/8 w - -", true),
        ("4k3/R7/1r6/3KP3/8/8/8/8 w - -", false),
        ("4k3/8/3n4/3KP3/8/3B4/8/8 w - -", false),
    ] {
        assert_eq!(position(fen).evaluate() > 150, winning, "{fen}");
    }
}
