//! The inside of Othello's evaluation, for the tool that makes its weights. It changes with the
//! evaluation, and no promise of stability covers it.

use super::Othello;
use super::cpu::Portable;
use super::endgame::{Endgame, SETTLED};
use super::evaluation::BLEND;
pub use super::evaluation::{DISC, NO_WEIGHTS, WEIGHT_OF_DISC, Weights, pairs, slots};

/// The evaluation with other weights.
#[inline(always)]
pub fn evaluate(weights: &Weights, game: &Othello) -> i32 {
    weights.estimate(&game.view(Portable, game.board.moves())) - game.optimism()
}

/// Calls `visit` with each entry whose weights count. Returns the share of the early weights, and
/// what the evaluation takes from their sum.
#[inline(always)]
pub fn inputs(game: &Othello, visit: impl FnMut(usize)) -> (f32, i32) {
    let view = game.view(Portable, game.board.moves());
    view.entries(visit);
    (view.earliness() as f32 / BLEND as f32, game.optimism())
}

/// The exact margin with up to ten empty squares, found by null windows that start from a guess.
pub fn solve(game: &Othello, mut guess: i32) -> Option<i32> {
    (game.empties() <= SETTLED as i32).then(|| {
        let (mut lower, mut upper) = (-64, 64);
        while lower < upper {
            let target = guess.clamp(lower + 1, upper);
            guess = Endgame::settle(Portable, game.board, target).0;
            *if guess >= target { &mut lower } else { &mut upper } = guess;
        }
        lower
    })
}
