//! From features to a value for each phase.
//!
//! Each side has [`UNITS`] weighted sums, to which its own features and the enemy's both add. The
//! first two are plainly its worth in the middlegame and in the endgame. The others count only above
//! zero, and so say what no single sum can: that threats to a king feed on each other, or that an
//! extra pawn is not enough. The processor adds to all of a side's sums at once.

use super::Tally;
use super::terms::{COUNT, Term};

/// How many sums each side has.
pub const UNITS: usize = 16;
/// The first sums, which count as they are: one for each phase.
pub const PLAIN: usize = 2;
/// Sums are kept in these fractions of a hundredth of a pawn.
pub const GRAIN: i32 = 4;

/// Whether a sum counts in the middlegame, and in the endgame. A third of them count in both.
#[inline(always)]
pub const fn phases(unit: usize) -> [bool; 2] {
    [unit % 3 != 1, !unit.is_multiple_of(3)]
}

/// What a feature adds to the sums of its own side, and then to those of the enemy.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums(pub(super) [i16; 2 * UNITS]);

impl Default for Sums {
    #[inline(always)]
    fn default() -> Self {
        Self([0; 2 * UNITS])
    }
}

/// Written by `chess-fit`: a row of little-endian numbers for each feature.
const FILE: &[u8] = include_bytes!("weights.bin");

/// A feature that is newer than the file weighs nothing.
pub(super) static WEIGHTS: [Sums; COUNT] = {
    let mut weights = [Sums([0; 2 * UNITS]); COUNT];
    let mut at = 0;
    while at < FILE.len() / 2 && at < COUNT * 2 * UNITS {
        let weight = i16::from_le_bytes([FILE[2 * at], FILE[2 * at + 1]]);
        weights[at / (2 * UNITS)].0[at % (2 * UNITS)] = weight;
        at += 1;
    }
    weights
};

impl Tally for Sums {
    #[inline(always)]
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        let count = count.into() as i16;
        for (sum, weight) in self.0.iter_mut().zip(&WEIGHTS[term.start].0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(count));
        }
    }
}

/// White's lead in the middlegame and in the endgame.
#[inline(always)]
pub(super) fn balance([white, black]: &[Sums; 2]) -> (i32, i32) {
    let (mut middlegame, mut endgame) = (0, 0);
    for unit in 0..UNITS {
        let floor = if unit < PLAIN { i16::MIN } else { 0 };
        let whites = white.0[unit].wrapping_add(black.0[UNITS + unit]).max(floor);
        let blacks = black.0[unit].wrapping_add(white.0[UNITS + unit]).max(floor);
        let (lead, [early, late]) = (i32::from(whites) - i32::from(blacks), phases(unit));
        middlegame += lead * i32::from(early);
        endgame += lead * i32::from(late);
    }
    (middlegame / GRAIN, endgame / GRAIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_fitted_to_these_features() {
        assert_eq!(FILE.len(), size_of_val(&WEIGHTS));
    }
}
