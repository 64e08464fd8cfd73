//! Builds a [`Graph`], breadth first.

use std::collections::VecDeque;

use super::graph::Graph;
use super::premises::Premises;
use crate::budget::{Budget, Meter};
use crate::cpu::Portable;
use crate::game::{Bounds, Ranked, Way};
use crate::quota::Allowance;
use crate::reference::Consultant;
use crate::retrograde::Link;
use crate::{Error, Game, Moves, Node, Probe, Score};

/// The positions of a graph that are still to be expanded, each with its vertex and its ply.
pub(super) struct Frontier<G> {
    waiting: VecDeque<(u32, u32, G)>,
    has_room: bool,
    allowance: Allowance,
}

/// What is known of positions without expanding them.
pub(super) struct Knowledge<'a, G> {
    pub(super) premises: &'a Premises,
    /// It knows of no past, and its entries hold for any count of plies left.
    pub(super) database: Option<Consultant<'a, G>>,
}

impl<G: Game> Frontier<G> {
    pub(super) fn new(vertex: usize, root: &G) -> Self {
        let waiting = VecDeque::from([(vertex as u32, 0, root.clone())]);
        Self { waiting, has_room: true, allowance: Allowance::default() }
    }

    /// Whether there is more to expand, and memory for it.
    pub(super) fn can_grow(&self) -> bool {
        !self.waiting.is_empty() && self.has_room
    }

    /// How many positions to enter for each of the `effort` nodes of a search. A graph whose frontier
    /// has become small will soon be whole, and then has the answer for sure.
    pub(super) fn share(&self, graph: &Graph, effort: u64) -> u64 {
        let (vertices, edges) = graph.size();
        match 3 * self.waiting.len() / vertices {
            0 => effort.saturating_mul(8),
            2.. if edges < 3 * vertices => effort / 8,
            _ => effort,
        }
    }

    /// Enters about this many positions, while all fits in `bytes`. Returns whether the budget lasted.
    pub(super) fn grow(
        &mut self,
        graph: &mut Graph,
        knowledge: &Knowledge<'_, G>,
        bytes: usize,
        nodes: u64,
        budget: &Budget,
    ) -> Result<bool, Error> {
        let (mut meter, mut listed, mut links) = (Meter::new(budget), Vec::new(), Vec::new());
        while meter.nodes < nodes && self.has_room {
            if meter.is_due() && !meter.may_go_on() {
                return Ok(false);
            }
            let Some((parent, ply, mut game)) = self.waiting.pop_front() else { break };
            let (mover, mut end) = (game.to_move(), None);
            game.moves(&mut Moves::onto(&mut listed));
            for Ranked { mv, .. } in listed.drain(..) {
                meter.nodes += 1;
                game.with_move(mv, |child| {
                    let way = Way::to(child, mover, 1);
                    match self.enter(graph, knowledge, child, ply + 1)? {
                        Entered::Vertex(vertex) => links.push(Link::new(vertex, way.turns)),
                        Entered::End(score) => end = end.max(Some(way.up(score))),
                    }
                    Ok::<_, Error>(())
                })?;
            }
            if links.is_empty() && end.is_none() {
                return Err(Error::NoMoves { ply: ply as usize });
            }
            graph.expand(parent as usize, &links, end);
            links.clear();
            let own_bytes = self.waiting.capacity() * size_of::<(u32, u32, G)>() * 2;
            let used = graph.bytes() + own_bytes;
            self.has_room = used < bytes && !graph.is_full() && self.allowance.covers(used);
        }
        Ok(true)
    }

    /// Adds a position to the graph, if it is new and the game goes on.
    fn enter(
        &mut self,
        graph: &mut Graph,
        Knowledge { premises, database }: &Knowledge<'_, G>,
        game: &G,
        ply: u32,
    ) -> Result<Entered, Error> {
        let probe = game.probe(&Node::exact::<Portable>(Score::DRAW));
        if let Some(outcome) = probe.over {
            game.properties().admit(outcome)?;
            if !game.drawn_by_rule() {
                return Ok(Entered::End(probe.lower));
            }
            // On another path to its parent, the rule's count may not have run out.
            return Ok(Entered::Vertex(graph.add(None, game.to_move(), Bounds::UNKNOWN)));
        }
        let position = graph.identity(game);
        if let Some(vertex) = graph.find(position) {
            return Ok(Entered::Vertex(vertex));
        }
        let entry = database.as_ref().and_then(|database| database.find(game));
        let probe =
            entry.into_iter().fold(probe, |probe, known| Probe::within(probe, known.bounds()));
        let bounds = Bounds::of(&premises.temper(probe));
        graph.needs_no_past |= bounds != bounds.despite_draws();
        let vertex = graph.add(position, game.to_move(), bounds);
        if bounds.score().is_none() {
            self.waiting.push_back((vertex as u32, ply, game.clone()));
        }
        Ok(Entered::Vertex(vertex))
    }
}

enum Entered {
    Vertex(usize),
    /// The game is over, with this score.
    End(Score),
}
