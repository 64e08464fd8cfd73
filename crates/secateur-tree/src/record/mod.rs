//! What a search leaves behind.

mod facts;

use crate::Number;
use crate::role::Turn;
use crate::tree::{Pool, Word};
pub use facts::{
    Action, Bound, Cause, CutoffFacts, Grounds, NodeId, NodeValue, Run, Secured, StepFacts,
};

/// The nodes that a search visited, their children, and what happened there.
#[derive(Default)]
pub struct Record {
    /// Siblings lie side by side, from left to right.
    nodes: Vec<Node>,
    pool: Pool,
    pub leaves_read: Vec<NodeId>,
    pub cutoffs: Vec<CutoffFacts>,
    /// One for each cutoff, where there is chance or there are payoffs.
    pub grounds: Vec<Grounds>,
    /// What the runs point into.
    numbers: Vec<Number>,
    /// By node, in max^n.
    payoffs: Vec<Run>,
    /// The player who counts as MAX.
    pub hero: u8,
    /// In max^n, the least that a payoff can be.
    pub floor: Option<Number>,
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
    mover: Turn,
}

// Minimax keeps one for every node of the tree.
const _: () = assert!(size_of::<Node>() == 32);

impl Record {
    pub fn new(root: Turn) -> Self {
        Self { nodes: vec![Node { mover: root, ..Node::default() }], ..Self::default() }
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
            + size_of_val(&self.grounds[..])
            + size_of_val(&self.numbers[..])
            + size_of_val(&self.payoffs[..])
    }

    pub fn is_max(&self, id: NodeId) -> bool {
        self.mover(id).player == self.hero
    }

    pub fn mover(&self, id: NodeId) -> Turn {
        self.node(id).mover
    }

    pub fn keep(&mut self, numbers: &[Number]) -> Run {
        let start = self.numbers.len() as u32;
        self.numbers.extend(numbers);
        Run { start, length: numbers.len() as u8 }
    }

    pub fn numbers(&self, run: Run) -> Option<&[Number]> {
        (run.length > 0).then(|| &self.numbers[run.start as usize..][..run.length.into()])
    }

    pub fn payoffs(&self, id: NodeId) -> Option<&[Number]> {
        self.numbers(*self.payoffs.get(id.0 as usize)?)
    }

    pub fn set_payoffs(&mut self, id: NodeId, payoffs: &[Number]) {
        self.payoffs.resize(self.nodes.len(), Run::default());
        self.payoffs[id.0 as usize] = self.keep(payoffs);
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

    /// Adds children, each given by its origin and who moves there.
    pub fn grow(&mut self, id: NodeId, children: impl Iterator<Item = (u32, Turn)>, turns: &[u32]) {
        let first_child = self.nodes.len() as u32;
        let parent = &mut self.nodes[id.0 as usize];
        (parent.first_child, parent.children) = (first_child, turns.len() as u32);
        make_room(&mut self.nodes, turns.len());
        self.nodes.extend(children.zip(turns).map(|((origin, mover), &turn)| Node {
            parent: id.0,
            origin,
            turn,
            mover,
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
