//! How games have come out.

use crate::Outcome;
use crate::game::company::MOST_SEATS;

/// What a game has given each seat: about 0 for a loss, and 1 for a win.
pub(super) type Points = [f32; MOST_SEATS];

pub(super) const EVEN: Points = [0.5; MOST_SEATS];

/// The points that the outcome of a duel gives `seat`.
pub(super) fn points(outcome: Outcome, seat: u8) -> f32 {
    outcome.winner().map_or(0.5, |winner| f32::from(u8::from(winner.index() == seat.into())))
}

/// The points of some games, for the player whose move is in question.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) games: u32,
    points: f32,
}

impl Tally {
    /// A float would lose half points beyond this.
    const MOST_GAMES: u32 = 1 << 22;

    pub(super) fn add(&mut self, points: f32) {
        if self.games == Self::MOST_GAMES {
            *self = Self { games: self.games / 2, points: self.points / 2.0 };
        }
        self.games += 1;
        self.points += points;
    }

    /// As if one more game had been drawn.
    pub(super) fn mean(self) -> f32 {
        (self.points + 0.5) / (self.games + 1) as f32
    }
}
