//! What can be proved about a position without the solver's search.

use secateur::{Probe, Score};

use super::bits::{Bits, STEPS, fours_along};
use super::{Connect4, column_of};

impl<B: Bits> Connect4<B> {
    /// Bounds and a forced move, for a game that goes on.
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
        let (lower, upper) = (-self.win_after(4), self.win_after(3));
        let probe = Probe::open().at_least(lower).at_most(upper);
        if !safe.without_first().any() {
            probe.forced(column_of(safe))
        } else if target <= lower || target > upper {
            probe
        } else {
            let mut nodes = 0;
            self.look_ahead(safe, target, probe, &mut nodes).nodes(nodes)
        }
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

    /// Narrows `probe` for a `target` within its bounds, where several cells are `safe`.
    #[inline(always)]
    fn look_ahead(&self, safe: B, target: Score, probe: Probe<u8>, nodes: &mut u64) -> Probe<u8> {
        // A move under a threat wins in two often enough to look, whatever the question.
        let must_be_quick = target > self.win_after(5);
        if (must_be_quick || (safe & self.my_threats >> 1).any())
            && let Some(column) = self.win_in_two(nodes)
        {
            return probe.exactly(self.win_after(3)).forced(column);
        } else if must_be_quick {
            return probe.at_most(self.win_after(5));
        }
        if target <= -self.win_after(6) {
            return if self.lasts_two(nodes) {
                probe.at_least(-self.win_after(6))
            } else {
                probe.at_most(-self.win_after(4))
            };
        }
        let bound = self.bound_by_follow_up();
        if bound < target || target <= self.win_after(7) {
            probe.at_most(bound)
        } else if self.wins_in_three(safe, nodes) {
            probe.at_least(self.win_after(5))
        } else {
            probe.at_most(self.win_after(7))
        }
    }

    /// The most that the side to move gets if the opponent always answers in the same column, and
    /// so claims every other row from the top (Allis's *claimeven*).
    ///
    /// Where a column has an odd number of empty cells, the mover may get the lowest, and the
    /// follower answers in another such column. If the whole board has an odd number, one column
    /// is left over, in which the two swap rows. That column must never fill, so it has to hold a
    /// threat of the follower's.
    #[inline(always)]
    fn bound_by_follow_up(&self) -> Score {
        let playable = self.playable();
        let mut claimed = B::rows(self.top_rows()) & self.empty;
        if self.empty.count() % 2 == 1 {
            let stops = self.their_threats & !claimed & !playable;
            if !stops.any() {
                let can_win = (self.mine | self.empty).fours().any();
                return if can_win { Score::MAX } else { Score::DRAW };
            }
            claimed = claimed ^ (B::column(column_of(stops)) & self.empty);
        }
        let claimed = claimed & !playable;
        let ends = self.their_threats & claimed;
        let reachable = below(ends, self.empty);
        let (mine, theirs) = (self.mine | (reachable & !claimed), self.theirs | claimed);
        let mut lines = B::NONE;
        for step in STEPS {
            // The follower's line is finished first if it lies one row under the mover's.
            lines = lines | fours_along(mine, step) & !(fours_along(theirs, step) << 1);
        }
        if lines.any() {
            Score::MAX
        } else if ends.any() {
            // The follower wins with the cells above its threats still empty.
            Score::by(-((self.empty & !reachable).count() + 1) / 2)
        } else {
            Score::by(-i32::from(theirs.fours().any()))
        }
    }

    /// The top row, and every second one below it.
    #[inline(always)]
    fn top_rows(&self) -> u8 {
        0b1010_1010 >> (self.height % 2)
    }

    /// The rows that the side to move gets if both players only wait.
    #[inline(always)]
    pub(super) fn movers_rows(&self) -> u8 {
        0b0101_0101 << ((i32::from(self.height) + self.empty.count()) % 2)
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
