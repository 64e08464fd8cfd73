//! The small things that an explanation is made of.

use std::fmt;

use secateur::textbook::Window;
use serde::Serialize;

use crate::Number;

/// A node that a search visited, or a child of one. It belongs to one
/// [`Explanation`](crate::Explanation), which gives its name and path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The root, in every explanation.
    pub const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a node's true value stands to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// It is the number.
    Exact,
    /// It is the number or more.
    AtLeast,
    /// It is the number or less.
    AtMost,
}

impl Bound {
    pub(crate) fn symbol(self) -> &'static str {
        ["=", "≥", "≤"][self as usize]
    }

    pub(crate) fn in_words(self) -> &'static str {
        ["exactly", "at least", "at most"][self as usize]
    }
}

/// What a search proved about a node. It displays as `3`, `at least 3` or `at most 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The number that the node returned.
    pub number: Number,
    /// Whether that is its value or a bound on it.
    pub bound: Bound,
}

impl Claim {
    /// What is known after a `later` visit to the same node.
    pub(crate) fn and(self, later: Self) -> Self {
        match self.bound {
            Bound::Exact => self,
            bound if bound != later.bound && self.number == later.number => {
                Self { bound: Bound::Exact, ..self }
            }
            _ => later,
        }
    }

    /// `= 3`, `≥ 3` or `≤ 3`.
    pub(crate) fn in_symbols(self) -> String {
        format!("{} {}", self.bound.symbol(), self.number)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bound {
            Bound::Exact => self.number.fmt(f),
            bound => write!(f, "{} {}", bound.in_words(), self.number),
        }
    }
}

/// A node that stopped because its window had closed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cutoff {
    /// The node.
    pub node: NodeId,
    /// Whether it is a beta cutoff, at a MAX node, and not an alpha cutoff, at a MIN node.
    pub is_beta: bool,
    /// The nearest ancestor whose value so far is enough to cause it, or `None` if only the
    /// starting window or a null window is.
    pub ancestor: Option<NodeId>,
    /// Whether there is such an ancestor, and it is not the parent.
    pub deep: bool,
    /// How many children were not searched: none, if it came on the last.
    pub skipped: usize,
    /// The node's value so far.
    pub(crate) value: Number,
    /// The ancestor's value so far, or the edge of the window.
    pub(crate) against: Number,
    /// The nearest ancestor that is sure of enough. A value so far may be only a bound.
    pub(crate) secured: Option<Secured>,
}

/// What the player at a node has found there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Secured {
    pub node: NodeId,
    pub number: Number,
}

impl Cutoff {
    /// `alpha` or `beta`.
    pub fn kind(&self) -> &'static str {
        if self.is_beta { "beta" } else { "alpha" }
    }

    pub(crate) fn letter(&self) -> char {
        if self.is_beta { 'β' } else { 'α' }
    }
}

/// One row of the step table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The node at which the search stands.
    pub node: NodeId,
    /// How many moves that lies below the root.
    pub depth: usize,
    /// What happens.
    pub event: Event,
    /// The node's value so far, once it has one.
    pub value: Option<Number>,
    /// How the node's true value stands to `value`, if that is known.
    pub bound: Option<Bound>,
    /// Alpha and beta at the node after the step. Minimax has none.
    pub window: Option<Window<Number>>,
}

/// What happens in a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The search goes down to an inner node.
    Enter,
    /// It reads a leaf, and goes back up.
    Leaf,
    /// It finds the answer for a node in its table, and goes back up.
    Recall,
    /// It takes in the result of this child.
    Update(NodeId),
    /// It makes the cutoff that has this index in [`cutoffs`](crate::Explanation::cutoffs).
    Cutoff(usize),
    /// It goes back up from an inner node.
    Return,
}

impl Event {
    /// The event in one word, such as `enter`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Leaf => "read",
            Self::Recall => "recall",
            Self::Update(_) => "update",
            Self::Cutoff(_) => "cutoff",
            Self::Return => "return",
        }
    }
}
