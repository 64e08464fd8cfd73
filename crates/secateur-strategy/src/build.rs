//! Builds a strategy's graph depth first, choosing a move at each of its player's turns.

use std::hash::Hash;

use foldhash::HashMap;
use secateur::{Game, after_move, legal_moves};

use crate::choice::Thrift;
use crate::claim::Promise;
use crate::graph::{Graph, NodeId};
use crate::oracle::Oracle;
use crate::{Claim, ExportError};

/// If the game's hooks are wrong, the graph is complete only up to a line that shows it.
pub(crate) fn build<G: Game + Eq + Hash>(
    oracle: &mut Oracle<'_, '_, G>,
    claim: Claim,
    start: &G,
    name: &dyn Fn(&G, &G::Move) -> String,
) -> Result<Graph, ExportError> {
    // Moves that keep a margin can go round in circles. If they do, the solver is told of the path.
    let mut attempt = |minds_path| {
        let (graph, nodes, is_on_path, path) = Default::default();
        let mut builder = Builder { claim, minds_path, name, graph, nodes, is_on_path, path };
        builder.build(oracle, start).map(|built| (built, builder.graph))
    };
    match attempt(false)? {
        (Built::Cycle, _) => Ok(attempt(true)?.1),
        (_, graph) => Ok(graph),
    }
}

enum Built {
    Whole,
    Cycle,
    Refuted,
}

struct Builder<'a, G: Game> {
    claim: Claim,
    /// Whether the solver is told not to come back to the path.
    minds_path: bool,
    name: &'a dyn Fn(&G, &G::Move) -> String,
    graph: Graph,
    nodes: HashMap<G, NodeId>,
    is_on_path: Vec<bool>,
    path: Vec<Step<G>>,
}

struct Step<G: Game> {
    node: NodeId,
    position: G,
    waiting: std::iter::Enumerate<std::vec::IntoIter<G::Move>>,
}

impl<G: Game + Eq + Hash> Builder<'_, G> {
    fn build(&mut self, oracle: &mut Oracle<'_, '_, G>, start: &G) -> Result<Built, ExportError> {
        if start.outcome().is_none() {
            self.enter(oracle, start.clone())?;
        }
        while let Some(step) = self.path.last_mut() {
            let node = step.node;
            let Some((place, mv)) = step.waiting.next() else {
                self.is_on_path[node as usize] = false;
                self.path.pop();
                continue;
            };
            let child = after_move(&step.position, mv);
            match (child.outcome(), self.nodes.get(&child)) {
                (Some(outcome), _) if self.claim.is_kept_by(outcome) => {}
                (Some(_), _) => return Ok(Built::Refuted),
                (None, Some(&next)) => {
                    self.graph.link(node, place, next);
                    if self.claim.is_win() && self.is_on_path[next as usize] {
                        return Ok(Built::Cycle);
                    }
                }
                (None, None) => {
                    let next = self.enter(oracle, child)?;
                    self.graph.link(node, place, next);
                }
            }
        }
        Ok(Built::Whole)
    }

    fn enter(
        &mut self,
        oracle: &mut Oracle<'_, '_, G>,
        position: G,
    ) -> Result<NodeId, ExportError> {
        let positions = self.graph.len();
        oracle.admit(positions)?;
        // The positions take far more room than all the rest.
        self.nodes.try_reserve(1).map_err(|_| ExportError::Memory { positions })?;
        let moves = if position.to_move() == self.claim.player {
            self.choose(oracle, &position)?.into_iter().collect()
        } else {
            legal_moves(&position)
        };
        let node = self.graph.add_node();
        for mv in &moves {
            self.graph.add_edge(&(self.name)(&position, mv), None);
        }
        self.nodes.insert(position.clone(), node);
        self.is_on_path.push(true);
        self.path.push(Step { node, position, waiting: moves.into_iter().enumerate() });
        Ok(node)
    }

    fn choose(
        &self,
        oracle: &mut Oracle<'_, '_, G>,
        position: &G,
    ) -> Result<Option<G::Move>, ExportError> {
        // A win must not come back to the path, and the soonest win cannot take any way that wins.
        let is_usable = |node: &NodeId| match self.claim.result {
            Promise::Draw => true,
            Promise::Win | Promise::WinBy(_) => !self.is_on_path[*node as usize],
            Promise::WinWithin(_) => false,
        };
        let is_covered = |game: &G| self.nodes.get(game).is_some_and(is_usable);
        let thrift = Thrift { claim: self.claim, is_covered: &is_covered };
        if let Some(mv) = thrift.free_move(position) {
            return Ok(Some(mv));
        }
        let path = self.path.iter().map(|step| &step.position).chain([position]);
        let closed: Vec<&G> = if self.minds_path { path.collect() } else { Vec::new() };
        Ok(thrift.cheapest(position, oracle.best_moves(position, &closed)?))
    }
}
