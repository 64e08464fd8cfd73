//! How good a position looks, and what the engine is told about it.
//!
//! If both players only wait, the board fills and each gets every other row: the *follower*, who
//! would move last, gets the top one, and the *leader* the one below. So a threat or an open line
//! is worth most in a player's own rows.

use secateur::{Moves, Probe};

use super::bits::{Bits, fours_along, pairs_along};
use super::knowledge::below;
use super::{Connect4, column_of};

/// What each feature is worth to one role, in hundredths of the log odds of winning. They come
/// from a logistic regression on solved positions of the engine's own games.
struct Weights {
    /// For each line of four that the other side has not blocked, if it has a disc.
    open_line: i32,
    /// More, if it has two.
    open_pair: i32,
    /// More, if waiting alone would complete it.
    claimed_line: i32,
    /// For having any threat in one's own rows.
    lasting_threat: i32,
    /// For each threat in the other rows.
    passing_threat: i32,
    /// For being the one to move.
    turn: i32,
}

const LEADER: Weights = Weights {
    open_line: 5,
    open_pair: 17,
    claimed_line: 39,
    lasting_threat: 230,
    passing_threat: 17,
    turn: 13,
};
const FOLLOWER: Weights = Weights {
    open_line: 5,
    open_pair: 27,
    claimed_line: 12,
    lasting_threat: 67,
    passing_threat: 16,
    turn: 119,
};

impl<B: Bits> Connect4<B> {
    #[inline(always)]
    pub(super) fn estimate(&self) -> i32 {
        let follows = self.empty.count() % 2;
        let (mine, theirs) = if follows == 1 { (&FOLLOWER, &LEADER) } else { (&LEADER, &FOLLOWER) };
        let my_rows = B::rows(self.movers_rows());
        mine.turn + self.worth(self.mine, self.my_threats, my_rows, self.their_threats, mine)
            - self.worth(self.theirs, self.their_threats, !my_rows, self.my_threats, theirs)
    }

    /// What one side's discs are worth. Vertical lines are too easily blocked to count.
    #[inline(always)]
    fn worth(&self, discs: B, threats: B, own_rows: B, against: B, weights: &Weights) -> i32 {
        // A column ends at a threat that the other side has in its own rows.
        let reachable = below(against & !own_rows, self.empty);
        let claimed = discs | (reachable & own_rows);
        let mut worth = 0;
        for step in [7, 8, 9] {
            let either = discs | discs >> step;
            let open = fours_along(discs | self.empty, step) & (either | either >> (2 * step));
            worth += weights.open_line * open.count()
                + weights.open_pair * (open & pairs_along(discs, step)).count()
                + weights.claimed_line * (open & fours_along(claimed, step)).count();
        }
        let live = threats & (reachable | reachable << 1) & !self.playable();
        worth
            + weights.lasting_threat * i32::from((live & own_rows).any())
            + weights.passing_threat * (live & !own_rows).count()
    }

    /// A win is taken, and a threat blocked, without a search.
    #[inline(always)]
    pub(super) fn what_the_engine_needs(&self) -> Probe<u8> {
        let cells = self.sensible_cells();
        let probe = Probe::open().at_least(-self.win_after(2)).at_most(self.win_after(1));
        let settled = (cells & self.my_threats).any() || !self.safe_cells().any();
        if settled {
            return probe.forced(column_of(cells));
        }
        let probe = probe.at_least(-self.win_after(4)).at_most(self.win_after(3));
        if cells.without_first().any() { probe } else { probe.forced(column_of(cells)) }
    }

    /// Lists the sensible moves, the central ones first.
    #[inline(always)]
    pub(super) fn list_for_the_engine(&self, out: &mut Moves<'_, u8>) {
        let cells = self.sensible_cells();
        for turn in 0..self.width {
            let from_centre = turn.div_ceil(2);
            let column = if turn % 2 == 0 {
                self.width / 2 + from_centre
            } else {
                self.width / 2 - from_centre
            };
            if (cells & B::column(column)).any() {
                out.push(column);
            }
        }
    }
}
