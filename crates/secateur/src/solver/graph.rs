//! A graph of positions, for games that repeat.
//!
//! Depth-first search is poor at proving a draw among many cycles: the answers depend on the path,
//! so it cannot remember them. [Retrograde analysis](crate::retrograde) of a graph can, which a
//! [`Frontier`] builds. Positions not yet expanded count once as the best that they may be for each
//! player, so a part of the graph gives true bounds too.

use std::sync::atomic::AtomicI32;

use super::entry::{Entry, Signature, TableKey};
use super::frontier::Frontier;
use super::lookout::arrives_in_time;
use super::premises::Premises;
use crate::budget::{Budget, Meter};
use crate::game::{Bounds, Way};
use crate::repetition::{Identity, Likeness};
use crate::retrograde::{Cell, Link, Links, Register, Scale, Sweep, records};
use crate::table::Table;
use crate::{Game, Player, Score, legal_moves};

/// Positions and the moves between them. Only its analysis depends on the game's past.
pub(super) struct Graph {
    vertices: Register<Signature>,
    /// The game's bounds on each vertex, which stand for it until it is expanded.
    bounds: Vec<[i16; 2]>,
    /// The vertices are expanded in their order.
    links: Links,
    pub(super) likeness: Likeness,
    /// Whether it has merged mirror images, or believed a win that the game claims.
    pub(super) needs_no_past: bool,
    pub(super) has_hashed_keys: bool,
    edges: usize,
    analysis: Option<Analysis>,
}

struct Analysis {
    /// The vertices that were taken for draws, in order.
    closed: Vec<usize>,
    /// For each player, what the vertices are worth if all that is unknown turns out well.
    hoped: [Vec<AtomicI32>; 2],
}

impl Graph {
    /// A graph of one position, which goes on.
    pub(super) fn new<G: Game>(root: &G, premises: &Premises) -> (Self, Frontier<G>) {
        let mut graph = Self {
            vertices: Register::of(Vec::new()),
            bounds: Vec::new(),
            links: Links::default(),
            likeness: premises.likeness(),
            needs_no_past: false,
            has_hashed_keys: false,
            edges: 0,
            analysis: None,
        };
        let position = graph.identity(root);
        let vertex = graph.add(position, root.to_move(), Bounds::UNKNOWN);
        (graph, Frontier::new(vertex, root))
    }

    /// With the room that the analysis needs.
    pub(super) fn bytes(&self) -> usize {
        let each = size_of::<[i16; 2]>() + size_of::<[AtomicI32; 2]>();
        self.vertices.bytes() + self.bounds.len() * each + size_of_val(self.links.words())
    }

    pub(super) fn is_full(&self) -> bool {
        self.bounds.len() > Link::MOST / 2
    }

