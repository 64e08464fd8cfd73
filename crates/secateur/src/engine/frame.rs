//! The question that a node is asked, and its answer. Values are the integers inside a [`Value`].

use std::ops::Neg;

use crate::Value;

/// The deepest iteration, and the most that the table's seven bits hold.
pub(super) const MAX_DEPTH: i32 = 127;
/// No line is followed further, whatever extends it.
pub(super) const MAX_PLY: usize = 250;
pub(super) const INFINITY: i32 = Value::MAX.0 + 1;

#[inline(always)]
pub(super) fn is_win(value: i32) -> bool {
    value > Value::MAX_ESTIMATE
}

#[inline(always)]
pub(super) fn is_loss(value: i32) -> bool {
    is_win(-value)
}

#[inline(always)]
pub(super) fn is_decided(value: i32) -> bool {
    is_win(value.abs())
}

/// `value + change`, held among the estimates, so that no margin makes a win of it.
#[inline(always)]
pub(super) fn shifted(value: i32, change: i64) -> i32 {
    let most = i64::from(Value::MAX_ESTIMATE);
    (i64::from(value) + change).clamp(-most, most) as i32
}

/// What is expected of a node, in Knuth and Moore's three types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// It lies on the best line, and its value is wanted.
    Principal,
    /// Some move will reach beta.
    Cut,
    /// No move will beat alpha.
    All,
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// The plies left to the horizon; negative past it.
    pub(super) depth: i32,
    /// The plies from the root.
    pub(super) ply: usize,
    pub(super) kind: Kind,
}

impl Frame {
    /// The same question a ply further on, still as this node's player sees it.
    #[inline(always)]
    pub(super) fn next_ply(self) -> Self {
        Self { depth: self.depth - 1, ply: self.ply + 1, ..self }
    }

    /// The same question as the opponent sees it.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, kind, ..self }
    }

    /// Asks only whether the value is above `alpha`, expecting that it is not.
    #[inline(always)]
    pub(super) fn null_window(self, alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1, kind: Kind::All, ..self }
    }

    #[inline(always)]
    pub(super) fn to_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    /// Whether the game is known to be won, so that the question is how soon or by how much.
    /// Nothing is pruned then: the shortest win often begins with an unlikely move.
    #[inline(always)]
    pub(super) fn compares_wins(self) -> bool {
        is_win(self.alpha) || is_loss(self.beta)
    }
}

/// A node's answer: its value if that lies within the window, else a bound on it.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) value: i32,
    /// It rests on an evaluation or on a bet, so a deeper search may change it.
    pub(super) guessed: bool,
    /// The earliest ply whose repetition it rests on. Below that ply it holds for this path only.
    pub(super) anchor: u8,
}

impl Verdict {
    #[inline(always)]
    pub(super) fn proved(value: i32) -> Self {
        Self { value, guessed: false, anchor: u8::MAX }
    }

    #[inline(always)]
    pub(super) fn guess(value: i32) -> Self {
        Self { guessed: true, ..Self::proved(value) }
    }

    /// The verdict after one more move. A cutoff rests on that move alone; anything less rests on
    /// every move tried.
    #[inline(always)]
    pub(super) fn with(self, next: Self, beta: i32) -> Self {
        if next.value >= beta {
            return next;
        }
        Self {
            value: self.value.max(next.value),
            guessed: self.guessed | next.guessed,
            anchor: self.anchor.min(next.anchor),
        }
    }
}

impl Neg for Verdict {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

/// What is certain about a value.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
}

impl Bounds {
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The answer, if the bounds alone give it.
    #[inline(always)]
    pub(super) fn answer(self, at: Frame) -> Option<Verdict> {
        if self.lower >= at.beta.min(self.upper) {
            Some(Verdict::proved(self.lower))
        } else {
            (self.upper <= at.alpha).then_some(Verdict::proved(self.upper))
        }
    }

    #[inline(always)]
    pub(super) fn confine(self, verdict: Verdict) -> Verdict {
        Verdict { value: verdict.value.max(self.lower).min(self.upper), ..verdict }
    }
}
