//! What a search did, and why.

mod cutoff;
mod json;
mod node;
mod proof;
mod sentence;
mod step;
mod summary;

use std::{fmt, iter};

use crate::number::Worth;
use crate::record::{NodeId, Record};
use crate::{Bound, NodeValue, Number, Rules, Tree};
pub use cutoff::{Cutoff, CutoffKind};
pub(crate) use json::Move;
pub use node::Node;
pub(crate) use sentence::sentence;
pub use step::{Event, Step};

/// What a search did, and why. It displays as [text](crate::Format::Text) and serialises as
/// [JSON](crate::Format::Json).
///
/// ```
/// use secateur_tree::{Rules, Subject, Tree};
///
/// let explanation = Tree::read("[[3,5],[2,9]]")?.explain(&Rules::new())?;
/// assert_eq!(explanation.value().number(), 3.into());
/// assert_eq!(explanation.best_move().unwrap().name(), "B");
/// assert_eq!(explanation.leaves_read().len(), 3);
/// # Ok::<(), secateur_tree::Error>(())
/// ```
pub struct Explanation {
    pub(crate) rules: Rules,
    pub(crate) record: Record,
    pub(crate) origin: Origin,
    pub(crate) notes: Vec<String>,
}

/// What was searched. Each node of the record has a number that points into it.
pub(crate) enum Origin {
    Tree(Tree),
    /// With chance or more players it is `unfolded`, and has a move for each node of that.
    Game {
        setting: Vec<String>,
        moves: Vec<String>,
        leaves: Option<u64>,
        unfolded: Option<Tree>,
    },
}

impl Explanation {
    /// The rules of the search, with whatever was left to the tree filled in.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The node at which the search started.
    pub fn root(&self) -> Node<'_> {
        Node::of(self, NodeId::ROOT)
    }

    /// The root's value, or a bound on it if it is outside the starting window. With
    /// [payoffs](Self::payoffs) it is that of the first player to move.
    pub fn value(&self) -> NodeValue {
        let value = self.record.value(NodeId::ROOT);
        value.unwrap_or(NodeValue { number: Number::INFINITY, bound: Bound::AtMost })
    }

    /// What each player gets, in a tree with payoffs, unless the value is only a bound.
    pub fn payoffs(&self) -> Option<&[Number]> {
        self.record.payoffs(NodeId::ROOT).filter(|_| self.value().bound == Bound::Exact)
    }

    /// The tree's [notes](Tree::notes), and what else the result depends on that may come as a
    /// surprise.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn worth(&self) -> Worth {
        Worth::of(self.value().number, self.payoffs())
    }

    /// The first move searched that attains the value. There is none at a leaf or a chance node,
    /// or if the search showed only that every move falls short of the starting window.
    pub fn best_move(&self) -> Option<Node<'_>> {
        let falls_short = if self.root().is_max() { Bound::AtMost } else { Bound::AtLeast };
        self.root().best().filter(|_| self.value().bound != falls_short)
    }

    /// The nodes that best play passes after the root. It ends at a chance node, and with only a
    /// bound at the best move.
    pub fn best_line(&self) -> Vec<Node<'_>> {
        let is_exact = self.value().bound == Bound::Exact;
        iter::successors(self.best_move(), |node| node.best().filter(|_| is_exact)).collect()
    }

    /// The leaves, in the order in which they were first read.
    pub fn leaves_read(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        self.record.leaves_read.iter().map(|&id| Node::of(self, id))
    }

    /// How many leaves there are. For a game that is known only when [counted](Rules::count_leaves).
    pub fn leaves_total(&self) -> Option<u64> {
        match &self.origin {
            Origin::Tree(tree) => Some(tree.leaves() as u64),
            Origin::Game { leaves, .. } => *leaves,
        }
    }

    /// How many times the search came to a node, counting each return to one.
    pub fn visits(&self) -> u64 {
        self.record.visits
    }

    /// The cutoffs, in the order in which they happened.
    pub fn cutoffs(&self) -> impl ExactSizeIterator<Item = Cutoff<'_>> + DoubleEndedIterator {
        (0..self.record.cutoffs.len()).map(|index| Cutoff::of(self, index))
    }

    /// Every step, or `None` if there were more than the rules [keep](Rules::all_steps).
    pub fn steps(&self) -> Option<impl ExactSizeIterator<Item = Step<'_>> + DoubleEndedIterator> {
        let kept = self.record.steps.len();
        (kept as u64 == self.record.steps_taken)
            .then(|| (0..kept).map(|index| Step::of(self, index)))
    }

    /// In pruned max^n, the most that another player can get where one has `payoff`.
    pub(crate) fn left_for_another(&self, payoff: Number) -> Number {
        self.rules.sum.unwrap_or(Number::INFINITY).minus(payoff).minus(self.least_for_the_rest())
    }

    /// What all players but two get together at the least.
    fn least_for_the_rest(&self) -> Number {
        let rest = self.tree().and_then(Tree::players).unwrap_or(2) as i64 - 2;
        self.record.floor.unwrap_or(Number::ZERO).times(rest.into())
    }

    pub(crate) fn tree(&self) -> Option<&Tree> {
        match &self.origin {
            Origin::Tree(tree) => Some(tree),
            Origin::Game { unfolded, .. } => unfolded.as_ref(),
        }
    }

    /// The same, if its nodes go by names and not by moves.
    pub(crate) fn named_tree(&self) -> Option<&Tree> {
        self.tree().filter(|_| matches!(self.origin, Origin::Tree(_)))
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Explanation");
        fields.field("rules", &self.rules).field("value", &self.value()).finish_non_exhaustive()
    }
}
