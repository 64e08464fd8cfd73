//! The discs, and the rules that place and flip them.

use super::square::{INNER, STEPS, count, rays};

/// The discs as the side to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) own: u64,
    pub(crate) other: u64,
}

impl Board {
    pub(crate) const START: Self = Self { own: 0x0008_1000_0000, other: 0x0010_0800_0000 };

    #[inline(always)]
    pub(crate) fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    /// The squares where the side to move can play.
    #[inline(always)]
    pub(crate) fn moves(self) -> u64 {
        let mut ends = 0;
        for line in 0..4 {
            let (step, other) = (STEPS[line], self.other & INNER[line]);
            let (mut up, mut down) = (other & self.own << step, other & self.own >> step);
            up |= other & up << step;
            down |= other & down >> step;
            // A run has at most six discs: two singles, then two pairs.
            let pairs = other & other << step;
            for _ in 0..2 {
                up |= pairs & up << (2 * step);
                down |= pairs >> step & down >> (2 * step);
            }
            ends |= up << step | down >> step;
        }
        ends & self.empty()
    }

    /// The discs that a move on an empty square flips: none if it is illegal.
    #[inline(always)]
    pub(crate) fn flips(self, square: u32) -> u64 {
        let (rays, mut flips) = (rays(square), 0);
        for ray in rays.up {
            let stops = ray & !self.other;
            let outflank = stops & stops.wrapping_neg() & self.own;
            flips |= ray & outflank.saturating_sub(1);
        }
        for ray in rays.down {
            let stop = 1 << (ray & !self.other | 1).ilog2();
            flips |= ray & (stop & ray & self.own).wrapping_neg() << 1;
        }
        flips
    }

    /// The board after a move, as the opponent sees it.
    #[inline(always)]
    pub(crate) fn after(self, square: u32, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ 1 << square }
    }

    #[inline(always)]
    pub(crate) fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The margin if the game ends here: the empty squares go to the winner.
    #[inline(always)]
    pub(crate) fn final_margin(self) -> i32 {
        let lead = count(self.own) - count(self.other);
        lead + lead.signum() * count(self.empty())
    }
}
