//! A cutoff, and its proof.

use std::fmt;

use super::{Explanation, Node};
use crate::choices::named;
use crate::record::{Cause, CutoffFacts, Grounds};
use crate::text::{leaves, listed};

named! {
    /// Which end of its window stops a node.
    CutoffKind {
        /// At a MIN or chance node, which is no better for MAX than alpha.
        Alpha = "alpha",
        /// At a MAX or chance node, which is no better for MIN than beta.
        Beta = "beta",
        /// In max^n, where the mover has so much that too little of the sum is left.
        Sum = "sum",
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
    pub(super) explanation: &'a Explanation,
    pub(super) facts: &'a CutoffFacts,
    pub(super) grounds: Option<&'a Grounds>,
    /// Among all cutoffs, from 1.
    pub(crate) number: usize,
}

impl<'a> Cutoff<'a> {
    pub(crate) fn of(explanation: &'a Explanation, index: usize) -> Self {
        let (facts, grounds) =
            (&explanation.record.cutoffs[index], explanation.record.grounds.get(index));
        Self { explanation, facts, grounds, number: index + 1 }
    }

    /// The node that stops.
    pub fn node(self) -> Node<'a> {
        Node::of(self.explanation, self.facts.node)
    }

    /// Alpha or beta. In negamax it is always beta.
    pub fn kind(self) -> CutoffKind {
        match self.grounds {
            _ if self.explanation.rules.negamax => CutoffKind::Beta,
            Some(grounds) => grounds.kind,
            None if self.node().is_max() => CutoffKind::Beta,
            None => CutoffKind::Alpha,
        }
    }

    /// The nearest ancestor whose value so far is enough to cause it, or `None` if only the
    /// starting window, a null window or a bound on the leaves is. Under a chance node it is that
    /// node, whose sum gives the window.
    pub fn ancestor(self) -> Option<Node<'a>> {
        Some(Node::of(self.explanation, self.facts.ancestor?))
    }

    /// Whether there is such an ancestor, and it is not the parent.
    pub fn is_deep(self) -> bool {
        self.ancestor().is_some() && self.ancestor() != self.node().parent()
    }

    /// The children that are not searched: none, if it comes on the last. Where Star2 has probed
    /// a child, they are that child's own.
    pub fn skipped(self) -> impl ExactSizeIterator<Item = Node<'a>> {
        let Self { explanation, facts, grounds, .. } = self;
        let record = &explanation.record;
        let later = record.children(facts.node).len() - facts.searched;
        (0..grounds.map_or(later, |grounds| grounds.skipped.len())).map(move |place| {
            let in_turn = || record.in_turn(facts.node, facts.searched + place).1;
            Node::of(explanation, grounds.map_or_else(in_turn, |grounds| grounds.skipped[place]))
        })
    }

    pub(crate) fn letter(self) -> &'static str {
        ["α", "β", "sum"][self.kind() as usize]
    }
}

impl fmt::Display for Cutoff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reach = match (self.ancestor(), self.is_deep()) {
            _ if matches!(self.grounds, Some(Grounds { cause: Cause::Limit, .. })) => "Immediate",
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
