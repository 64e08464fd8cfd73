//! Wins within three moves, found without a table. Half of all the positions in a proof are this
//! near to its horizon.
//!
//! Each method adds the positions that it enters to `nodes`. None is for a mover who can win at once.

use secateur::Game;

use super::bits::{Bits, cells_along, fours_along, pairs_along};
use super::{Connect4, column_of};

impl<B: Bits> Connect4<B> {
    /// A column after which the opponent has no safe move.
    #[inline(always)]
    pub(super) fn win_in_two(&self, nodes: &mut u64) -> Option<u8> {
        let mut cells = self.safe_cells() & self.attack().candidates();
        while cells.any() {
            let next = self.entered(cells, nodes);
            if !next.safe_cells().any() && next.empty.any() {
                return Some(column_of(cells));
            }
            cells = cells.without_first();
        }
        None
    }

    /// Whether some move keeps the opponent from winning in two.
    #[inline(always)]
    pub(super) fn lasts_two(&self, nodes: &mut u64) -> bool {
        let (mut cells, urgent) = (self.safe_cells(), self.theirs.threat_makers(self.playable()));
        while cells.any() {
            let cell = cells.preferring(urgent).lowest();
            if self.entered(cell, nodes).win_in_two(nodes).is_none() {
                return true;
            }
            cells = cells ^ cell;
        }
        !self.empty.any()
    }

    /// Whether a move into one of the `safe` cells wins in three.
    #[inline(always)]
    pub(super) fn wins_in_three(&self, safe: B, nodes: &mut u64) -> bool {
        let (attack, mut cells) = (self.attack(), B::NONE);
        // This loop has no branch, so the compiler does four columns at once.
        for column in 0..B::COLUMNS.min(9) {
            let cell = safe & B::column(column);
            cells = cells | if attack.after(cell).is_parried() { B::NONE } else { cell };
        }
        *nodes += (safe ^ cells).count() as u64;
        while cells.any() {
            if !self.entered(cells, nodes).lasts_two(nodes) {
                return true;
            }
            cells = cells.without_first();
        }
        false
    }

    /// The position after a move into the lowest of the `cells`.
    #[inline(always)]
    fn entered(mut self, cells: B, nodes: &mut u64) -> Self {
        *nodes += 1;
        self.play(column_of(cells));
        self
    }

    #[inline(always)]
    fn attack(&self) -> Attack<B> {
        let (discs, threats) = (self.mine, self.my_threats);
        Attack { discs, threats, empty: self.empty, playable: self.playable() }
    }
}

/// One side of a position. It leaves out the defender's own threats, which could only hinder it.
#[derive(Clone, Copy)]
struct Attack<B> {
    discs: B,
    threats: B,
    empty: B,
    playable: B,
}

/// What the attacker's next move may do.
struct Prospects<B> {
    /// The cells that force a reply.
    forcing: B,
    /// Those of them that may take part in a pair of threats, which one reply cannot meet.
    double: B,
    /// Whether a quiet move is sure to leave the defender a harmless one.
    leaves_room: bool,
}

impl<B: Bits> Attack<B> {
    /// After the attacker's move.
    #[inline(always)]
    fn after(self, cell: B) -> Self {
        let (discs, filled) = (self.discs | cell, self.blocked(cell));
        Self { discs, threats: discs.completions() & filled.empty, ..filled }
    }

    /// After the defender's.
    #[inline(always)]
    fn blocked(self, cell: B) -> Self {
        let empty = self.empty ^ cell;
        let playable = (self.playable | cell << 1) & empty;
        Self { discs: self.discs, threats: self.threats & empty, empty, playable }
    }

    /// The cells that may win in two.
    #[inline(always)]
    fn candidates(self) -> B {
        match self.prospects() {
            Prospects { leaves_room: false, .. } => self.playable,
            Prospects { forcing, double, .. } if double.any() => forcing,
            _ => B::NONE,
        }
    }

    /// Whether the defender's likeliest move is sure to leave no win in two.
    #[inline(always)]
    fn is_parried(self) -> bool {
        let Prospects { forcing, double, .. } = self.prospects();
        let safe = self.playable.preferring(self.threats) & !(self.threats >> 1);
        let next = self.blocked(safe.preferring(forcing).preferring(double).lowest());
        safe.any() & !(next.threats & next.playable | next.candidates()).any()
    }

    #[inline(always)]
    fn prospects(self) -> Prospects<B> {
        let Self { discs, threats, empty, playable } = self;
        let near = (playable | playable << 1) & empty;
        // The cells that are in a half-full line of playable cells; and in one or two of near cells.
        let (mut across, mut once, mut twice) = (B::NONE, B::NONE, B::NONE);
        for step in [7, 8, 9] {
            let lines = fours_along(discs | near, step) & pairs_along(discs, step);
            across = across | cells_along(lines & fours_along(discs | playable, step), step);
            let cells = cells_along(lines, step);
            twice = twice | once & cells | overlaps_along(lines, step);
            once = once | cells;
        }
        let upwards = discs << 1 & discs << 2 & empty >> 1 | threats >> 1;
        let spare = playable & !(((threats | once) & empty) >> 1);
        Prospects {
            forcing: playable & (across | upwards),
            double: playable & (across & (twice | upwards) | upwards & threats >> 2),
            leaves_room: (spare.without_first() | spare & empty >> 1 & !(threats >> 2)).any(),
        }
    }
}

/// The cells that are in two or more of the lines with these first cells.
#[inline(always)]
fn overlaps_along<B: Bits>(starts: B, step: u32) -> B {
    let (either, both) = (starts | starts << step, starts & starts << step);
    both | both << (2 * step) | either & either << (2 * step)
}
