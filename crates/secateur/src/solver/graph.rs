//! Retrograde analysis, for games that repeat.
//!
//! Depth-first search is poor at proving a draw among many cycles: the answers depend on the path,
//! so it cannot remember them. This builds the graph of positions breadth first, and works back
//! from the ends. Whatever neither side can force is a draw. Positions not yet expanded count as
//! anything between their bounds, so a part of the graph gives true bounds too.

use std::collections::{BinaryHeap, VecDeque};

use foldhash::{HashMap, HashSet};

use super::bounds::{Bounds, check_margin};
use super::entry::Entry;
use super::repetition::{arrives_in_time, identity, key_with, table_key};
use crate::cpu::Portable;
use crate::table::Table;
use crate::{Error, Game, Node, Player, Score, legal_moves};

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

pub(super) struct Graph<'a, G> {
    /// The root is first. It is not in `indices` if coming back to it is a draw.
    vertices: Vec<Vertex>,
    indices: HashMap<u128, u32>,
    unexpanded: VecDeque<(u32, usize, G)>,
    drawn: &'a HashSet<u128>,
    edges: usize,
    bytes: usize,
}

/// A win that a player can force from a vertex, and the child through which it comes.
#[derive(Clone, Copy)]
struct Win {
    score: Score,
    via: u32,
}

/// For each vertex, what each player can force whatever the unexpanded positions are worth, and
/// what each could if they all turned out well.
pub(super) struct Analysis {
    sure: [Vec<Option<Win>>; 2],
    possible: [Vec<Option<Win>>; 2],
}

impl<'a, G: Game> Graph<'a, G> {
    /// A graph of at most `bytes`, from a root that goes on.
    pub(super) fn new(root: &G, drawn: &'a HashSet<u128>, bytes: usize) -> Self {
        let vertex = Vertex {
            to_move: root.to_move(),
            bounds: Bounds::UNKNOWN,
            moves: 0,
            parents: Vec::new(),
        };
        let indices = identity(root).filter(|root| !drawn.contains(root)).map(|root| (root, 0));
        let unexpanded = VecDeque::from([(0, 0, root.clone())]);
        Self {
            vertices: vec![vertex],
            indices: indices.into_iter().collect(),
            unexpanded,
            drawn,
            edges: 0,
            bytes,
        }
    }

    /// Whether there is more to expand, and memory for it.
    pub(super) fn can_grow(&self) -> bool {
        let used = self.vertices.len() * BYTES_PER_VERTEX
            + self.edges * BYTES_PER_EDGE
            + self.unexpanded.capacity() * size_of::<(u32, usize, G)>() * 2;
        !self.unexpanded.is_empty() && used < self.bytes
    }

    /// Whether most moves lead to known positions, as they do in a graph that will soon be whole.
    pub(super) fn is_closing(&self) -> bool {
        self.edges >= 3 * self.vertices.len()
    }

    /// Expands one more position, and returns how many it entered.
    pub(super) fn grow(&mut self) -> Result<u64, Error> {
        let Some((parent, ply, mut game)) = self.unexpanded.pop_front() else { return Ok(0) };
        let moves = legal_moves(&game);
        if moves.is_empty() {
            return Err(Error::NoMoves { ply });
        }
        let count = moves.len();
        for mv in moves {
            let child = game.with_move(mv, |child| self.vertex_of(child, ply + 1))?;
            self.vertices[child as usize].parents.push(parent);
        }
        self.vertices[parent as usize].moves = count as u32;
        self.edges += count;
        Ok(count as u64)
    }

    fn vertex_of(&mut self, game: &G, ply: usize) -> Result<u32, Error> {
        let probe = game.probe(&Node::exact::<Portable>(Score::DRAW));
        check_margin(game, &probe)?;
        let position = identity(game).filter(|_| probe.over.is_none());
        if let Some(&index) = position.and_then(|position| self.indices.get(&position)) {
            return Ok(index);
        }
        let index = self.vertices.len() as u32;
        let is_drawn = position.is_some_and(|position| self.drawn.contains(&position));
        let bounds = match (is_drawn, game.drawn_by_rule()) {
            (true, _) => Bounds::exactly(Score::DRAW),
            // On another path to its parent, the rule's count may not have run out.
            (_, true) => Bounds::UNKNOWN,
            _ => Bounds::of(&probe),
        };
        self.vertices.push(Vertex {
            to_move: game.to_move(),
            bounds,
            moves: 0,
            parents: Vec::new(),
        });
        self.indices.extend(position.map(|position| (position, index)));
        if probe.over.is_none() && bounds.score().is_none() {
            self.unexpanded.push_back((index, ply, game.clone()));
        }
        Ok(index)
    }

    pub(super) fn analyse(&self) -> Analysis {
        let players = [Player::FIRST, Player::SECOND];
        Analysis {
            sure: players.map(|player| self.wins(player, Score::min)),
            possible: players.map(|player| self.wins(player, Score::max)),
        }
    }

