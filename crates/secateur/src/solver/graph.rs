//! Retrograde analysis, for games that repeat.
//!
//! Depth-first search is poor at proving a draw among many cycles: the answers depend on the path,
//! so it cannot remember them. This works back from the ends of a graph of positions, which a
//! [`Frontier`] builds. Whatever neither side can force is a draw. Positions not yet expanded count
//! as anything between their bounds, so a part of the graph gives true bounds too.

use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::entry::{Entry, TableKey};
use super::frontier::Frontier;
use super::lookout::arrives_in_time;
use super::premises::Premises;
use crate::game::{Bounds, Way};
use crate::repetition::{Identity, Likeness};
use crate::table::Table;
use crate::{Game, Player, Score, legal_moves};

/// With the slack of growing collections, and the room that the analysis needs.
const BYTES_PER_VERTEX: usize = 200;
const BYTES_PER_EDGE: usize = 16;

struct Vertex {
    to_move: Player,
    /// What the game knows, which stands for the vertex until it is expanded.
    bounds: Bounds,
    /// How many moves it has; none until it is expanded.
    moves: u32,
    parents: Vec<u32>,
}

/// Positions and the moves between them. Only its analysis depends on the game's past.
pub(super) struct Graph {
    vertices: Vec<Vertex>,
    indices: HashMap<Identity, u32>,
    pub(super) likeness: Likeness,
    /// Whether it has merged mirror images, or believed a win that the game claims.
    pub(super) needs_no_past: bool,
    pub(super) has_hashed_keys: bool,
    edges: usize,
    analysis: Option<Analysis>,
}

/// For each player and vertex, the win that the player can force whatever the unexpanded positions
/// are worth, and the one if they all turn out well. A draw stands for none.
struct Analysis {
    /// The vertices that were taken for draws, in order.
    closed: Vec<u32>,
    sure: [Vec<Score>; 2],
    possible: [Vec<Score>; 2],
}

impl Graph {
    /// A graph of one position, which goes on.
    pub(super) fn new<G: Game>(root: &G, premises: &Premises) -> (Self, Frontier<G>) {
        let mut graph = Self {
            vertices: Vec::new(),
            indices: HashMap::default(),
            likeness: premises.likeness(),
            needs_no_past: false,
            has_hashed_keys: false,
            edges: 0,
            analysis: None,
        };
        let position = graph.identity(root);
        let index = graph.add(position, root.to_move(), Bounds::UNKNOWN);
        (graph, Frontier::new(index, root))
    }

    pub(super) fn bytes(&self) -> usize {
        self.vertices.len() * BYTES_PER_VERTEX + self.edges * BYTES_PER_EDGE
    }

    /// Whether most moves lead to known positions, as they do in a graph that will soon be whole.
    pub(super) fn is_closing(&self) -> bool {
        self.edges >= 3 * self.vertices.len()
    }

    /// What the graph knows a position by.
    pub(super) fn identity<G: Game>(&mut self, game: &G) -> Option<Identity> {
        let key = game.key()?;
        let position = Identity::new(self.likeness, key, game.to_move());
        self.needs_no_past |= self.likeness == Likeness::Image && key.shared.is_some();
        self.has_hashed_keys |= !position.digest().exact;
        Some(position)
    }

    pub(super) fn find(&self, position: Option<Identity>) -> Option<u32> {
        self.indices.get(&position?).copied()
    }

    pub(super) fn add(
        &mut self,
        position: Option<Identity>,
        to_move: Player,
        bounds: Bounds,
    ) -> u32 {
        let index = self.vertices.len() as u32;
        self.vertices.push(Vertex { to_move, bounds, moves: 0, parents: Vec::new() });
        self.indices.extend(position.map(|position| (position, index)));
        index
    }

    /// Adds one of the moves of `parent`, which must get them all before the graph is read.
    pub(super) fn link(&mut self, parent: u32, child: u32) {
        self.vertices[child as usize].parents.push(parent);
        self.vertices[parent as usize].moves += 1;
        (self.edges, self.analysis) = (self.edges + 1, None);
    }

