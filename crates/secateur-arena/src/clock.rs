//! The players' clocks.

use std::time::Duration;

use secateur::Player;

/// Both players' clocks, which gain an increment after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    remaining: [Duration; 2],
    increment: Duration,
    base: Duration,
    /// After so many of its moves, a player gets the base time again. Zero is never.
    period: u32,
    moves_made: [u32; 2],
}

impl Clocks {
    pub(crate) fn new(base: Duration, increment: Duration, period: u32) -> Self {
        Self { remaining: [base; 2], increment, base, period, moves_made: [0; 2] }
    }

    /// The time that `player` has left.
    pub fn remaining(&self, player: Player) -> Duration {
        self.remaining[player.index()]
    }

    /// The time that a player gains with each move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// How many moves `player` must make before its time is [renewed](crate::Match::clock_for_moves).
    pub fn moves_to_go(&self, player: Player) -> Option<u32> {
        Some(self.period - self.moves_made[player.index()].checked_rem(self.period)?)
    }

    /// Charges `player` for a move, and tells whether it came in time.
    pub(crate) fn charge(&mut self, player: Player, spent: Duration) -> bool {
        let renewal = if self.moves_to_go(player) == Some(1) { self.base } else { Duration::ZERO };
        let remaining = &mut self.remaining[player.index()];
        let Some(left) = remaining.checked_sub(spent) else { return false };
        *remaining = left.saturating_add(self.increment).saturating_add(renewal);
        self.moves_made[player.index()] += 1;
        true
    }
}
