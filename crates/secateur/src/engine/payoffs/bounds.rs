//! Two payoffs: what is known of a value, or the window in which it matters.

use std::ops::{Add, Mul, Neg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) lower: f64,
    pub(super) upper: f64,
}

impl Bounds {
    pub(super) const ANY: Self = Self { lower: f64::NEG_INFINITY, upper: f64::INFINITY };
    /// Holds nothing, until it [takes in](Self::with) a value.
    pub(super) const NONE: Self = Self { lower: f64::INFINITY, upper: f64::NEG_INFINITY };

    pub(super) fn exactly(value: f64) -> Self {
        Self { lower: value, upper: value }
    }

    pub(super) fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    /// Whether they say all that matters within a `window`.
    pub(super) fn settle(self, window: Self) -> bool {
        self.is_exact() || self.upper <= window.lower || self.lower >= window.upper
    }

    /// Narrowed by `older` bounds, which give way where they disagree.
    pub(super) fn and(self, older: Self) -> Self {
        Self {
            lower: self.lower.max(older.lower.min(self.upper)),
            upper: self.upper.min(older.upper.max(self.lower)),
        }
    }

    pub(super) fn with(self, value: f64) -> Self {
        Self { lower: self.lower.min(value), upper: self.upper.max(value) }
    }

    /// As the root's side sees them if it is `ours`, and else as its rivals do.
    pub(super) fn seen_by(self, ours: bool) -> Self {
        if ours { self } else { -self }
    }
}

impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

impl Add for Bounds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { lower: self.lower + other.lower, upper: self.upper + other.upper }
    }
}

impl Mul<f64> for Bounds {
    type Output = Self;

    fn mul(self, weight: f64) -> Self {
        Self { lower: self.lower * weight, upper: self.upper * weight }
    }
}
