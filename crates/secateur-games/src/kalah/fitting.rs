//! The inside of Kalah's evaluation, for the tool that makes its weights. It changes with the
//! evaluation, and no promise of stability covers it.

use super::Kalah;
pub use super::network::INPUTS;
use crate::weights::Table;

/// The evaluation with other weights.
#[inline(always)]
pub fn evaluate(weights: &Table<INPUTS>, game: &Kalah) -> i32 {
    game.estimate_by(weights)
}

/// Calls `visit` with each row whose weights count.
#[inline(always)]
pub fn inputs(game: &Kalah, visit: impl FnMut(usize)) {
    game.view(game.width()).inputs(visit);
}

/// The mover's store less the opponent's.
pub fn lead(game: &Kalah) -> i16 {
    game.lead
}
