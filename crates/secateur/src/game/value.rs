//! What a search to a limited depth finds.

use std::fmt;
use std::ops::Neg;

use super::Score;

/// What a search to a limited depth finds: an estimate, or a win or loss that it has seen to the
/// end. Every win is greater than every estimate, however large, so that an estimate never passes
/// for a proof. Among wins the larger margin is greater, then the nearer one. A draw is zero.
///
/// ```
/// use secateur::{Score, Value};
///
/// let win = Value::decided(Score::win_in(0), 3);
/// assert!(win > Value::estimated(i32::MAX));
/// assert_eq!(win.win_in(), Some(3));
/// assert_eq!((-win).win_in(), Some(-3));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) i32);

// Above the estimates lies a block of `PLIES` values for each margin, and one for wins without.
const PLIES: i32 = 1 << 14;
const DECIDED: i32 = Value::MAX_ESTIMATE + 1;
const NO_MARGIN: i32 = Score::MAX_MARGIN as i32 + 1;

impl Value {
    /// The largest estimate; an evaluation beyond it counts as this.
    pub const MAX_ESTIMATE: i32 = 1_000_000_000;
    /// The game is over and won: no value is greater.
    pub const MAX: Self = Self(DECIDED + NO_MARGIN * PLIES + PLIES - 1);
    /// The game is over and lost: no value is less.
    pub const MIN: Self = Self(-Self::MAX.0);

    /// The value of an [evaluation](crate::Game::evaluate).
    #[inline(always)]
    pub fn estimated(evaluation: i32) -> Self {
        Self(evaluation.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// The value of reaching, after `plies` moves, a position with this score.
    #[inline(always)]
    pub fn decided(score: Score, plies: u32) -> Self {
        let (margin, plies) = match score.plies() {
            Some(more) => (NO_MARGIN, plies.saturating_add(more)),
            None => (score.0.abs(), plies),
        };
        let nearness = PLIES - 1 - plies.min(PLIES as u32 - 1) as i32;
        Self(score.0.signum() * (DECIDED + margin * PLIES + nearness))
    }

    /// The estimate, or `None` for a win or a loss.
    #[inline(always)]
    pub fn estimate(self) -> Option<i32> {
        (self.0.abs() < DECIDED).then_some(self.0)
    }

    /// The plies until a win, negative until a loss, or `None` for an estimate.
    #[inline]
    pub fn win_in(self) -> Option<i32> {
        self.above_estimates().map(|above| self.0.signum() * (PLIES - 1 - above % PLIES))
    }

    /// The result of a win or a loss, or `None` for an estimate.
    #[inline]
    pub fn score(self) -> Option<Score> {
        let win = match self.above_estimates()? / PLIES {
            NO_MARGIN => Score::win_in(self.win_in()?.unsigned_abs()),
            margin => Score::by(margin),
        };
        Some(if self.0 > 0 { win } else { -win })
    }

    /// The same result from `plies` earlier in the game.
    pub(crate) fn earlier(self, plies: u32) -> Self {
        let nearness = self.above_estimates().map_or(0, |above| above % PLIES);
        Self(self.0 - self.0.signum() * nearness.min(plies as i32))
    }

    #[inline(always)]
    fn above_estimates(self) -> Option<i32> {
        Some(self.0.abs() - DECIDED).filter(|above| *above >= 0)
    }
}

impl Neg for Value {
    type Output = Self;

    /// The same value, as the opponent sees it.
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score() {
            Some(score) => score.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.win_in() {
            Some(plies) => write!(f, "Value({self}, at ply {})", plies.abs()),
            None => write!(f, "Value({self})"),
        }
    }
}
