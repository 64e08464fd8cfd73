//! The engine against plain minimax, and against the ways in which searches go wrong.

mod blind;
mod budgets;
mod faulty_games;
mod graph;
mod hooks;
mod payoffs;
mod repetition;
mod root;
mod selectivity;
mod values;

use secateur::engine::{Analysis, Engine, Search};
use secateur::{Game, Pruning};

/// Every lossy technique, with margins small enough for the graphs' evaluations to trip them.
const BOLD: Pruning = Pruning::new()
    .reductions(150)
    .null_move(1)
    .futility(1)
    .reverse_futility(1)
    .late_moves(1)
    .singular(1)
    .correction(3);

fn lossy<G: Game>() -> Engine<G> {
    Engine::new().hash_mib(1).pruning(BOLD)
}

fn exact<G: Game>() -> Engine<G> {
    lossy().lossy(false)
}

fn to_depth<G: Game>(engine: &mut Engine<G>, game: &G, depth: u32) -> Analysis<G::Move> {
    engine.search(game, Search::new().depth(depth)).unwrap()
}
