//! Builds a [`Graph`], breadth first.

use std::collections::VecDeque;

use super::graph::Graph;
use super::premises::Premises;
use crate::budget::{Budget, Meter};
use crate::cpu::Portable;
use crate::game::Bounds;
use crate::quota::Allowance;
use crate::{Error, Game, Node, Score, legal_moves};

/// The positions of a graph that are still to be expanded, each with its vertex and its ply.
pub(super) struct Frontier<G> {
    waiting: VecDeque<(u32, usize, G)>,
    has_room: bool,
    allowance: Allowance,
}

impl<G: Game> Frontier<G> {
    pub(super) fn new(vertex: u32, root: &G) -> Self {
        let waiting = VecDeque::from([(vertex, 0, root.clone())]);
        Self { waiting, has_room: true, allowance: Allowance::default() }
    }

    /// Whether there is more to expand, and memory for it.
    pub(super) fn can_grow(&self) -> bool {
        !self.waiting.is_empty() && self.has_room
    }

    /// Enters about this many positions, while all fits in `bytes`. Returns whether the budget lasted.
    pub(super) fn grow(
        &mut self,
        graph: &mut Graph,
        premises: &Premises,
        bytes: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<bool, Error> {
        let mut meter = Meter::new(budget);
        while meter.nodes < nodes && self.has_room {
            if meter.is_due() && !meter.may_go_on() {
                return Ok(false);
            }
            let Some((parent, ply, mut game)) = self.waiting.pop_front() else { break };
            let moves = legal_moves(&game);
            if moves.is_empty() {
                return Err(Error::NoMoves { ply });
            }
            for mv in moves {
                let child =
                    game.with_move(mv, |child| self.enter(graph, premises, child, ply + 1))?;
                graph.link(parent, child);
                meter.nodes += 1;
            }
            let own_bytes = self.waiting.capacity() * size_of::<(u32, usize, G)>() * 2;
            let used = graph.bytes() + own_bytes;
            self.has_room = used < bytes && self.allowance.covers(used);
        }
        Ok(true)
    }

    /// The vertex of a position, which is added if it is new.
    fn enter(
        &mut self,
        graph: &mut Graph,
        premises: &Premises,
        game: &G,
        ply: usize,
    ) -> Result<u32, Error> {
        let probe = premises.temper(game.probe(&Node::exact::<Portable>(Score::DRAW)));
        let bounds = Bounds::of(&probe);
        if let Some(outcome) = probe.over {
            game.properties().admit(outcome)?;
            // On another path to its parent, the rule's count may not have run out.
            let bounds = if game.drawn_by_rule() { Bounds::UNKNOWN } else { bounds };
            return Ok(graph.add(None, game.to_move(), bounds));
        }
        let position = graph.identity(game);
        if let Some(vertex) = graph.find(position) {
            return Ok(vertex);
        }
        graph.needs_no_past |= bounds != bounds.despite_draws();
        let vertex = graph.add(position, game.to_move(), bounds);
        if bounds.score().is_none() {
            self.waiting.push_back((vertex, ply, game.clone()));
        }
        Ok(vertex)
    }
}
