//! A cutoff, and its proof.

use std::fmt;

use super::{Explanation, Node};
use crate::Bound;
use crate::choices::named;
use crate::record::{CutoffFacts, Secured};
use crate::text::{leaves, listed, player};

named! {
    /// Which end of its window stops a node.
    CutoffKind {
        /// At a MIN node, which is no better for MAX than alpha.
        Alpha = "alpha",
        /// At a MAX node, which is no better for MIN than beta.
        Beta = "beta",
    }
}

/// A node's stop when its window has closed. It displays as its kind, proof and what it skips.
///
/// ```
/// use secateur_tree::{CutoffKind, Rules, Subject, Tree};
///
/// let explanation = Tree::read("[5, [[3, [4, 9]]]]")?.explain(&Rules::new())?;
/// let cutoff = explanation.cutoffs().next().unwrap();
/// assert_eq!((cutoff.kind(), cutoff.node().path()), (CutoffKind::Alpha, vec![1, 0, 1]));
/// assert!(cutoff.is_deep() && cutoff.ancestor() == Some(explanation.root()));
/// assert_eq!(cutoff.skipped().len(), 1);
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Cutoff<'a> {
    explanation: &'a Explanation,
    facts: &'a CutoffFacts,
    /// Among all cutoffs, from 1.
    pub(crate) number: usize,
}

impl<'a> Cutoff<'a> {
    pub(crate) fn of(explanation: &'a Explanation, index: usize) -> Self {
        Self { explanation, facts: &explanation.record.cutoffs[index], number: index + 1 }
    }

    /// The node that stops.
    pub fn node(self) -> Node<'a> {
        Node::of(self.explanation, self.facts.node)
    }

    /// Alpha or beta.
    pub fn kind(self) -> CutoffKind {
        if self.node().is_max { CutoffKind::Beta } else { CutoffKind::Alpha }
    }

    /// The nearest ancestor whose value so far is enough to cause it, or `None` if only the
    /// starting window or a null window is.
    pub fn ancestor(self) -> Option<Node<'a>> {
        Some(Node::of(self.explanation, self.facts.ancestor?))
    }

    /// Whether there is such an ancestor, and it is not the parent.
    pub fn is_deep(self) -> bool {
        self.ancestor().is_some() && self.ancestor() != self.node().parent()
    }

    /// The children that are not searched: none, if it comes on the last.
    pub fn skipped(self) -> impl ExactSizeIterator<Item = Node<'a>> {
        self.node().children_in_turn(self.facts.searched)
    }

    /// Why it is safe, such as "C is at most 2, and MAX already has 3 at A".
    pub fn proof(self) -> String {
        let CutoffFacts { value, against, ancestor, secured, .. } = *self.facts;
        let node = self.node();
        let bound = if node.is_max { Bound::AtLeast } else { Bound::AtMost };
        let fact = format!("{} is {} {value}", node.name(), bound.in_words());

        let (opponent, name) = (player(!node.is_max), |id| Node::of(self.explanation, id).name());
        let has =
            |Secured { node, number }| format!("{opponent} already has {number} at {}", name(node));
        let no_better = |ancestor| {
            format!("no better for {opponent} than the {against} so far at {}", name(ancestor))
        };
        match (ancestor, secured) {
            (Some(ancestor), Some(secured)) if secured.node != ancestor => {
                format!("{fact}, {}, and {}", no_better(ancestor), has(secured))
            }
            (_, Some(secured)) => format!("{fact}, and {}", has(secured)),
            (Some(ancestor), None) => {
                format!("{fact}, {}, and outside the window", no_better(ancestor))
            }
            (None, None) => format!("{fact}, and the window ends at {} = {against}", self.letter()),
        }
    }

    pub(crate) fn letter(self) -> char {
        if self.node().is_max { 'β' } else { 'α' }
    }
}

impl fmt::Display for Cutoff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reach = match (self.ancestor(), self.is_deep()) {
            (None, _) => "Window",
            (_, true) => "Deep",
            (_, false) => "Shallow",
        };
        write!(f, "{reach} {} cutoff: {}. ", self.kind(), self.proof())?;
        match self.skipped().len() {
            0 => write!(f, "No child is left to skip."),
            _ => write!(f, "Skips {}.", listed(self.skipped().map(branch), 4)),
        }
    }
}

impl fmt::Debug for Cutoff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cutoff").field(&self.proof()).finish()
    }
}

/// `G = 9`, or `C (4 leaves)`. In a game only the name is known.
fn branch(node: Node<'_>) -> String {
    match (node.leaves(), node.leaf()) {
        (None, _) => node.name(),
        (Some(count), None) => format!("{} ({})", node.name(), leaves(count as u64)),
        _ => node.title(),
    }
}
