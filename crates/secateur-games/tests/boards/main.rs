//! Kalah and Othello, against plain rewritings of their rules and against published values, and
//! every game's `Board` and drawings.

mod hook;
mod kalah;
mod othello;
mod sketches;

use secateur::solver::Solver;
use secateur::{Game, Notation, Score, legal_moves};

/// More than any margin.
const BEYOND: i32 = 1000;

/// Every position of one random game, the finished one last.
fn random_game<G: Game>(start: &G, seed: u64) -> Vec<G> {
    let mut random = fastrand::Rng::with_seed(seed);
    let next = |position: &G| {
        let mut child = position.clone();
        child.play(random.choice(legal_moves(position))?);
        Some(child)
    };
    std::iter::successors(Some(start.clone()), next).collect()
}

fn read<G: Notation>(start: &G, text: &str) -> G {
    start.parse_position(text).unwrap_or_else(|error| panic!("{text}: {error}")).position().clone()
}

fn refusal<G: Notation>(start: &G, text: &str) -> String {
    start.parse_position(text).err().unwrap_or_else(|| panic!("{text} was read")).to_string()
}

/// The final margin for the side to move, by plain alpha-beta on the rules alone.
fn alphabeta<G: Game>(game: &G, mut alpha: i32, beta: i32) -> i32 {
    if let Some(outcome) = game.outcome() {
        return Score::of(outcome, game.to_move()).points();
    }
    for mv in legal_moves(game) {
        alpha = alpha.max(margin_after(game, mv, alpha, beta));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn margin_after<G: Game>(game: &G, mv: G::Move, alpha: i32, beta: i32) -> i32 {
    let mut child = game.clone();
    child.play(mv);
    if child.to_move() == game.to_move() {
        alphabeta(&child, alpha, beta)
    } else {
        -alphabeta(&child, -beta, -alpha)
    }
}

/// The solver's score and move are those of plain alpha-beta.
fn assert_solved<G: Notation>(solver: &mut Solver<G>, game: &G) {
    let (solution, expected) = (solver.solve(game).unwrap(), alphabeta(game, -BEYOND, BEYOND));
    assert_eq!(solution.score(), Some(Score::by(expected)), "\n{game}");
    if game.outcome().is_none() {
        let best = solution.best_move().unwrap().clone();
        assert_eq!(margin_after(game, best, -BEYOND, BEYOND), expected, "\n{game}");
    }
}
