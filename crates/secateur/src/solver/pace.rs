//! How a proof divides its nodes between looking for a short win and its main question.

use super::learning::learns;
use super::request::Precision;
use crate::Game;
use crate::game::Bounds;

/// By this effort most short wins have been found.
const LONG_EFFORT: u64 = 1 << 14;

/// The nodes for each round, which double.
pub(super) struct Pace {
    /// For working inwards in this round.
    pub(super) effort: u64,
    learns: bool,
    has_key: bool,
    has_margins: bool,
}

impl Pace {
    /// A solver that learns starts again sooner, to choose its first moves by what it has learned.
    pub(super) fn new<G: Game>(game: &G, is_cyclic: bool) -> Self {
        let (learns, has_margins) = (learns(game), game.properties().max_margin.is_some());
        Self {
            effort: if learns && !is_cyclic { 512 } else { 2048 },
            learns,
            has_key: game.key().is_some(),
            has_margins,
        }
    }

    pub(super) fn next_round(&mut self) {
        self.effort = self.effort.saturating_mul(2);
    }

    /// The nodes for working outwards, where that is all there is to do.
    pub(super) fn alone(&self) -> u64 {
        self.effort.saturating_mul(if self.learns && self.has_key { 4 } else { 4096 })
    }

    /// The same, where it takes turns with working inwards. A short win is likelier once one side
    /// is known to win, and less so the longer none is found. But only a target that counts plies
    /// limits the depth, without which a wide game can miss a short win for very long.
    pub(super) fn outwards(&self, bounds: Bounds, precision: Precision) -> u64 {
        let share = match (self.effort >= LONG_EFFORT, bounds.excludes_draw()) {
            (false, true) => 2,
            (false, false) => 4,
            _ if self.has_margins => 64,
            _ if precision == Precision::Outcome => 32,
            _ if !self.learns => 4,
            (true, true) => 8,
            (true, false) => 16,
        };
        self.effort.saturating_mul(share)
    }

    /// How many scores working inwards skips. Where the players alternate, every other distance is
    /// impossible, and with no bounds from the game its question would cost as much as the next.
    pub(super) fn stride(&self, bounds: Bounds) -> i32 {
        i32::from(self.learns && bounds.upper.0 - bounds.lower.0 > 2)
    }
}
