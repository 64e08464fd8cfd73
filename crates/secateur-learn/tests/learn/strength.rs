//! A model's moves at one ply, held against the solver's.

use secateur::engine::{Engine, Search};
use secateur::solver::Solver;
use secateur::{Board, Game, Score, after_move};
use secateur_games::{Kalah, TicTacToe};
use secateur_learn::Model;

use crate::games::{Bare, Lanes, Pile};
use crate::{learned, positions};

fn choice<G: Board + 'static>(model: &Model, game: &G) -> G::Move {
    let analysis = Engine::new().model(model).search(game, Search::new().depth(1)).unwrap();
    analysis.best_move().unwrap().clone()
}

/// The points that its moves throw away, on average. `known` gives the game to solve.
fn regret<G: Board + 'static, K: Game>(model: &Model, start: &G, known: fn(&G) -> K) -> f64 {
    let (mut solver, positions) = (Solver::new(), positions(start, 20));
    let mut points = |game: &G, side| {
        let points = solver.solve(&known(game)).unwrap().score().map(Score::points).unwrap();
        if game.to_move() == side { points } else { -points }
    };
    let lost = |game: &G| {
        let after = after_move(game, choice(model, game));
        points(game, game.to_move()) - points(&after, game.to_move())
    };
    f64::from(positions.iter().map(lost).sum::<i32>()) / positions.len() as f64
}

fn improves<G: Board + Send + 'static, K: Game>(
    start: &G,
    games: u64,
    known: fn(&G) -> K,
    by: f64,
) {
    let [before, after] = [0, games].map(|games| regret(&learned(start, games), start, known));
    assert!(after * by < before, "it threw away {before} a move, and now {after}");
}

#[test]
fn it_learns_a_game_of_counts() {
    improves(&Pile::START, 1_000, Pile::clone, 100.0);
}

#[test]
fn it_learns_a_game_with_draws_and_symmetries() {
    improves(&Bare(TicTacToe::new()), 5_000, |game| game.0, 5.0);
}

#[test]
fn it_learns_a_game_with_extra_turns_margins_and_counters() {
    improves(&Bare(Kalah::new(4, 2).unwrap()), 1_000, |game| game.0, 3.0);
}

#[test]
fn it_makes_progress_in_a_game_that_need_not_end() {
    for has_key in [false, true] {
        let mut game = Lanes::new(has_key);
        let model = learned(&game, 200);
        for _ in 0..9 {
            // The second player is a step behind, and has nothing to play for.
            game.play(if game.turn.index() == 0 { choice(&model, &game) } else { 1 });
        }
        assert_eq!(game.at, [5, 4]);
    }
}