    /// Its vertices and its edges.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.bounds.len(), self.edges)
    }

    /// What the graph knows a position by.
    pub(super) fn identity<G: Game>(&mut self, game: &G) -> Option<Identity> {
        let key = game.key()?;
        let position = Identity::new(self.likeness, key, game.to_move());
        self.needs_no_past |= self.likeness == Likeness::Image && key.shared.is_some();
        self.has_hashed_keys |= !position.digest().exact;
        Some(position)
    }

    pub(super) fn find(&self, position: Option<Identity>) -> Option<usize> {
        self.vertices.find(Signature::of(position?))
    }

    /// Adds a position that is new.
    pub(super) fn add(
        &mut self,
        position: Option<Identity>,
        mover: Player,
        known: Bounds,
    ) -> usize {
        let nameless = || Signature::nameless(self.bounds.len(), mover);
        let (vertex, _) = self.vertices.add(position.map_or_else(nameless, Signature::of));
        self.bounds.push([known.lower.0 as i16, known.upper.0 as i16]);
        vertex
    }

    /// Gives `vertex` all its moves: the `links`, and the best of those that end the game.
    pub(super) fn expand(&mut self, vertex: usize, links: &[Link], end: Option<Score>) {
        while self.links.records() < vertex {
            self.links.close();
        }
        for &link in links {
            self.links.link(link);
        }
        end.inspect(|end| self.links.at_least(Scale::WIDE.worth(*end)));
        self.links.close();
        (self.edges, self.analysis) = (self.edges + links.len(), None);
    }

    /// What each move of `game` gets. There are none if the graph cannot tell.
    pub(super) fn judge_moves<G: Game>(
        &mut self,
        game: &mut G,
        premises: &Premises,
        budget: &Budget,
    ) -> Vec<(G::Move, Bounds)> {
        let is_valid = !(self.needs_no_past && premises.has_past());
        let vertex = self.find(Identity::by(self.likeness, game)).filter(|_| is_valid);
        if vertex.is_none_or(|vertex| vertex >= self.links.records()) {
            return Vec::new();
        }
        self.analyse(premises, budget);
        let (mover, legal) = (game.to_move(), legal_moves(game));
        let judge = |mv: G::Move| {
            let gets = |child: &mut G| Way::to(child, mover, 1).bounds_up(self.bounds_of(child));
            (mv.clone(), game.with_move(mv, gets))
        };
        legal.into_iter().map(judge).collect()
    }

    fn bounds_of<G: Game>(&self, game: &G) -> Bounds {
        if let Some(outcome) = game.outcome() {
            return Bounds::exactly(Score::of(outcome, game.to_move()));
        }
        let vertex = self.find(Identity::by(self.likeness, game));
        let Bounds { lower, upper } = vertex.map_or(Bounds::UNKNOWN, |vertex| self.proved(vertex));
        let in_time = |least: Score| match least {
            win if win > Score::DRAW && !arrives_in_time(win, game.plies_left()) => Score::DRAW,
            _ => least,
        };
        Bounds { lower: in_time(lower), upper: -in_time(-upper) }
    }

    fn proved(&self, vertex: usize) -> Bounds {
        let Some(Analysis { hoped, .. }) = &self.analysis else { return Bounds::UNKNOWN };
        let score = |lucky: Player| Scale::WIDE.score(hoped[lucky.index()][vertex].get());
        let mover = self.vertices.names()[vertex].turn();
        Bounds { lower: score(mover.opponent()), upper: score(mover) }
    }

    /// Puts what the last analysis proves in the table, where it outlives the graph.
    pub(super) fn remember(&self, table: &Table, on_shelf: usize) {
        for (vertex, signature) in self.vertices.names().iter().enumerate() {
            let bounds = self.proved(vertex);
            let tells = bounds.lower >= Score::DRAW || bounds.upper <= Score::DRAW;
            if let Some(key) = TableKey::signed(*signature).filter(|_| tells) {
                let key = key.shelved(on_shelf);
                table.grow_if_crowded(Entry::store(table, key, bounds, self.edges as u64).into());
            }
        }
    }

    /// Leaves no analysis if the budget runs out.
    fn analyse(&mut self, premises: &Premises, budget: &Budget) {
        let mut closed: Vec<_> =
            premises.closed.iter().filter_map(|at| self.find(Some(*at))).collect();
        closed.sort_unstable();
        self.analysis.take_if(|analysis| analysis.closed != closed);
        if self.analysis.is_some() {
            return;
        }
        let [first, second] =
            [Player::FIRST, Player::SECOND].map(|lucky| self.hopes(lucky, &closed));
        let is_certain = first.iter().zip(&second).all(|(one, other)| one.get() == other.get());
        if !self.settle(&first, &closed, budget) {
            return;
        }
        if is_certain {
            first.iter().zip(&second).for_each(|(one, other)| other.set(one.get()));
        } else if !self.settle(&second, &closed, budget) {
            return;
        }
        self.analysis = Some(Analysis { closed, hoped: [first, second] });
    }

    /// What the analysis starts from: a draw, but where a vertex is open and not expanded.
    fn hopes(&self, lucky: Player, closed: &[usize]) -> Vec<AtomicI32> {
        let hope = |(signature, [lower, upper]): (&Signature, &[i16; 2])| {
            let score = Score(if signature.turn() == lucky { *upper } else { *lower }.into());
            AtomicI32::new(Scale::WIDE.worth(score))
        };
        let cells: Vec<_> = self.vertices.names().iter().zip(&self.bounds).map(hope).collect();
        let all = (0..self.links.records()).rev().zip(records(self.links.words()));
        let expanded = all.filter(|(_, record)| !record.links.is_empty() || record.floor.is_some());
        expanded
            .map(|(vertex, _)| vertex)
            .chain(closed.iter().copied())
            .for_each(|at| cells[at].set(0));
        cells
    }

    /// Returns whether the budget lasted.
    fn settle(&self, cells: &[AtomicI32], closed: &[usize], budget: &Budget) -> bool {
        let (mut next, mut meter) = (Some(Sweep::first(Scale::WIDE)), Meter::new(budget));
        while let Some(sweep) = next {
            let records = (self.links.words(), self.links.records());
            let swept = sweep.over(records, cells, |at| closed.binary_search(&at).is_ok());
            if swept.is_err() || !meter.may_go_on() {
                return false;
            }
            next = sweep.next();
        }
        true
    }
}