    /// What each move of `game` gets. There are none if the graph cannot tell.
    pub(super) fn judge_moves<G: Game>(
        &mut self,
        game: &mut G,
        premises: &Premises,
    ) -> Vec<(G::Move, Bounds)> {
        let is_valid = !(self.needs_no_past && premises.has_past());
        let index = self.find(Identity::by(self.likeness, game)).filter(|_| is_valid);
        if index.is_none_or(|index| self.vertices[index as usize].moves == 0) {
            return Vec::new();
        }
        self.analyse(premises);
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
        let index = self.find(Identity::by(self.likeness, game));
        let Bounds { lower, upper } = index.map_or(Bounds::UNKNOWN, |index| self.bounds(index));
        let in_time = |least: Score| match least {
            win if win > Score::DRAW && !arrives_in_time(win, game.plies_left()) => Score::DRAW,
            _ => least,
        };
        Bounds { lower: in_time(lower), upper: -in_time(-upper) }
    }

    fn bounds(&self, index: u32) -> Bounds {
        let Some(Analysis { sure, possible, .. }) = &self.analysis else { return Bounds::UNKNOWN };
        let secured = |player: Player| match sure[player.index()][index as usize] {
            Score::DRAW => -possible[player.opponent().index()][index as usize],
            win => win,
        };
        let mover = self.vertices[index as usize].to_move;
        Bounds { lower: secured(mover), upper: -secured(mover.opponent()) }
    }

    /// Puts what the analysis proves in the table, where it outlives the graph.
    pub(super) fn remember(&mut self, premises: &Premises, table: &Table, on_shelf: usize) {
        self.analyse(premises);
        // In the order of the vertices, since that of the map differs from run to run.
        let mut known: Vec<_> = self.indices.iter().map(|(&at, &index)| (index, at)).collect();
        known.sort_unstable_by_key(|(index, _)| *index);
        for (index, position) in known {
            let bounds = self.bounds(index);
            if bounds.lower >= Score::DRAW || bounds.upper <= Score::DRAW {
                let key = TableKey::apart(position).shelved(on_shelf);
                table.grow_if_crowded(Entry::store(table, key, bounds, self.edges as u64).into());
            }
        }
    }

    fn analyse(&mut self, premises: &Premises) {
        let mut closed: Vec<_> =
            premises.closed.iter().filter_map(|at| self.find(Some(*at))).collect();
        closed.sort_unstable();
        self.analysis.take_if(|analysis| analysis.closed != closed);
        if self.analysis.is_none() {
            let players = [Player::FIRST, Player::SECOND];
            let sure = players.map(|player| self.wins(player, Score::min, &closed));
            let possible = players.map(|player| self.wins(player, Score::max, &closed));
            self.analysis = Some(Analysis { closed, sure, possible });
        }
    }

    /// The best win that `player` can force from each vertex, where an unexpanded one is worth
    /// the `pick` of its bounds. Wins are settled best first, so a vertex of the player's takes
    /// its first child to be settled, and one of the opponent's its last.
    fn wins(&self, player: Player, pick: fn(Score, Score) -> Score, closed: &[u32]) -> Vec<Score> {
        let mut wins = vec![Score::DRAW; self.vertices.len()];
        let mut waiting_for = Vec::with_capacity(self.vertices.len());
        let mut settled = BinaryHeap::new();
        for (index, vertex) in (0..).zip(&self.vertices) {
            let Bounds { lower, upper } = vertex.bounds;
            let (is_own, is_open) =
                (vertex.to_move == player, closed.binary_search(&index).is_err());
            let score = if is_own { pick(lower, upper) } else { pick(-lower, -upper) };
            if is_open && vertex.moves == 0 && score > Score::DRAW {
                settled.push((score, index));
            }
            waiting_for.push(i64::from(is_open) * if is_own { 1 } else { i64::from(vertex.moves) });
        }
        while let Some((score, index)) = settled.pop() {
            wins[index as usize] = score;
            for &parent in &self.vertices[index as usize].parents {
                waiting_for[parent as usize] -= 1;
                if waiting_for[parent as usize] == 0 {
                    settled.push((score.earlier(1), parent));
                }
            }
        }
        wins
    }
}
