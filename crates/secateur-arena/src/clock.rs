//! The players' clocks.

use std::time::Duration;

use secateur::Player;

/// Both players' clocks, which gain an increment after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    remaining: [Duration; 2],
    increment: Duration,
}

impl Clocks {
    pub(crate) fn new(base: Duration, increment: Duration) -> Self {
        Self { remaining: [base; 2], increment }
    }

    /// The time that `player` has left.
    pub fn remaining(&self, player: Player) -> Duration {
        self.remaining[player.index()]
    }

    /// The time that a player gains with each move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// Charges `player` for a move, and tells whether it came in time.
    pub(crate) fn charge(&mut self, player: Player, spent: Duration) -> bool {
        let remaining = &mut self.remaining[player.index()];
        let Some(left) = remaining.checked_sub(spent) else { return false };
        *remaining = left.saturating_add(self.increment);
        true
    }
}
