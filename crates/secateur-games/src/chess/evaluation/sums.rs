//! From features to a value for each phase.
//!
//! Each side has [`UNITS`] weighted sums, to which its own features and the enemy's both add. The
//! first two are plainly its worth in the middlegame and in the endgame. The others count only above
//! zero, and so say what no single sum can: that threats to a king feed on each other, or that an
//! extra pawn is not enough. The processor adds to all of a side's sums at once.

use super::Tally;
use super::terms::{COUNT, Term};
use crate::weights::{Table, body};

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

/// What a side's features add to its own sums, and then to those of the enemy.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sums([i16; 2 * UNITS]);

impl Default for Sums {
    #[inline(always)]
    fn default() -> Self {
        Self([0; 2 * UNITS])
    }
}

/// A row for each feature.
static WEIGHTS: Table<COUNT> = Table::read(body(include_bytes!("weights.bin")));

impl Sums {
    #[inline(always)]
    pub(super) fn add_row(&mut self, row: &[i16; 2 * UNITS], count: u32) {
        for (sum, weight) in self.0.iter_mut().zip(row) {
            *sum = sum.wrapping_add(weight.wrapping_mul(count as i16));
        }
    }
}

impl Tally for Sums {
    #[inline(always)]
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        self.add_row(&WEIGHTS.0[term.start], count.into());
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
