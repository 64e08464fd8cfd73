//! What the table knows a position by.

use secateur::Key;

use super::Connect4;
use super::bits::{Bits, STEPS, cells_along, fours_along};
use super::knowledge::below;

impl<B: Bits> Connect4<B> {
    /// A column's discs plus the mover's are a byte that no other column has.
    #[inline(always)]
    pub(super) fn exact_key(&self) -> Key {
        let columns = (self.mine | self.theirs) + self.mine;
        let own = Key::exact(columns.min(self.mirrored(columns)).into());
        // A larger board's essence has more bits than an exact key.
        if self.width <= 7 && self.height <= 6 { own.symmetric(self.essence()) } else { own }
    }

    /// A disc that can no longer be part of a line of four only fills its cell, so positions that
    /// differ in the colours of such discs are the same game.
    #[inline(always)]
    fn essence(&self) -> Key {
        let (discs, empty) = (self.mine | self.theirs, self.fillable());
        let [mine, theirs] = [live(self.mine, empty), live(self.theirs, empty)];
        // Two bits tell a cell's four states: empty, dead, or live for either side.
        let (one, other) = (discs ^ mine, discs ^ theirs);
        let both = joined(one, other).min(joined(self.mirrored(one), self.mirrored(other)));
        let (one, other) = ((both >> 64) as u64, both as u64);
        // The two lowest rows of `other` fill the gaps in `one`, and its other four follow.
        let upper = other >> 2 & u64::rows(0x0f);
        let upper = (upper | upper >> 28) & ((1 << 28) - 1);
        Key::exact(u128::from(upper) << 56 | u128::from(one | (other & u64::rows(0b11)) << 6))
    }

    /// The cells that can still be filled: whoever takes one that both sides threaten ends the game.
    #[inline(always)]
    pub(super) fn fillable(&self) -> B {
        below((self.my_threats & self.their_threats) << 1, self.empty)
    }

    #[inline(always)]
    pub(super) fn mirrored(&self, cells: B) -> B {
        cells.swap_columns() >> (8 * u32::from(B::COLUMNS - self.width))
    }
}

/// The `discs` that lie in a line which the `empty` cells can complete.
#[inline(always)]
fn live<B: Bits>(discs: B, empty: B) -> B {
    let mut cells = B::NONE;
    for step in STEPS {
        cells = cells | cells_along(fours_along(discs | empty, step), step);
    }
    cells & discs
}

#[inline(always)]
fn joined<B: Bits>(high: B, low: B) -> u128 {
    high.into() << 64 | low.into()
}
