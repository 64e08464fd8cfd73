//! What the positions of a database come to.

use secateur::Score;
use serde::{Deserialize, Serialize};

/// How many positions are won, drawn and lost for the side to move, and the greatest win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    positions: u64,
    won: u64,
    drawn: u64,
    lost: u64,
    longest_win: Option<u32>,
    largest_margin: Option<u32>,
}

impl Tally {
    /// All of them. Those that share an entry count as one.
    pub fn positions(self) -> u64 {
        self.positions
    }

    /// Those that the side to move wins.
    pub fn won(self) -> u64 {
        self.won
    }

    /// Those that neither side can win.
    pub fn drawn(self) -> u64 {
        self.drawn
    }

    /// Those that the side to move loses.
    pub fn lost(self) -> u64 {
        self.lost
    }

    /// The most plies that a side to move needs for a win without a margin.
    pub fn longest_win(self) -> Option<u32> {
        self.longest_win
    }

    /// The largest margin by which a side to move wins.
    pub fn largest_margin(self) -> Option<u32> {
        self.largest_margin
    }

    /// Counts so many positions whose score lies within these bounds.
    #[inline]
    pub(crate) fn add(&mut self, lower: Score, upper: Score, count: u64) {
        self.positions += count;
        if lower > Score::DRAW {
            self.won += count;
        } else if upper < Score::DRAW {
            self.lost += count;
        } else if lower == upper {
            self.drawn += count;
        }
        match lower.plies() {
            _ if lower != upper || lower <= Score::DRAW => {}
            None => self.largest_margin = self.largest_margin.max(Some(lower.points() as u32)),
            plies => self.longest_win = self.longest_win.max(plies),
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            positions: self.positions.saturating_add(other.positions),
            won: self.won.saturating_add(other.won),
            drawn: self.drawn.saturating_add(other.drawn),
            lost: self.lost.saturating_add(other.lost),
            longest_win: self.longest_win.max(other.longest_win),
            largest_margin: self.largest_margin.max(other.largest_margin),
        }
    }
}
