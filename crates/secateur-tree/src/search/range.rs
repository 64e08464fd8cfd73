//! What the leaves read so far prove about a value.

use crate::{Bound, NodeValue, Number};

/// Where a true value lies, ends included.
#[derive(Clone, Copy)]
pub struct Range {
    pub lower: Number,
    pub upper: Number,
}

impl Range {
    pub const UNKNOWN: Self = Self { lower: Number::NEG_INFINITY, upper: Number::INFINITY };

    pub fn exactly(value: Number) -> Self {
        Self { lower: value, upper: value }
    }

    /// Rounding may let the ends cross.
    pub fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    /// What is known from both.
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// A weighted sum with one more term.
    pub fn plus(self, probability: Number, other: Self) -> Self {
        let lower = self.lower.plus(probability.times(other.lower));
        if self.lower == self.upper && other.lower == other.upper {
            return Self::exactly(lower);
        }
        Self { lower, upper: self.upper.plus(probability.times(other.upper)) }
    }

    /// What the player is sure to get.
    pub fn sure(self, is_max: bool) -> Number {
        if is_max { self.lower } else { self.upper }
    }

    /// The range of a choice between two nodes.
    pub fn or(self, other: Self, is_max: bool) -> Self {
        let pick = if is_max { Number::max } else { Number::min };
        Self { lower: pick(self.lower, other.lower), upper: pick(self.upper, other.upper) }
    }

    /// How the true value stands to `number`, which is at an end of the range or beyond.
    pub fn claim(self, number: Number) -> NodeValue {
        let bound = match (self.lower >= number, self.upper <= number) {
            (true, true) => Bound::Exact,
            (true, false) => Bound::AtLeast,
            (false, _) => Bound::AtMost,
        };
        NodeValue { number, bound }
    }
}
