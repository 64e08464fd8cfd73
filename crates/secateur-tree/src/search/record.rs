//! What a search leaves behind.

use crate::tree::{Pool, Word};
use crate::{Bound, Claim, Cutoff, NodeId, Step};

/// The nodes that a search visited, their children, and what happened there.
#[derive(Debug, Default)]
pub struct Record {
    /// Siblings lie side by side, from left to right.
    nodes: Vec<Node>,
    pool: Pool,
    pub leaves_read: Vec<NodeId>,
    pub cutoffs: Vec<Cutoff>,
    /// The first of the `steps_taken`.
    pub steps: Vec<Step>,
    pub steps_taken: u64,
    pub visits: u64,
    pub revisits: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    parent: u32,
    first_child: u32,
    children: u32,
    origin: u32,
    /// In the place of the k-th sibling: the index of the one that is searched k-th.
    turn: u32,
    /// The best child, or 0, which is no one's child.
    best: u32,
    number: Word,
    /// `None` until the node has been visited.
    bound: Option<Bound>,
    is_max: bool,
}

// Minimax keeps one for every node of the tree.
const _: () = assert!(size_of::<Node>() == 32);

impl Record {
    pub fn new(root_is_max: bool) -> Self {
        Self { nodes: vec![Node { is_max: root_is_max, ..Node::default() }], ..Self::default() }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_max(&self, id: NodeId) -> bool {
        self.node(id).is_max
    }

    pub fn origin(&self, id: NodeId) -> usize {
        self.node(id).origin as usize
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != NodeId::ROOT).then(|| NodeId(self.node(id).parent))
    }

    /// A node's place among its siblings, from the left.
    pub fn index(&self, id: NodeId) -> usize {
        self.parent(id).map_or(0, |parent| (id.0 - self.node(parent).first_child) as usize)
    }

    /// Whether the node's children are known.
    pub fn is_grown(&self, id: NodeId) -> bool {
        self.node(id).children > 0
    }

    /// From left to right.
    pub fn children(&self, id: NodeId) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        let Node { first_child, children, .. } = *self.node(id);
        (first_child..first_child + children).map(NodeId)
    }

    /// The index and id of the child that is searched after `turn` others.
    pub fn child_in_turn(&self, id: NodeId, turn: usize) -> (usize, NodeId) {
        let first = self.node(id).first_child;
        let index = self.nodes[first as usize + turn].turn;
        (index as usize, NodeId(first + index))
    }

    /// In the order of the search.
    pub fn children_in_turn(&self, id: NodeId) -> impl ExactSizeIterator<Item = NodeId> {
        (0..self.children(id).len()).map(move |turn| self.child_in_turn(id, turn).1)
    }

    pub fn best(&self, id: NodeId) -> Option<NodeId> {
        Some(NodeId(self.node(id).best)).filter(|best| *best != NodeId::ROOT)
    }

    pub fn is_visited(&self, id: NodeId) -> bool {
        self.node(id).bound.is_some()
    }

    pub fn claim(&self, id: NodeId) -> Option<Claim> {
        let node = self.node(id);
        Some(Claim { bound: node.bound?, number: self.pool.unpack(node.number)? })
    }

    /// Adds children, each given by its origin and whether MAX moves there.
    pub(super) fn grow(
        &mut self,
        id: NodeId,
        children: impl Iterator<Item = (u32, bool)>,
        turns: &[u32],
    ) {
        let first_child = self.nodes.len() as u32;
        let parent = &mut self.nodes[id.index()];
        (parent.first_child, parent.children) = (first_child, turns.len() as u32);
        self.nodes.extend(children.zip(turns).map(|((origin, is_max), &turn)| Node {
            parent: id.0,
            origin,
            turn,
            is_max,
            ..Node::default()
        }));
    }

    pub(super) fn set_best(&mut self, id: NodeId, child: NodeId) {
        self.nodes[id.index()].best = child.0;
    }

    pub(super) fn set_claim(&mut self, id: NodeId, claim: Claim) {
        let node = &mut self.nodes[id.index()];
        (node.number, node.bound) = (self.pool.pack(claim.number), Some(claim.bound));
    }
}
