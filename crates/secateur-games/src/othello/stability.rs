//! Discs that can never be flipped, which bound the final margin.

use super::board::Board;
use super::square::{COLUMN_A, COLUMN_H, ROW_1, ROW_8, STEPS, count};

const SIDES: u64 = COLUMN_A | COLUMN_H;
const ENDS: u64 = ROW_1 | ROW_8;
/// Seldom are all discs stable, so looking pays only if the opponent has this many to spare.
const SPARE_DISCS: i32 = 10;

/// An upper bound on the mover's margin that falls short of `target`, if the opponent's stable
/// discs give one.
#[inline(always)]
pub(crate) fn ceiling_below(board: Board, target: i32) -> Option<i32> {
    let ceiling = |kept: u64| 64 - 2 * count(kept);
    if ceiling(board.other) + 2 * SPARE_DISCS >= target {
        return None;
    }
    Some(ceiling(stable(board.other, board.empty()))).filter(|&ceiling| ceiling < target)
}

/// Some of the `discs`, all of one colour, that stay whatever is played.
///
/// A disc is safe along a line if the line is full, or if next to it on that line lies the edge
/// or a stable disc of its colour. It is stable if it is safe along all four.
#[inline(always)]
fn stable(discs: u64, empty: u64) -> u64 {
    let safe = [
        SIDES | !spread(empty, 1, !COLUMN_A, !COLUMN_H),
        ENDS | !spread(empty, 8, !0, !0),
        SIDES | ENDS | !spread(empty, 7, !COLUMN_H, !COLUMN_A),
        SIDES | ENDS | !spread(empty, 9, !COLUMN_A, !COLUMN_H),
    ];
    let mut stable = 0;
    loop {
        let mut grown = discs;
        for line in 0..4 {
            // A shift that wraps around lands on the edge, which is safe anyway.
            grown &= safe[line] | stable << STEPS[line] | stable >> STEPS[line];
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The whole lines, in steps of `step`, through any of `squares`. A step up may land only on
/// `above`, and a step down only on `below`.
#[inline(always)]
fn spread(squares: u64, step: u32, mut above: u64, mut below: u64) -> u64 {
    let (mut up, mut down) = (squares, squares);
    for distance in [step, 2 * step, 4 * step] {
        up |= above & up << distance;
        down |= below & down >> distance;
        above &= above << distance;
        below &= below >> distance;
    }
    up | down
}
