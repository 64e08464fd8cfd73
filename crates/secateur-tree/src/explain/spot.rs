//! Any node of what was searched, also one that lies under a pruned branch.

use super::{Explanation, NodeId};
use crate::Number;

/// A node. A written tree has them all; a game has only those in the record.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    explanation: &'a Explanation,
    pub id: Option<NodeId>,
    /// The id in a written tree.
    origin: usize,
    pub is_max: bool,
}

impl<'a> Spot<'a> {
    pub fn of(explanation: &'a Explanation, id: NodeId) -> Self {
        let record = &explanation.record;
        Self { explanation, id: Some(id), origin: record.origin(id), is_max: record.is_max(id) }
    }

    /// From left to right.
    pub fn children(self) -> Vec<Self> {
        let Self { explanation, is_max, .. } = self;
        match (self.id.filter(|&id| explanation.record.is_grown(id)), explanation.tree()) {
            (Some(id), _) => {
                explanation.children(id).map(|child| Self::of(explanation, child)).collect()
            }
            (None, Some(tree)) => {
                let unseen = |origin| Self { explanation, id: None, origin, is_max: !is_max };
                tree.children(self.origin).map(unseen).collect()
            }
            (None, None) => Vec::new(),
        }
    }

    pub fn is_visited(self) -> bool {
        self.id.is_some_and(|id| self.explanation.record.is_visited(id))
    }

    /// The value, if this is known to be a leaf.
    pub fn leaf(self) -> Option<Number> {
        if let Some(tree) = self.explanation.tree() {
            return tree.leaf(self.origin);
        }
        let id = self.id.filter(|&id| !self.explanation.record.is_grown(id))?;
        Some(self.explanation.value_of(id)?.number)
    }

    pub fn name(self) -> String {
        match self.explanation.tree() {
            Some(tree) => tree.name(self.origin),
            None => self.explanation.name(self.id.unwrap_or(NodeId::ROOT)),
        }
    }

    /// The name, with a leaf's value: `C`, or `G = 9`.
    pub fn title(self) -> String {
        self.leaf().map_or_else(|| self.name(), |value| format!("{} = {value}", self.name()))
    }

    /// How many leaves the search read at or under this node.
    pub fn leaves_read(self) -> usize {
        let (mut pending, mut read) = (vec![self], 0);
        while let Some(spot) = pending.pop() {
            read += usize::from(spot.leaf().is_some());
            pending.extend(spot.children().into_iter().filter(|child| child.is_visited()));
        }
        read
    }

    /// How many leaves are at or under this node, if that is known.
    pub fn leaves(self) -> Option<usize> {
        let tree = self.explanation.tree()?;
        Some(tree.leaves_before(tree.end(self.origin)) - tree.leaves_before(self.origin))
    }
}
