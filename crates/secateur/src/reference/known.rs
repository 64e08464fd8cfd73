//! What a database says of a position.

use std::ops::Neg;

use crate::game::Bounds;
use crate::{Game, Score, Value};

/// Bounds on a position's value, as seen from that position. Neither is an estimate, and zero is a
/// draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub(crate) lower: Value,
    pub(crate) upper: Value,
}

impl Known {
    /// Stands for the plies to a margin where nobody has counted them. No search follows a longer
    /// line.
    pub const FAR: u32 = 10_000;

    /// All that is known of a game that goes on.
    pub(crate) fn open() -> Self {
        Self::between(Score::loss_in(1), Score::win_in(1))
    }

    /// The value itself.
    #[inline(always)]
    pub fn exactly(value: Value) -> Self {
        Self { lower: value, upper: value }
    }

    /// Bounds on the score, which says nothing of how soon a margin comes.
    #[inline(always)]
    pub fn between(lower: Score, upper: Score) -> Self {
        let at_least = |score: Score| {
            let is_promise = score > Score::DRAW && !score.counts_plies();
            Value::decided(score, if is_promise { Self::FAR } else { 0 })
        };
        Self { lower: at_least(lower), upper: -at_least(-upper) }
    }

    /// The value of a game that is over.
    pub(crate) fn of_the_end<G: Game>(game: &G) -> Option<Self> {
        Some(Self::exactly(Value::decided(Score::of(game.outcome()?, game.to_move()), 0)))
    }

    /// The bounds on the score.
    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let score = |value: Value| value.score().unwrap_or(Score::DRAW);
        Bounds { lower: score(self.lower), upper: score(self.upper) }
    }

    /// As much as the winner can claim, if the score is known.
    pub(crate) fn claim(self) -> Option<Value> {
        self.bounds().score().map(|score| if score > Score::DRAW { self.lower } else { self.upper })
    }

    /// The same from so many plies earlier.
    pub(crate) fn earlier(self, plies: u32) -> Self {
        Self { lower: self.lower.earlier(plies), upper: self.upper.earlier(plies) }
    }
}

impl Neg for Known {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}
