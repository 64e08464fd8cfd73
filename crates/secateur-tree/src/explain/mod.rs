//! What a search did, and why.

mod facts;
mod json;
mod report;
mod spot;
mod words;

use std::{fmt, iter};

use crate::search::Record;
use crate::{Error, Format, Number, Rules, Tree, draw};
pub(crate) use facts::Secured;
pub use facts::{Bound, Claim, Cutoff, Event, NodeId, Step};
#[cfg(feature = "page")]
pub(crate) use report::row;
pub(crate) use spot::Spot;

/// What a search did, and why. It displays as [`Format::Text`] and serialises as [`Format::Json`].
///
/// ```
/// use secateur_tree::{Rules, Subject, Tree};
///
/// let explanation = Tree::read("[5, [[3, [4, 9]]]]")?.explain(&Rules::new())?;
/// let cutoff = explanation.cutoffs()[0];
/// assert!(cutoff.deep);
/// assert_eq!(explanation.path(cutoff.node), [1, 0, 1]);
/// assert_eq!(explanation.leaves_read().len(), 3);
/// # Ok::<(), secateur_tree::Error>(())
/// ```
///
/// # Panics
/// A method may panic if it is given a [`NodeId`], [`Cutoff`] or [`Step`] of another explanation.
#[derive(Debug)]
pub struct Explanation {
    pub(crate) rules: Rules,
    pub(crate) record: Record,
    pub(crate) origin: Origin,
}

/// What was searched. Each node of the record has a number that points into it.
#[derive(Debug)]
pub(crate) enum Origin {
    Tree(Tree),
    Game { setting: Vec<String>, moves: Vec<String>, leaves: Option<u64> },
}

impl Explanation {
    pub(crate) fn new(rules: Rules, record: Record, origin: Origin) -> Self {
        Self { rules, record, origin }
    }

    /// The rules of the search.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The root's value, or a bound on it if it is outside the starting window.
    pub fn value(&self) -> Claim {
        let unknown = Claim { number: Number::INFINITY, bound: Bound::AtMost };
        self.value_of(NodeId::ROOT).unwrap_or(unknown)
    }

    /// What the search proved about a node, or `None` if it was pruned.
    pub fn value_of(&self, node: NodeId) -> Option<Claim> {
        self.record.claim(node)
    }

    /// The first move searched that attains the value. There is none at a leaf, or if the search
    /// showed only that every move falls short of the starting window.
    pub fn best_move(&self) -> Option<NodeId> {
        let falls_short = if self.rules.root_is_max() { Bound::AtMost } else { Bound::AtLeast };
        self.record.best(NodeId::ROOT).filter(|_| self.value().bound != falls_short)
    }

    /// The nodes that best play passes after the root. With only a bound, it ends at the best move.
    pub fn best_line(&self) -> Vec<NodeId> {
        let is_exact = self.value().bound == Bound::Exact;
        iter::successors(self.best_move(), |&node| self.record.best(node).filter(|_| is_exact))
            .collect()
    }

    /// The leaves, in the order in which they were first read.
    pub fn leaves_read(&self) -> &[NodeId] {
        &self.record.leaves_read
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
    pub fn cutoffs(&self) -> &[Cutoff] {
        &self.record.cutoffs
    }

    /// The children that a cutoff skips.
    pub fn skipped(&self, cutoff: &Cutoff) -> impl ExactSizeIterator<Item = NodeId> {
        let children = self.record.children_in_turn(cutoff.node);
        let searched = children.len() - cutoff.skipped;
        children.skip(searched)
    }

    /// Every step, or `None` if there were more than the rules [keep](Rules::all_steps).
    pub fn steps(&self) -> Option<&[Step]> {
        (self.record.steps.len() as u64 == self.record.steps_taken).then_some(&self.record.steps)
    }

    /// The children of a visited node, from left to right.
    pub fn children(&self, node: NodeId) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        self.record.children(node)
    }

    /// Whether MAX moves at a node.
    pub fn is_max(&self, node: NodeId) -> bool {
        self.record.is_max(node)
    }

    /// The indices of the children that lead from the root to a node.
    pub fn path(&self, node: NodeId) -> Vec<usize> {
        self.line_to(node).into_iter().map(|node| self.record.index(node)).collect()
    }

    /// A node's label or letters, or in a game the moves that lead to it.
    pub fn name(&self, node: NodeId) -> String {
        match &self.origin {
            Origin::Tree(tree) => tree.name(self.record.origin(node)),
            Origin::Game { .. } if node == NodeId::ROOT => "root".to_owned(),
            Origin::Game { .. } => {
                let moves: Vec<&str> =
                    self.line_to(node).into_iter().filter_map(|n| self.move_to(n)).collect();
                format!("[{}]", moves.join(" "))
            }
        }
    }

    /// In a game, the move that leads to a node.
    pub fn move_to(&self, node: NodeId) -> Option<&str> {
        let Origin::Game { moves, .. } = &self.origin else { return None };
        (node != NodeId::ROOT).then(|| moves[self.record.origin(node)].as_str())
    }

    /// A leaf's number, counting from 0 at the left. A game's leaves have none.
    pub fn leaf_number(&self, leaf: NodeId) -> Option<usize> {
        Some(self.tree()?.leaves_before(self.record.origin(leaf)))
    }

    /// The explanation as text, data, a picture or the step table, with a final line feed.
    ///
    /// # Errors
    /// For Markdown and CSV, if not every step was [kept](Rules::all_steps).
    pub fn render(&self, format: Format) -> Result<String, Error> {
        Ok(match format {
            Format::Text => self.to_string(),
            Format::Json => draw::json(self),
            Format::Svg => draw::svg(self),
            Format::Dot => draw::dot(self),
            Format::Markdown => report::markdown(self)?,
            Format::Csv => report::csv(self)?,
        })
    }

    pub(crate) fn tree(&self) -> Option<&Tree> {
        if let Origin::Tree(tree) = &self.origin { Some(tree) } else { None }
    }

    /// The nodes below the root, down to `node`.
    fn line_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut line: Vec<NodeId> =
            iter::successors(Some(node), |&n| self.record.parent(n)).collect();
        line.pop();
        line.reverse();
        line
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::text(self))
    }
}
