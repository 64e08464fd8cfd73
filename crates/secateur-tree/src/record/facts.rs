//! The small things that a record is made of.

use std::fmt;

use secateur::textbook::Window;

use crate::choices::named;
use crate::{CutoffKind, Number};

/// A node that a search visited, or a child of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

named! {
    /// How a node's true value stands to a number.
    Bound {
        /// It is the number.
        Exact = "exact",
        /// It is the number or more.
        AtLeast = "at_least",
        /// It is the number or less.
        AtMost = "at_most",
    }
}

impl Bound {
    pub(crate) fn opposite(self) -> Self {
        [Self::Exact, Self::AtMost, Self::AtLeast][self as usize]
    }

    pub(crate) fn symbol(self) -> &'static str {
        ["=", "≥", "≤"][self as usize]
    }

    pub(crate) fn in_words(self) -> &'static str {
        ["exactly", "at least", "at most"][self as usize]
    }
}

/// What a search proved about a node's value. It displays as `3`, `at least 3` or `at most 3`.
///
/// ```
/// use secateur_tree::{Bound, Rules, Subject, Tree};
///
/// let value = Tree::read("[[3,1],[2,9]]")?.value(&Rules::new().alpha(4.into()))?;
/// assert_eq!((value.bound(), value.number()), (Bound::AtMost, 3.into()));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeValue {
    pub(crate) number: Number,
    pub(crate) bound: Bound,
}

impl NodeValue {
    /// The number that the node returned.
    pub fn number(self) -> Number {
        self.number
    }

    /// Whether that is its value or a bound on it.
    pub fn bound(self) -> Bound {
        self.bound
    }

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

    /// As the opponent sees it.
    pub(crate) fn negated(self) -> Self {
        Self { number: -self.number, bound: self.bound.opposite() }
    }

    /// `= 3`, `≥ 3` or `≤ 3`.
    pub(crate) fn in_symbols(self) -> String {
        format!("{} {}", self.bound.symbol(), self.number)
    }
}

impl fmt::Display for NodeValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bound {
            Bound::Exact => self.number.fmt(f),
            bound => write!(f, "{} {}", bound.in_words(), self.number),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CutoffFacts {
    pub node: NodeId,
    /// The nearest ancestor whose value so far is enough.
    pub ancestor: Option<NodeId>,
    /// How many children had returned.
    pub searched: usize,
    /// The node's value so far.
    pub value: Number,
    /// The ancestor's value so far, or the edge of the window.
    pub against: Number,
    /// The nearest ancestor that is sure of enough. A value so far may be only a bound.
    pub secured: Option<Secured>,
}

/// Why a search with chance or payoffs stops a node.
#[derive(Clone, Debug)]
pub struct Grounds {
    pub kind: CutoffKind,
    pub cause: Cause,
    /// At a chance node, the probabilities and bounds whose products sum to its own bound.
    pub terms: Vec<(Number, Number)>,
    pub skipped: Vec<NodeId>,
}

/// Where an edge of a window comes from.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// The starting window.
    Start,
    /// No leaf lies beyond it.
    Limit,
    /// The player at this node has as much.
    Secured(NodeId),
    /// This chance node reaches its own `edge` there, if the other children give `others`.
    Average { node: NodeId, edge: Number, others: Number, probability: Number },
}

impl Cause {
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Start | Self::Limit => None,
            Self::Secured(node) | Self::Average { node, .. } => Some(node),
        }
    }
}

/// Some numbers in a record's list of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    pub(super) start: u32,
    pub(super) length: u8,
}

/// What the player at a node has found there.
#[derive(Clone, Copy, Debug)]
pub struct Secured {
    pub node: NodeId,
    pub number: Number,
}

#[derive(Clone, Copy, Debug)]
pub struct StepFacts {
    pub node: NodeId,
    pub depth: usize,
    pub action: Action,
    pub value: Option<Number>,
    pub bound: Option<Bound>,
    pub window: Option<Window<Number>>,
    /// In max^n the payoffs so far, and in Star1 and Star2 a chance node's two bounds.
    pub numbers: Run,
}

/// An [`Event`](crate::Event), with what it is about.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Enter,
    Probe,
    Read,
    Recall,
    /// After this child.
    Update(NodeId),
    /// With its index in the record.
    Cutoff(usize),
    Return,
}
