//! What a search leaves behind.

mod facts;

use crate::tree::{Pool, Word};
pub use facts::{Action, Bound, CutoffFacts, NodeId, NodeValue, Secured, StepFacts};

/// The nodes that a search visited, their children, and what happened there.
#[derive(Default)]
pub struct Record {
    /// Siblings lie side by side, from left to right.
    nodes: Vec<Node>,
    pool: Pool,
    pub leaves_read: Vec<NodeId>,
    pub cutoffs: Vec<CutoffFacts>,
    /// The first of the `steps_taken`.
    pub steps: Vec<StepFacts>,
    pub steps_taken: u64,
    pub visits: u64,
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
        &self.nodes[id.0 as usize]
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory in use. It is the same on every 64-bit machine.
    pub fn bytes(&self) -> usize {
        let Self { nodes, leaves_read, cutoffs, steps, pool, .. } = self;
        size_of_val(&nodes[..])
            + size_of_val(&leaves_read[..])
            + size_of_val(&cutoffs[..])
            + size_of_val(&steps[..])
            + pool.bytes()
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
    pub fn in_turn(&self, id: NodeId, turn: usize) -> (usize, NodeId) {
        let first = self.node(id).first_child;
        let index = self.nodes[first as usize + turn].turn;
        (index as usize, NodeId(first + index))
    }

    pub fn best(&self, id: NodeId) -> Option<NodeId> {
        Some(NodeId(self.node(id).best)).filter(|best| *best != NodeId::ROOT)
    }

    pub fn is_visited(&self, id: NodeId) -> bool {
        self.node(id).bound.is_some()
    }

    pub fn value(&self, id: NodeId) -> Option<NodeValue> {
        let node = self.node(id);
        Some(NodeValue { bound: node.bound?, number: self.pool.unpack(node.number)? })
    }

    /// Adds children, each given by its origin and whether MAX moves there.
    pub fn grow(&mut self, id: NodeId, children: impl Iterator<Item = (u32, bool)>, turns: &[u32]) {
        let first_child = self.nodes.len() as u32;
        let parent = &mut self.nodes[id.0 as usize];
        (parent.first_child, parent.children) = (first_child, turns.len() as u32);
        make_room(&mut self.nodes, turns.len());
        self.nodes.extend(children.zip(turns).map(|((origin, is_max), &turn)| Node {
            parent: id.0,
            origin,
            turn,
            is_max,
            ..Node::default()
        }));
    }

    pub fn add_cutoff(&mut self, cutoff: CutoffFacts) {
        make_room(&mut self.cutoffs, 1);
        self.cutoffs.push(cutoff);
    }

    pub fn set_best(&mut self, id: NodeId, child: NodeId) {
        self.nodes[id.0 as usize].best = child.0;
    }

    pub fn set_value(&mut self, id: NodeId, value: NodeValue) {
        let node = &mut self.nodes[id.0 as usize];
        (node.number, node.bound) = (self.pool.pack(value.number), Some(value.bound));
    }
}

/// A long list grows by an eighth, since doubling it could pass a limit on address space.
fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more && list.len() > 1 << 20 {
        list.reserve_exact(more.max(list.len() / 8));
    }
}
