//! What can be proved about a position without searching it.

use secateur::{Probe, Score};

use super::bits::Bits;
use super::{Connect4, column_of};

impl<B: Bits> Connect4<B> {
    /// Bounds, a forced move and a rank, for a game that goes on.
    #[inline(always)]
    pub(super) fn what_is_known(&self, target: Score) -> Probe<u8> {
        let winning = self.my_threats & self.playable();
        if winning.any() {
            return Probe::open().exactly(self.win_after(1)).forced(column_of(winning));
        }
        let safe = self.safe_cells();
        if !safe.any() {
            return Probe::open().exactly(-self.win_after(2));
        }
        let probe = Probe::open().at_least(-self.win_after(4)).at_most(self.win_after(3));
        if !safe.without_first().any() {
            return probe.forced(column_of(safe)).rank(self.rank());
        }
        probe.at_most(self.bound_by_follow_up(target)).rank(self.rank())
    }

    /// The cells among which a best move is sure to be.
    #[inline(always)]
    pub(super) fn sensible_cells(&self) -> B {
        let (playable, safe) = (self.playable(), self.safe_cells());
        if (self.my_threats & playable).any() {
            self.my_threats & playable
        } else if safe.any() {
            safe
        } else {
            playable
        }
    }

    /// The cells after which the opponent cannot win at once.
    #[inline(always)]
    pub(super) fn safe_cells(&self) -> B {
        let playable = self.playable();
        let to_block = self.their_threats & playable;
        let candidates = if to_block.any() { to_block } else { playable };
        if to_block.without_first().any() {
            B::NONE
        } else {
            candidates & !(self.their_threats >> 1)
        }
    }

    #[inline(always)]
    fn bound_by_follow_up(&self, _target: Score) -> Score {
        let playable = self.playable();
        let top_rows = B::rows(0b0101_0101 << (1 - self.height % 2)) & self.empty;
        let even = self.empty.count() % 2 == 0;
        // With an odd number of cells left, the follower needs a threat in the mover's rows.
        let stop = self.their_threats & !top_rows & !playable;
        let stop = if even { B::NONE } else { stop ^ stop.without_first() };
        if !even && !stop.any() {
            return Score::MAX;
        }
        let swapped = if even { B::NONE } else { B::column(column_of(stop)) & self.empty };
        let followers = (top_rows ^ swapped) & !playable;
        let ends = self.their_threats & followers;
        let reachable = below(ends, self.empty);
        if (self.mine | (reachable & !followers)).fours().any() {
            return Score::MAX;
        }
        if (self.theirs | followers).fours().any() { Score::by(-1) } else { Score::DRAW }
    }

    /// A win by the disc that is played `plies` from now; a draw if the board is full by then.
    #[inline(always)]
    pub(super) fn win_after(&self, plies: i32) -> Score {
        Score::by(self.margin_after(plies))
    }
}

/// The empty cells that lie below all of the `ends` in their column.
#[inline(always)]
pub(super) fn below<B: Bits>(ends: B, empty: B) -> B {
    // Adding one at the bottom of a column clears the run of cells up to the first end.
    let open = !ends & B::rows(0x7f);
    !(open + B::rows(1)) & open & empty
}
