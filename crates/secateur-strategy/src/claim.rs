//! What a strategy promises.

use std::fmt;

use secateur::{Outcome, Player};

/// What a strategy promises its player. It displays as words such as `wins by at least 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub(crate) player: Player,
    pub(crate) result: Promise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Promise {
    /// No loss. Play that never ends keeps this promise, and no other.
    Draw,
    Win,
    WinBy(u32),
    WinWithin(u32),
}

impl Claim {
    /// Who follows the strategy.
    pub fn player(self) -> Player {
        self.player
    }

    /// Whether it promises a win, and not only a draw or better.
    pub fn is_win(self) -> bool {
        self.result != Promise::Draw
    }

    /// The least margin that it promises, if it names one. A [win without a margin](Outcome::win)
    /// counts as more than any.
    pub fn margin(self) -> Option<u32> {
        if let Promise::WinBy(margin) = self.result { Some(margin) } else { None }
    }

    /// Within how many plies it promises to win, if it says.
    pub fn plies(self) -> Option<u32> {
        if let Promise::WinWithin(plies) = self.result { Some(plies) } else { None }
    }

    /// Whether a game that ends so keeps the promise. A win with no margin beats every margin.
    pub(crate) fn is_kept_by(self, outcome: Outcome) -> bool {
        match outcome.winner() {
            None => !self.is_win(),
            Some(winner) => {
                winner == self.player
                    && outcome.winning_margin().is_none_or(|won| Some(won) >= self.margin())
            }
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result {
            Promise::Draw => write!(f, "at least draws"),
            Promise::Win => write!(f, "wins"),
            Promise::WinBy(margin) => write!(f, "wins by at least {margin}"),
            Promise::WinWithin(1) => write!(f, "wins within 1 ply"),
            Promise::WinWithin(plies) => write!(f, "wins within {plies} plies"),
        }
    }
}
