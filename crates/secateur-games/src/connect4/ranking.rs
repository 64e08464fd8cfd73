//! The order in which the solver tries moves.
//!
//! The best move to try is the one with the shortest proof, which is mostly a forcing one. The
//! weights were tuned for the fewest nodes on random positions of the standard board, by SPSA.

use secateur::{Moves, Score};

use super::bits::Bits;
use super::knowledge::below;
use super::{Connect4, column_of};

// What a move is worth for its cell.
const ROWS: [i32; 8] = [0, 38, 67, 119, 108, 171, 136, 136];
const OFF_CENTRE: [i32; 8] = [0, -26, -56, -86, -142, -142, -142, -142];
const OWN_ROW: i32 = 45;

// What it is worth for each threat that its player then has, and more for each that is...
const THREAT: i32 = 57;
/// ...playable, or one or two cells above that. Forcing pays more the less it takes to refute.
const DUE: [i32; 3] = [223, 259, 105];
const FORCING_PER_POINT: i32 = 12;
/// ...right under another, or above one of the opponent's.
const STACKED: i32 = 26;
const SHADOWED: i32 = -26;
/// For having any that waiting alone would carry out.
const LASTING_THREAT: i32 = 68;

// What it is worth for each cell that would make a threat, and each line that the opponent gets
// by waiting.
const MAKER: i32 = 20;
const PLAYABLE_MAKER: i32 = 10;
const OPPONENTS_MAKER: i32 = -6;
const OPPONENTS_LINE: i32 = -20;

/// The weights are for this many empty cells. For each one more, height counts for less and
/// playable makers for more.
const MIDDLE_GAME: i32 = 18;
const MAKER_PER_EMPTY: i32 = 3;

/// A question that so few plies decide has too small a proof to repay counting makers.
const SHORT_PROOF: i32 = 8;

impl<B: Bits> Connect4<B> {
    /// Lists the moves into `cells`, ranked by where they land.
    #[inline(always)]
    pub(super) fn rank_cells(&self, mut cells: B, out: &mut Moves<'_, u8>) {
        let earliness = self.empty.count() - MIDDLE_GAME;
        let own_rows = self.movers_rows();
        while cells.any() {
            let (column, row) = (column_of(cells), cells.first() as usize % 8);
            let off_centre = usize::from((2 * column + 1).abs_diff(self.width) / 2) % 8;
            let rank = ROWS[row] - earliness * row as i32
                + OFF_CENTRE[off_centre]
                + OWN_ROW * i32::from(own_rows >> row & 1);
            out.push_ranked(column, rank);
            cells = cells.without_first();
        }
    }

    /// How much the player who has just moved threatens.
    #[inline(always)]
    pub(super) fn pressure(&self, target: Score) -> i32 {
        let (playable, threats) = (self.playable(), self.their_threats);
        let own_rows = !B::rows(self.movers_rows());
        let forcing = DUE[0] + FORCING_PER_POINT * target.points().clamp(-3, 4);
        let pressure = THREAT * threats.count()
            + forcing * (threats & playable).count()
            + DUE[1] * (threats & playable << 1).count()
            + DUE[2] * (threats & playable << 2).count()
            + LASTING_THREAT * i32::from((threats & own_rows & !playable).any())
            + STACKED * (threats & threats >> 1).count()
            + SHADOWED * (threats & !below(self.my_threats, self.empty)).count();
        if self.plies_to_decide(target) <= SHORT_PROOF {
            return pressure;
        }
        let makers = self.theirs.threat_makers(self.empty);
        let earliness = self.empty.count() - MIDDLE_GAME;
        pressure
            + MAKER * makers.count()
            + (PLAYABLE_MAKER + MAKER_PER_EMPTY * earliness) * (makers & playable).count()
            + OPPONENTS_MAKER * self.mine.threat_makers(self.empty).count()
            + OPPONENTS_LINE * (self.mine | (self.empty & !own_rows)).fours().count()
    }

    /// How many more plies can matter to whether the score reaches `target`.
    #[inline(always)]
    fn plies_to_decide(&self, target: Score) -> i32 {
        self.empty.count() + 2 - 2 * target.points().max(1 - target.points())
    }
}
