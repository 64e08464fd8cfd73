//! Who moves.

use std::fmt;

/// One side of a game.
///
/// ```
/// use secateur::Player;
///
/// assert_eq!(Player::FIRST.opponent(), Player::SECOND);
/// assert_eq!(["X", "O"][Player::SECOND.index()], "O");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(bool);

impl Player {
    /// The player who starts the game. This is the default.
    pub const FIRST: Self = Self(false);
    /// The player who comes second.
    pub const SECOND: Self = Self(true);

    /// The other side, in a game of two.
    #[inline(always)]
    #[must_use]
    pub const fn opponent(self) -> Self {
        Self(!self.0)
    }

    /// 0 for the first player and 1 for the second.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Player::FIRST", "Player::SECOND"][self.index()])
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["first player", "second player"][self.index()])
    }
}
