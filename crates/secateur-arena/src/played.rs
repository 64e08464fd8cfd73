//! A finished game.

use std::cmp::Ordering;
use std::fmt;
use std::time::Duration;

use secateur::{Game, Outcome, Player, Record, Value};

/// A finished game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<G: Game> {
    /// The game's place in the match, from 1. Games 1 and 2 share an opening, and so on.
    pub number: usize,
    /// The side that the first of the match's two entrants played.
    pub side: Player,
    /// In a game that declares its [players](secateur::Properties::players), the seat whose team
    /// is the first side. All other seats are the second, and the side with the highest payoff wins.
    pub lone_seat: Option<usize>,
    /// What the rules have paid each seat, in a game with chance or more players.
    pub payoffs: Vec<f64>,
    /// The positions and moves, those of the opening first.
    pub record: Record<G>,
    /// How long each move after the opening took. Chance takes no time.
    pub times: Vec<Duration>,
    /// What each move after the opening was [worth](crate::Contestant::value) to its player.
    pub values: Vec<Option<Value>>,
    /// How [deep](crate::Contestant::depth_reached) each was searched.
    pub depths: Vec<Option<u32>>,
    /// Who won.
    pub outcome: Outcome,
    /// Why the game ended.
    pub ending: Ending,
}

impl<G: Game> Played<G> {
    /// Against chance alone, the two games of a pair are won by whoever has got more in its own.
    pub(crate) fn compare_solos(pair: &mut [Self; 2]) {
        if let [[one], [other]] = pair.each_ref().map(|game| &game.payoffs[..]) {
            let (one, other) = (*one, *other);
            (pair[0].outcome, pair[1].outcome) = (compared(one, other), compared(other, one));
        }
    }

    /// The points of the match's first entrant, in halves: 2 for a win, 1 for a draw.
    pub(crate) fn half_points(&self) -> usize {
        self.outcome.winner().map_or(1, |winner| if winner == self.side { 2 } else { 0 })
    }
}

/// The outcome for two sides with these payoffs.
pub(crate) fn compared(first: f64, second: f64) -> Outcome {
    match first.partial_cmp(&second) {
        Some(Ordering::Greater) => Outcome::win(Player::FIRST),
        Some(Ordering::Less) => Outcome::win(Player::SECOND),
        _ => Outcome::DRAW,
    }
}

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The game's [`outcome`](Game::outcome) says so.
    Rules,
    /// A position occurred [too often](secateur::Properties::drawn_at_occurrence): a draw.
    Repetition,
    /// The game reached the match's [limit](crate::Match::max_plies): a draw.
    TooLong,
    /// Both players' values showed a [win](crate::Match::call_win) or a
    /// [draw](crate::Match::call_draw).
    Adjudication,
    /// The loser ran out of time. It is a draw if the other [could not have won](Game::may_still_win).
    Time,
    /// The loser chose this illegal move.
    IllegalMove(String),
    /// The loser panicked or failed, with this message.
    Failure(String),
}

impl Ending {
    /// Whether the loser lost by a fault rather than on the board.
    pub fn is_forfeit(&self) -> bool {
        matches!(self, Self::Time | Self::IllegalMove(_) | Self::Failure(_))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules => f.write_str("by the rules"),
            Self::Repetition => f.write_str("by repetition"),
            Self::TooLong => f.write_str("at the limit on a game's length"),
            Self::Adjudication => f.write_str("by adjudication"),
            Self::Time => f.write_str("on time"),
            Self::IllegalMove(mv) => write!(f, "by the illegal move {mv}"),
            Self::Failure(message) => write!(f, "by a failure: {message}"),
        }
    }
}
