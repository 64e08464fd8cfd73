//! Sets of cells. Each column is a byte, lowest cell first, so a mirror image is a byte swap. The
//! top bit of a byte is never a cell, which keeps lines from running into the next column.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// From a cell to the next in its line: upwards, falling, across and rising.
pub(super) const STEPS: [u32; 4] = [1, 7, 8, 9];

/// An integer with a byte for each column.
pub trait Bits:
    Copy
    + Debug
    + Ord
    + Hash
    + Into<u128>
    + From<u8>
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    const COLUMNS: u8;

    /// The same rows in every column.
    fn rows(rows: u8) -> Self;
    fn count(self) -> i32;
    /// The index of the lowest cell.
    fn first(self) -> u32;
    fn without_first(self) -> Self;
    fn swap_columns(self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_first()
    }

    /// Those that are `preferred`, or all if none is.
    #[inline(always)]
    fn preferring(self, preferred: Self) -> Self {
        if (self & preferred).any() { self & preferred } else { self }
    }

    #[inline(always)]
    fn column(column: u8) -> Self {
        Self::from(0xff) << (8 * u32::from(column))
    }

    /// The cells that would complete a line of four, whether or not they are empty or exist.
    #[inline(always)]
    fn completions(self) -> Self {
        let vertical = (self << 1) & (self << 2) & (self << 3);
        vertical
            | completions_along(self, 7)
            | completions_along(self, 8)
            | completions_along(self, 9)
    }

    /// The `empty` cells that would make a threat, as the third in a line that is still open.
    #[inline(always)]
    fn threat_makers(self, empty: Self) -> Self {
        let mut makers = Self::NONE;
        for step in STEPS {
            let starts = fours_along(self | empty, step) & pairs_along(self, step);
            makers = makers | cells_along(starts, step);
        }
        makers & empty
    }

    /// The first cell of each line of four.
    #[inline(always)]
    fn fours(self) -> Self {
        fours_along(self, 1) | fours_along(self, 7) | fours_along(self, 8) | fours_along(self, 9)
    }
}

#[inline(always)]
fn completions_along<B: Bits>(cells: B, step: u32) -> B {
    let (before, after) = (cells << step, cells >> step);
    let two_before = before & (cells << (2 * step));
    let two_after = after & (cells >> (2 * step));
    (two_before & (after | cells << (3 * step))) | (two_after & (before | cells >> (3 * step)))
}

#[inline(always)]
pub(super) fn fours_along<B: Bits>(cells: B, step: u32) -> B {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

/// All the cells of the lines with these first cells.
#[inline(always)]
pub(super) fn cells_along<B: Bits>(starts: B, step: u32) -> B {
    let halves = starts | starts << step;
    halves | halves << (2 * step)
}

/// The first cell of each line that holds at least two of the `cells`.
#[inline(always)]
pub(super) fn pairs_along<B: Bits>(cells: B, step: u32) -> B {
    let (both, either) = (cells & (cells >> step), cells | (cells >> step));
    both | both >> (2 * step) | either & (either >> (2 * step))
}

macro_rules! impl_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;
            const COLUMNS: u8 = size_of::<Self>() as u8;

            #[inline(always)]
            fn rows(rows: u8) -> Self {
                Self::MAX / 0xff * Self::from(rows)
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn swap_columns(self) -> Self {
                self.swap_bytes()
            }
        }
    )*};
}

impl_bits!(u64, u128);
