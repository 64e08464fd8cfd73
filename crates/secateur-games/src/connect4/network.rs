//! How good a position looks, by a [small neural network](crate::weights::Sums).
//!
//! If both players only wait, the board fills and each gets every other row: the *follower*, who
//! would move last, gets the top one, and the *leader* the one below. So a threat or an open line
//! is worth most in a player's own rows, and the network knows the sides by these roles.

use super::Connect4;
use super::bits::{Bits, cells_along, fours_along, pairs_along};
use super::knowledge::below;
use crate::weights::{Table, body};

/// Each of a side's [counts](Side::counts) has so many rows, and a larger one counts as the last.
const LEVELS: [usize; 5] = [12, 12, 12, 3, 3];
/// For both sides, and one row for each that may be to move.
const COUNTED: usize = 2 * (LEVELS[0] + LEVELS[1] + LEVELS[2] + LEVELS[3] + LEVELS[4]) + 2;
/// The standard board has rows for its cells too, and so weighs the counts in its own way.
const CELLS: usize = 42;
/// The playable cells, and each side's discs, threats, and cells that make a threat.
const KINDS_OF_CELL: usize = 7;
/// The rows of weights.
pub const INPUTS: usize = 2 * COUNTED + KINDS_OF_CELL * CELLS;

static NETWORK: Table<INPUTS> = Table::read(body(include_bytes!("weights.bin")));

/// What the network sees of one player.
struct Side<B> {
    /// The lines of four that are open to it and hold a disc, in threes; those that hold two; those
    /// that waiting would complete; and its threats in its own rows, and in the others.
    counts: [i32; 5],
    cells: [B; 3],
}

impl<B: Bits> Connect4<B> {
    #[inline(always)]
    pub(super) fn estimate(&self) -> i32 {
        self.estimate_by(&NETWORK)
    }

    #[inline(always)]
    pub(super) fn estimate_by(&self, weights: &Table<INPUTS>) -> i32 {
        let mut sums = weights.sums();
        self.inputs(
            #[inline(always)]
            |input| sums.add(input),
        );
        if self.follows() { -sums.estimate() } else { sums.estimate() }
    }

    /// Whether the side to move is the follower. The network speaks for the leader.
    #[inline(always)]
    pub(super) fn follows(&self) -> bool {
        self.empty.count() % 2 == 1
    }

    /// Calls `visit` with each row whose weights count. Positions that share a key have the same.
    #[inline(always)]
    pub(super) fn inputs(&self, mut visit: impl FnMut(usize)) {
        let (my_rows, role) = (B::rows(self.movers_rows()), usize::from(self.follows()));
        let mine = self.side(self.mine, self.my_threats, my_rows, self.their_threats);
        let theirs = self.side(self.theirs, self.their_threats, !my_rows, self.my_threats);
        let sides = if self.follows() { [theirs, mine] } else { [mine, theirs] };
        let is_standard = (self.width, self.height) == (7, 6);
        let mut first = usize::from(is_standard) * COUNTED;
        visit(first + role);
        first += 2;
        for side in &sides {
            for (count, levels) in side.counts.into_iter().zip(LEVELS) {
                visit(first + (count as usize).min(levels - 1));
                first += levels;
            }
        }
        if is_standard {
            let mut kinds = [self.playable(); KINDS_OF_CELL];
            kinds[1..4].copy_from_slice(&sides[0].cells);
            kinds[4..].copy_from_slice(&sides[1].cells);
            self.each_cell(kinds, visit);
        }
    }

    /// Those of the board or of its mirror image, whichever comes first.
    #[inline(always)]
    fn each_cell(&self, kinds: [B; KINDS_OF_CELL], mut visit: impl FnMut(usize)) {
        let mut image = kinds;
        for cells in &mut image {
            *cells = self.mirrored(*cells);
        }
        for (kind, mut cells) in kinds.min(image).into_iter().enumerate() {
            while cells.any() {
                let bit = cells.first() as usize;
                visit(2 * COUNTED + kind * CELLS + bit - bit / 8 * 2);
                cells = cells.without_first();
            }
        }
    }

    /// Vertical lines are too easily blocked to count.
    #[inline(always)]
    fn side(&self, discs: B, threats: B, own_rows: B, against: B) -> Side<B> {
        let (empty, threats) = (self.fillable(), threats & self.fillable());
        // A column ends at a threat that the other side has in its own rows.
        let reachable = below(against & !own_rows, empty);
        let claimed = discs | (reachable & own_rows);
        let ([mut lines, mut pairs, mut claims], mut live, mut makers) = ([0; 3], B::NONE, B::NONE);
        for step in [7, 8, 9] {
            let either = discs | discs >> step;
            let open = fours_along(discs | empty, step) & (either | either >> (2 * step));
            let half_full = open & pairs_along(discs, step);
            lines += open.count();
            pairs += half_full.count();
            claims += (open & fours_along(claimed, step)).count();
            live = live | cells_along(open, step);
            makers = makers | cells_along(half_full, step);
        }
        let due = threats & (reachable | reachable << 1) & !self.playable();
        Side {
            counts: [lines / 3, pairs, claims, (due & own_rows).count(), (due & !own_rows).count()],
            cells: [live & discs, threats, makers & empty & !threats],
        }
    }
}
