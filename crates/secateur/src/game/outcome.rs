//! How a game ends.

use std::fmt;

use super::Player;

/// How a game ended.
///
/// ```
/// use secateur::{Outcome, Player};
///
/// let outcome = Outcome::margin(Player::FIRST, -4);
/// assert_eq!(outcome.winner(), Some(Player::SECOND));
/// assert_eq!(outcome.winning_margin(), Some(4));
/// assert_eq!(outcome.to_string(), "second player wins by 4");
/// assert_eq!(Outcome::margin(Player::FIRST, 0), Outcome::DRAW);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Player>,
    /// Zero where the game has none. Without a winner, any other number is a later seat, inverted.
    pub(super) margin: u32,
}

impl Outcome {
    /// Nobody won.
    pub const DRAW: Self = Self { winner: None, margin: 0 };

    /// A win without a margin. The winner hurries towards it and the loser delays it, and it is
    /// better than a win by any margin.
    #[inline(always)]
    pub const fn win(winner: Player) -> Self {
        Self { winner: Some(winner), margin: 0 }
    }

    /// The game ended with `player` ahead by `lead`: behind if negative, drawn if zero. Both sides
    /// play for the best margin, up to [`Score::MAX_MARGIN`](crate::Score::MAX_MARGIN).
    #[inline(always)]
    pub const fn margin(player: Player, lead: i32) -> Self {
        let winner = match lead {
            0 => None,
            1.. => Some(player),
            _ => Some(player.opponent()),
        };
        Self { winner, margin: lead.unsigned_abs() }
    }

    /// The player in this seat has won, counted from 0, in a game of any number of
    /// [players](crate::Properties::players).
    #[inline(always)]
    pub const fn won_by(seat: usize) -> Self {
        match seat {
            0 => Self::win(Player::FIRST),
            1 => Self::win(Player::SECOND),
            2..=0xffff => Self { winner: None, margin: !(seat as u32) },
            _ => Self { winner: None, margin: !0xffff },
        }
    }

    /// The seat of the winner, or `None` for a draw.
    #[inline(always)]
    pub const fn winning_seat(self) -> Option<usize> {
        match self.winner {
            Some(winner) => Some(winner.index()),
            None if self.margin == 0 => None,
            None => Some(!self.margin as usize),
        }
    }

    /// Who won a game of two, or `None` for a draw.
    #[inline(always)]
    pub const fn winner(self) -> Option<Player> {
        self.winner
    }

    /// By how much the winner won, or `None` for a draw or a win without a margin.
    #[inline(always)]
    pub const fn winning_margin(self) -> Option<u32> {
        if self.margin == 0 || self.winner.is_none() { None } else { Some(self.margin) }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.winning_margin()) {
            (None, _) => match self.winning_seat() {
                Some(seat) => f.pad(&format!("player {} wins", seat + 1)),
                None => f.pad("draw"),
            },
            (Some(winner), None) => f.pad(&format!("{winner} wins")),
            (Some(winner), Some(margin)) => f.pad(&format!("{winner} wins by {margin}")),
        }
    }
}
