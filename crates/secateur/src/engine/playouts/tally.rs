//! How games have come out.

use crate::{Outcome, Player};

/// The points that an outcome gives `player`.
pub(super) fn points(outcome: Outcome, player: Player) -> f32 {
    outcome.winner().map_or(0.5, |winner| f32::from(u8::from(winner == player)))
}

/// The points of some games, for the player whose move is in question.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) games: u32,
    half_points: u32,
}

impl Tally {
    pub(super) fn add(&mut self, points: f32) {
        if self.games == u32::MAX / 2 {
            *self = Self { games: self.games / 2, half_points: self.half_points / 2 };
        }
        self.games += 1;
        self.half_points += (2.0 * points) as u32;
    }

    /// As if one more game had been drawn.
    pub(super) fn mean(self) -> f32 {
        (self.half_points + 1) as f32 / (self.games + 1) as f32 / 2.0
    }
}
