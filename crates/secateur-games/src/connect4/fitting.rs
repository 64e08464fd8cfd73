//! The inside of Connect Four's evaluation, for the tool that makes its weights. It changes with
//! the evaluation, and no promise of stability covers it.

use super::Connect4;
pub use super::network::INPUTS;
use crate::weights::Table;

/// The evaluation with other weights.
#[inline(always)]
pub fn evaluate(weights: &Table<INPUTS>, game: &Connect4) -> i32 {
    game.estimate_by(weights)
}

/// Calls `visit` with each row whose weights count.
#[inline(always)]
pub fn inputs(game: &Connect4, visit: impl FnMut(usize)) {
    game.inputs(visit);
}

/// Whether the network speaks for the side that is not to move.
pub fn follows(game: &Connect4) -> bool {
    game.follows()
}

/// The move that the engine makes without a search, in a game that goes on.
#[inline(always)]
pub fn forced(game: &Connect4) -> Option<u8> {
    game.forced()
}
