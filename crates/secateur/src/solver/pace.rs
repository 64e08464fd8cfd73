//! How a proof divides its nodes between looking for a short win and its main question.

use super::learning::learns;
use super::request::Precision;
use crate::Game;
use crate::game::Bounds;

const FIRST_LESSON: u64 = 512;
const USUAL_EFFORT: u64 = 2048;
/// By this effort most short wins have been found.
const LONG_EFFORT: u64 = 1 << 14;

/// By this one the main question has taken some millions of nodes.
const VAST_EFFORT: u64 = 1 << 18;

/// The nodes for each round, which double.
#[expect(clippy::struct_excessive_bools, reason = "each is a fact about the game")]
pub(super) struct Pace {
    /// For working inwards in this round.
    pub(super) effort: u64,
    /// Whether the game can be won within the plies that working inwards has come to.
    pub(super) is_race: bool,
    learns: bool,
    has_key: bool,
    has_margins: bool,
}

impl Pace {
    /// `open` are the bounds within which the score is looked for, unless there is a guess.
    pub(super) fn new<G: Game>(game: &G, is_cyclic: bool, open: Option<Bounds>) -> Self {
        let (learns, has_margins) = (learns(game), game.properties().max_margin.is_some());
        let effort = match open {
            _ if is_cyclic => USUAL_EFFORT,
            // It starts again sooner, to choose its first moves by what it has learned.
            _ if learns => FIRST_LESSON,
            // Their width tells how long the main question will take, and so how much a first look
            // for a short win is worth.
            Some(Bounds { lower, upper }) if has_margins => {
                let width = u64::from(upper.0.abs_diff(lower.0));
                (width.saturating_pow(5) >> 11).clamp(64, LONG_EFFORT - 1)
            }
            _ => USUAL_EFFORT,
        };
        Self { effort, is_race: false, learns, has_key: game.key().is_some(), has_margins }
    }

    fn is_bounded(&self) -> bool {
        self.has_margins && !self.learns
    }

    pub(super) fn next_round(&mut self) {
        self.effort = self.effort.saturating_mul(2);
    }

    /// The nodes for working outwards, where that is all there is to do.
    pub(super) fn alone(&self) -> u64 {
        // Without a key that loses all the work, so it is done only once, for learning to begin.
        let starts_again = self.learns && (self.has_key || self.effort == FIRST_LESSON);
        self.effort.saturating_mul(if starts_again { 4 } else { 4096 })
    }

    /// The same, where it takes turns with working inwards. A short win is likelier once one side
    /// is known to win, and less so the longer none is found. But only a target that counts plies
    /// limits the depth, without which a wide game can miss a short win for very long.
    pub(super) fn outwards(&self, bounds: Bounds, precision: Precision) -> u64 {
        let share = match (self.effort >= LONG_EFFORT, bounds.excludes_draw()) {
            (false, true) if self.is_bounded() => 4,
            (false, false) if self.is_bounded() => 8,
            (false, true) => 2,
            (false, false) => 4,
            _ if self.has_margins => 64,
            // With no deadline, the winner of a race dawdles, and the proof grows with every ply.
            (true, false) if self.is_race && self.effort >= VAST_EFFORT => 2,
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
