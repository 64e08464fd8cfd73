//! What is known about a score.

use super::{Probe, Score};

/// The true score is at least `lower` and at most `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least that it can be.
    pub lower: Score,
    /// The most that it can be.
    pub upper: Score,
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self { lower: Score::MIN, upper: Score::MAX };

    #[inline(always)]
    pub(crate) fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    #[inline(always)]
    pub(crate) fn of<M>(probe: &Probe<M>) -> Self {
        Self { lower: probe.lower, upper: probe.upper }
    }

    /// What the `answer` to "is the score at least `target`?" proves.
    #[inline(always)]
    pub(crate) fn proved_by(answer: Score, target: Score) -> Self {
        if answer >= target {
            Self { lower: answer, upper: Score::MAX }
        } else {
            Self { lower: Score::MIN, upper: answer }
        }
    }

    /// The bound that answers "is the score at least `target`?", if one does.
    #[inline(always)]
    pub(crate) fn answer(self, target: Score) -> Option<Score> {
        if self.lower >= target {
            Some(self.lower)
        } else if self.upper < target {
            Some(self.upper)
        } else {
            None
        }
    }

    /// What both say together.
    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The bounds for a player who may choose between the two.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// What is still true if some positions on the way turn out to be draws. A result of the very
    /// next move has none on its way.
    #[inline(always)]
    pub(crate) fn despite_draws(self) -> Self {
        let weaken =
            |lower: Score| if lower >= Score::win_in(1) { lower } else { lower.min(Score::DRAW) };
        Self { lower: weaken(self.lower), upper: -weaken(-self.upper) }
    }

    /// Whether one side surely wins. No line of the proof of that ends in a draw.
    #[inline(always)]
    pub(crate) fn excludes_draw(self) -> bool {
        self.lower > Score::DRAW || self.upper < Score::DRAW
    }

    /// The score, once the bounds have met.
    pub(crate) fn score(self) -> Option<Score> {
        (self.lower >= self.upper).then_some(self.lower)
    }
}