    /// The best win that `player` can force from each vertex, where an unexpanded one is worth
    /// the `pick` of its bounds. Wins are settled best first, so a vertex of the player's takes
    /// its first child to be settled, and one of the opponent's its last.
    fn wins(&self, player: Player, pick: fn(Score, Score) -> Score) -> Vec<Option<Win>> {
        let mut wins = vec![None; self.vertices.len()];
        let mut waiting_for = Vec::with_capacity(self.vertices.len());
        let mut settled = BinaryHeap::new();
        for (index, vertex) in (0..).zip(&self.vertices) {
            let Bounds { lower, upper } = vertex.bounds;
            let is_own = vertex.to_move == player;
            let score = if is_own { pick(lower, upper) } else { pick(-lower, -upper) };
            if vertex.moves == 0 && score > Score::DRAW {
                settled.push((score, index, index));
            }
            waiting_for.push(if is_own { 1 } else { i64::from(vertex.moves) });
        }
        while let Some((score, index, via)) = settled.pop() {
            wins[index as usize] = Some(Win { score, via });
            for &parent in &self.vertices[index as usize].parents {
                waiting_for[parent as usize] -= 1;
                if waiting_for[parent as usize] == 0 {
                    settled.push((score.earlier(1), parent, index));
                }
            }
        }
        wins
    }

    /// What the analysis proves for the root.
    pub(super) fn bounds(analysis: &Analysis, root: &G) -> Bounds {
        let secured = |player| match analysis.secured(0, player) {
            win if win > Score::DRAW && !arrives_in_time(win, root.plies_left()) => Score::DRAW,
            score => score,
        };
        Bounds { lower: secured(root.to_move()), upper: -secured(root.to_move().opponent()) }
    }

    /// Puts what the analysis proves in the table, so that the positions nearby need no graph of
    /// their own.
    pub(super) fn remember(&self, analysis: &Analysis, table: &Table) {
        // Moves that keep a margin can go round in circles, so such a win needs the graph's line.
        let secured = |index, player| match analysis.secured(index, player) {
            score if score.counts_plies() => score,
            margin => margin.min(Score::DRAW),
        };
        // In the order of the vertices, since that of the map differs from run to run.
        let mut known: Vec<_> = self.indices.iter().map(|(&at, &index)| (index, at)).collect();
        known.sort_unstable();
        for (index, position) in known {
            let mover = self.vertices[index as usize].to_move;
            let (lower, upper) = (secured(index, mover), -secured(index, mover.opponent()));
            if lower >= Score::DRAW || upper <= Score::DRAW {
                let key = table_key(key_with(position), mover, self.drawn);
                let is_new = Entry::store(table, key, Bounds { lower, upper }, self.edges as u64);
                table.grow_if_crowded(is_new.into());
            }
        }
    }

    /// A line from the root in which each side keeps what it has secured, as far as the graph
    /// shows one: to the end of the game, a repetition, or a position that is not expanded.
    pub(super) fn line(&self, analysis: &Analysis, root: &G) -> Vec<G::Move> {
        let (mut game, mut index, mut line) = (root.clone(), 0, Vec::new());
        let mut visited = HashSet::default();
        while self.vertices[index as usize].moves > 0 && visited.insert(index) {
            let Some((mv, child)) = self.best_step(analysis, &mut game, index) else { break };
            game.play(mv.clone());
            line.push(mv);
            let Some(child) = child else { break };
            index = child;
        }
        line
    }

    /// The best move, and the vertex that it leads to unless it ends the game.
    fn best_step(
        &self,
        analysis: &Analysis,
        game: &mut G,
        index: u32,
    ) -> Option<(G::Move, Option<u32>)> {
        let mover = game.to_move();
        // Among wins by one margin, only the one that was settled first is sure to make progress.
        let via = analysis.sure[mover.index()][index as usize].map(|win| win.via);
        let judged = legal_moves(game).into_iter().rev().filter_map(|mv| {
            let (merit, child) = game.with_move(mv.clone(), |child| {
                if let Some(outcome) = child.outcome() {
                    return Some(((Score::of(outcome, mover), true), None));
                }
                let child = *self.indices.get(&identity(child)?)?;
                Some(((analysis.secured(child, mover), Some(child) == via), Some(child)))
            })?;
            Some((merit, mv, child))
        });
        judged.max_by_key(|(merit, ..)| *merit).map(|(_, mv, child)| (mv, child))
    }
}

impl Analysis {
    /// The least that `player` gets from a vertex.
    fn secured(&self, index: u32, player: Player) -> Score {
        let own = self.sure[player.index()][index as usize].map(|win| win.score);
        let threat = self.possible[player.opponent().index()][index as usize].map(|win| -win.score);
        own.or(threat).unwrap_or(Score::DRAW)
    }
}
