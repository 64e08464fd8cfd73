//! The verifier: plays every line of a strategy to its end.
//!
//! To trust a proof, read this file and `Claim::is_kept_by`. Of the game it uses the four rule
//! methods and `==`, and no search, table or hook. The strategy is not trusted, and neither are
//! the names of moves: they only choose which node to go to, and a node is held to one position.

use secateur::{Game, legal_moves};

use crate::flaw::{Fault, Flaw};
use crate::graph::{Edge, NodeId};
use crate::{Claim, Strategy};

/// What [`Strategy::verify`] has proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    claim: Claim,
    positions: usize,
    longest: Option<u32>,
}

impl Proof {
    /// The claim, which is true.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// How many positions were checked.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The most plies that the game can last. `None` if it can go on for ever, which is a draw.
    pub fn longest_line(&self) -> Option<u32> {
        self.longest
    }
}

impl Strategy {
    /// Checks the claim from `start`, in time linear in the strategy's size. `name` must name the
    /// moves as it did for the [export](crate::Export::run). Equal positions must have the same
    /// future.
    ///
    /// # Errors
    ///
    /// If some line of play breaks the claim, leaves the strategy or, for a win, never ends.
    pub fn verify<G: Game + Eq>(
        &self,
        start: &G,
        name: impl Fn(&G, &G::Move) -> String,
    ) -> Result<Proof, Flaw> {
        if !start.is_duel() {
            return Err(Flaw::new(self.claim, Vec::new(), Fault::NoDuel));
        }
        let seen = (0..self.graph.len()).map(|_| None).collect();
        let mut walk = Walk { strategy: self, name, seen, path: Vec::new(), endless: false };
        let line =
            |walk: &Walk<'_, G, _>| walk.path.iter().map(|step| step.played.into()).collect();
        let longest = walk.run(start).map_err(|fault| Flaw::new(self.claim, line(&walk), fault))?;
        if self.claim.plies().is_some_and(|promised| longest > promised) {
            return Err(Flaw::new(self.claim, walk.longest_line(), Fault::TooSlow));
        }
        let positions = walk.seen.iter().flatten().count();
        Ok(Proof { claim: self.claim, positions, longest: (!walk.endless).then_some(longest) })
    }
}

/// A depth-first walk that enters each node once.
struct Walk<'a, G: Game, N> {
    strategy: &'a Strategy,
    name: N,
    /// Boxed, so that a node which is never reached costs little.
    seen: Vec<Option<Box<Seen<G>>>>,
    path: Vec<Step<'a, G>>,
    endless: bool,
}

struct Seen<G> {
    position: G,
    /// The plies of its longest line; `None` while it is on the path.
    height: Option<u32>,
}

struct Step<'a, G: Game> {
    node: NodeId,
    position: G,
    /// The moves still to play, each with its edge.
    waiting: std::vec::IntoIter<(G::Move, Edge<'a>)>,
    played: &'a str,
    height: u32,
}

impl<'a, G: Game + Eq, N: Fn(&G, &G::Move) -> String> Walk<'a, G, N> {
    /// Returns the plies of the longest line.
    fn run(&mut self, start: &G) -> Result<u32, Fault> {
        let mut height = self.arrive(start.clone(), self.strategy.graph.root())?;
        while let Some(step) = self.path.last_mut() {
            step.height = step.height.max(height.map_or(0, |below| below + 1));
            if let Some((mv, Edge { name, next })) = step.waiting.next() {
                let mut position = step.position.clone();
                position.play(mv);
                step.played = name;
                height = self.arrive(position, next)?;
            } else {
                height = Some(step.height);
                self.seen[step.node as usize].iter_mut().for_each(|seen| seen.height = height);
                self.path.pop();
            }
        }
        Ok(height.unwrap_or(0))
    }

    /// Comes to a position. Returns its height, unless it is on the path or is put there now.
    fn arrive(&mut self, position: G, node: Option<NodeId>) -> Result<Option<u32>, Fault> {
        let claim = self.strategy.claim;
        if let Some(outcome) = position.outcome() {
            return if claim.is_kept_by(outcome) { Ok(Some(0)) } else { Err(Fault::Ends(outcome)) };
        }
        let node = node.ok_or(Fault::GoesOn)?;
        match self.seen[node as usize].as_deref() {
            Some(seen) if seen.position != position => Err(Fault::OtherPosition(node)),
            Some(Seen { height: None, .. }) if claim.is_win() => Err(Fault::Cycle),
            Some(Seen { height, .. }) => {
                self.endless |= height.is_none();
                Ok(*height)
            }
            None => {
                let waiting = self.moves_to_play(&position, node)?.into_iter();
                let seen = Seen { position: position.clone(), height: None };
                self.seen[node as usize] = Some(Box::new(seen));
                self.path.push(Step { node, position, waiting, played: "", height: 0 });
                Ok(None)
            }
        }
    }

    /// The strategy's one move at its own turn, and every legal move at the opponent's.
    fn moves_to_play(&self, position: &G, node: NodeId) -> Result<Vec<(G::Move, Edge<'a>)>, Fault> {
        let (graph, is_own) =
            (&self.strategy.graph, position.to_move() == self.strategy.claim.player);
        if is_own && graph.edges(node).len() != 1 {
            return Err(Fault::NotOneMove(graph.edges(node).len()));
        }
        let mut moves = Vec::new();
        for (place, mv) in legal_moves(position).into_iter().enumerate() {
            let name = (self.name)(position, &mv);
            match graph.edge(node, &name, place) {
                Some(edge) => moves.push((mv, edge)),
                None if is_own => {}
                None => return Err(Fault::MissingReply(name)),
            }
        }
        match graph.edges(node).next() {
            _ if !moves.is_empty() => Ok(moves),
            Some(edge) if is_own => Err(Fault::Illegal(edge.name.into())),
            _ => Err(Fault::NoMoves),
        }
    }

    /// For a walk that has ended without a cycle.
    fn longest_line(&self) -> Vec<String> {
        let graph = &self.strategy.graph;
        let height = |node: Option<NodeId>| self.seen[node? as usize].as_ref()?.height;
        let deepest = |node: Option<NodeId>| {
            let below = height(node)? - 1;
            graph.edges(node?).find(|edge| height(edge.next).unwrap_or(0) == below)
        };
        let edges = std::iter::successors(deepest(graph.root()), |edge| deepest(edge.next));
        edges.map(|edge| edge.name.into()).collect()
    }
}
