//! Positions and the named moves between them. It holds no game.

use foldhash::HashMap;

/// A position, by its place in the graph.
pub(crate) type NodeId = u32;

const END: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Edge<'a> {
    pub(crate) name: &'a str,
    /// `None` if the move ends the game.
    pub(crate) next: Option<NodeId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Graph {
    /// Where each node's edges begin.
    starts: Vec<usize>,
    /// The number of a name, and the next node.
    edges: Vec<(u32, NodeId)>,
    names: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Graph {
    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    /// `None` if the game is over at the start.
    pub(crate) fn root(&self) -> Option<NodeId> {
        (self.len() > 0).then_some(0)
    }

    pub(crate) fn edges(&self, node: NodeId) -> impl ExactSizeIterator<Item = Edge<'_>> {
        self.packed(node).iter().map(|edge| self.unpack(*edge))
    }

    fn packed(&self, node: NodeId) -> &[(u32, NodeId)] {
        let end = self.starts.get(node as usize + 1).copied().unwrap_or(self.edges.len());
        &self.edges[self.starts[node as usize]..end]
    }

    fn unpack(&self, (name, next): (u32, NodeId)) -> Edge<'_> {
        Edge { name: &self.names[name as usize], next: (next != END).then_some(next) }
    }

    /// The edge with this name, which is found at once if it is at the `likely` place.
    pub(crate) fn edge(&self, node: NodeId, name: &str, likely: usize) -> Option<Edge<'_>> {
        let expected = self.packed(node).get(likely).map(|edge| self.unpack(*edge));
        expected.into_iter().chain(self.edges(node)).find(|edge| edge.name == name)
    }

    /// Adds a node, which gets the edges that are added next.
    pub(crate) fn add_node(&mut self) -> NodeId {
        self.starts.push(self.edges.len());
        self.len() as NodeId - 1
    }

    pub(crate) fn add_edge(&mut self, name: &str, next: Option<NodeId>) {
        let number = self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.names.len() as u32);
            self.names.push(name.to_owned());
            self.names.len() as u32 - 1
        });
        self.edges.push((number, next.unwrap_or(END)));
    }

    /// Says where the edge at `place` among those of `node` leads.
    pub(crate) fn link(&mut self, node: NodeId, place: usize, next: NodeId) {
        self.edges[self.starts[node as usize] + place].1 = next;
    }
}
