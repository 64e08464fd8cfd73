//! The result of best play.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::{Outcome, Player};

/// The result of best play for the side to move: a draw, a margin, or a win or loss in so many
/// plies. A better result compares as greater. A score is never an estimate; see [`Value`].
///
/// ```
/// use secateur::Score;
///
/// assert!(Score::win_in(1) > Score::win_in(3));
/// assert!(Score::by(2) > Score::DRAW);
/// assert_eq!(-Score::win_in(3), Score::loss_in(3));
/// assert_eq!(Score::by(-6).to_string(), "loss by 6");
/// ```
///
/// [`Value`]: crate::Value
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

// Margins stand for themselves, and the wins without one lie above them all, nearest highest.
const MARGIN: i32 = Score::MAX_MARGIN as i32;
const WIN: i32 = i16::MAX as i32 - 1;

impl Score {
    /// The largest margin that a game may end with.
    pub const MAX_MARGIN: u32 = 20_000;
    /// Neither side wins.
    pub const DRAW: Self = Self(0);
    /// The game is over and won: no score is better.
    pub const MAX: Self = Self(WIN);
    /// The game is over and lost: no score is worse.
    pub const MIN: Self = Self(-WIN);

    /// The farthest win that a score can count the plies to.
    pub(crate) const MAX_PLIES: u32 = (WIN - MARGIN - 1) as u32;

    /// A win by `margin`, a loss if that is negative, or a draw. It saturates at
    /// [`MAX_MARGIN`](Self::MAX_MARGIN).
    #[inline(always)]
    pub fn by(margin: i32) -> Self {
        Self(margin.clamp(-MARGIN, MARGIN))
    }

    /// A win without a margin, after `plies` more moves by either side. It saturates at 12,765.
    #[inline(always)]
    pub fn win_in(plies: u32) -> Self {
        Self(WIN - plies.min(Self::MAX_PLIES) as i32)
    }

    /// A loss without a margin, after `plies` more moves by either side.
    #[inline(always)]
    pub fn loss_in(plies: u32) -> Self {
        -Self::win_in(plies)
    }

    /// What a finished game is worth to `player`.
    #[inline(always)]
    pub fn of(outcome: Outcome, player: Player) -> Self {
        let Some(winner) = outcome.winner() else { return Self::DRAW };
        let win = match outcome.winning_margin() {
            Some(margin) => Self(margin.min(Self::MAX_MARGIN) as i32),
            None => Self::MAX,
        };
        if winner == player { win } else { -win }
    }

    /// The margin, negative for a loss. A win or loss without one counts 1 or -1.
    #[inline(always)]
    pub fn points(self) -> i32 {
        if self.counts_plies() { self.0.signum() } else { self.0 }
    }

    /// How many plies remain until a win or loss without a margin.
    #[inline(always)]
    pub fn plies(self) -> Option<u32> {
        self.counts_plies().then(|| (WIN - self.0.abs()) as u32)
    }

    /// The same result from `plies` earlier in the game; later, if negative.
    #[inline(always)]
    pub(crate) fn earlier(self, plies: i32) -> Self {
        if self.counts_plies() {
            Self(self.0.signum() * (self.0.abs() - plies).max(MARGIN + 1))
        } else {
            self
        }
    }

    /// The least score that is better than this one.
    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    #[inline(always)]
    pub(crate) fn counts_plies(self) -> bool {
        self.0.abs() > MARGIN
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same result, as the opponent sees it.
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = match self.0.cmp(&0) {
            Ordering::Greater => "win",
            Ordering::Equal => return f.pad("draw"),
            Ordering::Less => "loss",
        };
        f.pad(&match self.plies() {
            Some(0) => result.to_owned(),
            Some(1) => format!("{result} in 1 ply"),
            Some(plies) => format!("{result} in {plies} plies"),
            None => format!("{result} by {}", self.0.abs()),
        })
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score({self})")
    }
}
