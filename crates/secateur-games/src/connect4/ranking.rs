//! The order in which the solver tries moves.
//!
//! The best move to try is the one with the shortest proof, which is mostly a forcing one. The
//! weights were tuned for the fewest nodes on random positions of the standard board, by SPSA.

use secateur::{Moves, Score};

use super::bits::Bits;
use super::knowledge::below;
use super::{Connect4, column_of};

/// The weights that differ between a player who must win and one who must only hold out.
struct Role {
    // What a move is worth for its cell. Height counts for less with each empty cell.
    rows: [i32; 8],
    off_centre: [i32; 4],
    sixteenths_per_empty: i32,
    /// For each threat that its player then has, and more for each that is playable, or one or two
    /// cells above that.
    threat: i32,
    due: [i32; 3],
    /// For each cell that would make a threat, the player's and the opponent's.
    makers: [i32; 2],
    /// For each line that the opponent gets by waiting.
    opponents_line: i32,
}

static DEFENDER: Role = Role {
    rows: [0, 30, 76, 126, 113, 158, 136, 136],
    off_centre: [0, -30, -68, -100],
    sixteenths_per_empty: 13,
    threat: 56,
    due: [241, 239, 100],
    makers: [18, -10],
    opponents_line: -22,
};
static ATTACKER: Role = Role {
    rows: [0, 36, 59, 120, 103, 171, 136, 136],
    off_centre: [0, -31, -61, -80],
    sixteenths_per_empty: 19,
    threat: 64,
    due: [227, 283, 121],
    makers: [22, -4],
    opponents_line: -18,
};

const OWN_ROW: i32 = 45;
/// Forcing pays more the less it takes to refute.
const FORCING_PER_POINT: i32 = 17;
/// For each threat that is right under another, or above one of the opponent's.
const STACKED: i32 = 45;
const SHADOWED: i32 = -32;
/// For having any that waiting alone would carry out.
const LASTING_THREAT: i32 = 75;
const PLAYABLE_MAKER: i32 = 12;

/// The weights are for this many empty cells. For each one more, playable makers count for more.
const MIDDLE_GAME: i32 = 18;
const MAKER_PER_EMPTY: i32 = 4;

/// How far the solver may correct a rank.
pub(super) const MOST_CORRECTION: u16 = 300;

/// A question that so few plies decide has too small a proof to repay counting makers.
const SHORT_PROOF: i32 = 8;

impl Role {
    #[inline(always)]
    fn of(must_win: bool) -> &'static Self {
        std::hint::select_unpredictable(must_win, &ATTACKER, &DEFENDER)
    }
}

impl<B: Bits> Connect4<B> {
    /// In a short proof `probe` settles most moves in the order of this list, so blocks come first.
    #[inline(always)]
    pub(super) fn list_for_the_solver(&self, target: Score, out: &mut Moves<'_, u8>) {
        let (mut cells, role) = (self.sensible_cells(), Role::of(target > Score::DRAW));
        if self.plies_to_decide(target) < SHORT_PROOF {
            let blocks = cells & self.theirs.threat_makers(self.empty);
            self.rank_cells(blocks, role, out);
            cells = cells ^ blocks;
        }
        self.rank_cells(cells, role, out);
    }

    /// Lists the moves into `cells`, ranked by where they land.
    #[inline(always)]
    fn rank_cells(&self, mut cells: B, role: &Role, out: &mut Moves<'_, u8>) {
        let slope = (self.empty.count() - MIDDLE_GAME) * role.sixteenths_per_empty;
        let own_rows = self.movers_rows();
        while cells.any() {
            let (column, row) = (column_of(cells), cells.first() as usize % 8);
            let off_centre = usize::from((2 * column + 1).abs_diff(self.width) / 2).min(3);
            let rank = role.rows[row] - ((slope * row as i32) >> 4)
                + role.off_centre[off_centre]
                + OWN_ROW * i32::from(own_rows >> row & 1);
            out.push_ranked(column, rank);
            cells = cells.without_first();
        }
    }

    /// How much the player who has just moved threatens.
    #[inline(always)]
    pub(super) fn pressure(&self, target: Score) -> i32 {
        let (playable, threats) = (self.playable(), self.their_threats);
        let (own_rows, role) = (!B::rows(self.movers_rows()), Role::of(target <= Score::DRAW));
        let forcing = role.due[0] + FORCING_PER_POINT * target.points().clamp(-3, 4);
        let pressure = role.threat * threats.count()
            + forcing * (threats & playable).count()
            + role.due[1] * (threats & playable << 1).count()
            + role.due[2] * (threats & playable << 2).count()
            + LASTING_THREAT * i32::from((threats & own_rows & !playable).any())
            + STACKED * (threats & threats >> 1).count()
            + SHADOWED * (threats & !below(self.my_threats, self.empty)).count();
        if self.plies_to_decide(target) <= SHORT_PROOF {
            return pressure;
        }
        let makers = self.theirs.threat_makers(self.empty);
        let earliness = self.empty.count() - MIDDLE_GAME;
        pressure
            + role.makers[0] * makers.count()
            + (PLAYABLE_MAKER + MAKER_PER_EMPTY * earliness) * (makers & playable).count()
            + role.makers[1] * self.mine.threat_makers(self.empty).count()
            + role.opponents_line * (self.mine | (self.empty & !own_rows)).fours().count()
    }

    /// The same moves tend to work where the threats are the same, or three columns side by side.
    #[inline(always)]
    pub(super) fn kinship(&self) -> [u64; 4] {
        let fold = |cells: B| (cells.into() >> 64) as u64 ^ cells.into() as u64;
        let columns = (self.mine | self.theirs) + self.mine;
        let three_from = |first: u8| (columns >> (8 * u32::from(first))).into() as u64 & 0xff_ffff;
        let threats =
            fold(self.my_threats) ^ fold(self.their_threats).rotate_left(7).wrapping_mul(3);
        [threats, three_from(0), three_from(self.width / 2 - 1), three_from(self.width - 3)]
    }

    /// How many more plies can matter to whether the score reaches `target`.
    #[inline(always)]
    fn plies_to_decide(&self, target: Score) -> i32 {
        self.empty.count() + 2 - 2 * target.points().max(1 - target.points())
    }
}
