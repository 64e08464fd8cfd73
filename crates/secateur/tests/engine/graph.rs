//! Games given as a graph of positions, and plain minimax over them.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Score, Value};

pub const FIRST: Player = Player::FIRST;
pub const SECOND: Player = Player::SECOND;

#[derive(Clone, Default)]
pub struct Vertex {
    pub player: Player,
    pub outcome: Option<Outcome>,
    pub evaluation: i32,
    pub children: Vec<usize>,
    /// The moves that lead here are noisy.
    pub noisy: bool,
    pub threatened: bool,
    /// The true score and a best move, which `probe` reveals in part.
    pub known: Option<(Score, Edge)>,
}

pub fn open(player: Player, evaluation: i32, children: &[usize]) -> Vertex {
    Vertex { player, evaluation, children: children.to_vec(), ..Vertex::default() }
}

pub fn over(outcome: Outcome) -> Vertex {
    Vertex { outcome: Some(outcome), ..Vertex::default() }
}

/// A move, which is legal in one position only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone)]
pub struct Graph {
    pub vertices: Arc<Vec<Vertex>>,
    pub at: usize,
    /// The bits of `at` that the key keeps, if there is a key.
    pub key_mask: Option<usize>,
    pub properties: Properties,
    pub plies_left: Option<u32>,
    /// Called with every move played.
    pub on_play: Option<Arc<dyn Fn() + Send + Sync>>,
    pub has_failed: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Graph {
    pub fn new(vertices: impl Into<Vec<Vertex>>) -> Self {
        Self {
            vertices: Arc::new(vertices.into()),
            at: 0,
            key_mask: Some(usize::MAX),
            properties: Properties::new(),
            plies_left: None,
            on_play: None,
            has_failed: None,
        }
    }

    /// Has transpositions across plies, extra turns, only moves and many ties. Odd seeds end by
    /// margins.
    pub fn random(seed: u64, size: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let vertex = |at: usize| {
            let player = if rng.bool() { FIRST } else { SECOND };
            if at + 8 >= size || (at > 8 && rng.u32(..12) == 0) {
                let outcome = match rng.i32(-3..=3) {
                    0 => Outcome::DRAW,
                    lead if seed % 2 == 1 => Outcome::margin(FIRST, lead),
                    lead => Outcome::win(if lead > 0 { FIRST } else { SECOND }),
                };
                return Vertex { player, ..over(outcome) };
            }
            let mut children: Vec<usize> = (at + 1..=at + 8).collect();
            rng.shuffle(&mut children);
            let moves = if at == 0 { 4 } else { rng.usize(1..=4) };
            Vertex {
                noisy: rng.u32(..5) == 0,
                threatened: rng.u32(..10) == 0,
                ..open(player, rng.i32(-6..=6), &children[..moves])
            }
        };
        Self::new((0..size).map(vertex).collect::<Vec<_>>())
    }

    /// A random graph in which some moves lead back.
    pub fn cyclic(seed: u64, size: usize) -> Self {
        let mut rng = Rng::with_seed(!seed);
        Self::random(seed, size).edited(|at, vertex| {
            if at > 0 && vertex.outcome.is_none() && rng.bool() {
                vertex.children.push(rng.usize(..at));
                rng.shuffle(&mut vertex.children);
            }
        })
    }

    /// The same game, with a `probe` that knows the score of every third position.
    pub fn with_knowledge(self) -> Self {
        self.clone().edited(|at, vertex| {
            if at % 3 == 2 {
                let game = self.from(at);
                let best = game.edges().max_by_key(|mv| game.truth_after(*mv));
                vertex.known = best.map(|mv| (game.truth().score().unwrap_or(Score::DRAW), mv));
            }
        })
    }

    pub fn edited(mut self, mut edit: impl FnMut(usize, &mut Vertex)) -> Self {
        for (at, vertex) in Arc::make_mut(&mut self.vertices).iter_mut().enumerate() {
            edit(at, vertex);
        }
        self
    }

    pub fn from(&self, at: usize) -> Self {
        Self { at, ..self.clone() }
    }

    pub fn open_positions(&self) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let game = self.clone();
        (0..game.vertices.len())
            .map(move |at| game.from(at))
            .filter(|game| game.outcome().is_none())
    }

    fn vertex(&self) -> &Vertex {
        &self.vertices[self.at]
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.vertex().children.iter().map(|&to| Edge { from: self.at, to })
    }

    /// The value of each move by plain minimax. A position is drawn when it comes for the `nth`
    /// time, counting `history`.
    pub fn move_values(&self, depth: u32, history: &[usize], nth: usize) -> Vec<(Edge, Value)> {
        let mut path = [history, &[self.at]].concat();
        let mut value = |to| self.minimax(to, depth - 1, 1, &mut path, nth);
        self.edges().map(|edge| (edge, value(edge.to))).collect()
    }

    /// The value by plain minimax to `depth`.
    pub fn value(&self, depth: u32) -> Value {
        best(&self.move_values(depth, &[], 2))
    }

    /// For the side to move in `self`.
    fn minimax(&self, at: usize, depth: u32, ply: u32, path: &mut Vec<usize>, nth: usize) -> Value {
        let vertex = &self.vertices[at];
        let ours = vertex.player == self.to_move();
        if let Some(outcome) = vertex.outcome {
            return Value::decided(Score::of(outcome, self.to_move()), ply);
        }
        if path.iter().filter(|earlier| **earlier == at).count() + 1 >= nth {
            return Value::estimated(0);
        }
        if depth == 0 {
            let value = Value::estimated(vertex.evaluation);
            return if ours { value } else { -value };
        }
        path.push(at);
        let values =
            vertex.children.iter().map(|to| self.minimax(*to, depth - 1, ply + 1, path, nth));
        let value = if ours { values.max() } else { values.min() };
        path.pop();
        value.unwrap()
    }

    /// The value of the whole game, which must have no cycle.
    pub fn truth(&self) -> Value {
        self.truth_at(self.at, 0, &mut HashMap::new())
    }

    pub fn truth_after(&self, mv: Edge) -> Value {
        self.truth_at(mv.to, 1, &mut HashMap::new())
    }

    fn truth_at(&self, at: usize, ply: u32, known: &mut HashMap<(usize, u32), Value>) -> Value {
        let vertex = &self.vertices[at];
        if let Some(outcome) = vertex.outcome {
            return Value::decided(Score::of(outcome, self.to_move()), ply);
        }
        if let Some(value) = known.get(&(at, ply)) {
            return *value;
        }
        let values = vertex.children.iter().map(|to| self.truth_at(*to, ply + 1, known));
        let value = if vertex.player == self.to_move() { values.max() } else { values.min() };
        *known.entry((at, ply)).or_insert(value.unwrap())
    }
}

pub fn best(values: &[(Edge, Value)]) -> Value {
    values.iter().map(|(_, value)| *value).max().unwrap()
}

impl Game for Graph {
    type Move = Edge;

    fn to_move(&self) -> Player {
        self.vertex().player
    }

    fn moves(&self, out: &mut Moves<'_, Edge>) {
        assert!(self.outcome().is_none(), "asked for moves after the end");
        out.extend(self.edges());
    }

    fn play(&mut self, mv: Edge) {
        assert!(self.outcome().is_none() && self.edges().any(|legal| legal == mv), "illegal move");
        self.on_play.iter().for_each(|on_play| on_play());
        self.at = mv.to;
        self.plies_left = self.plies_left.map(|left| left - 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.vertex().outcome.or((self.plies_left == Some(0)).then_some(Outcome::DRAW))
    }

    fn evaluate(&self) -> i32 {
        self.vertex().evaluation
    }

    fn key(&self) -> Option<Key> {
        self.key_mask.map(|mask| Key::exact((self.at & mask) as u128))
    }

    fn probe(&self, _: &Node) -> Probe<Edge> {
        match (self.outcome(), self.vertex().known, self.at / 3 % 4) {
            (Some(outcome), ..) => Probe::over(outcome, self.to_move()),
            (None, None, _) => Probe::open(),
            (None, Some((score, _)), 0) => Probe::open().at_least(score),
            (None, Some((score, _)), 1) => Probe::open().at_most(score),
            (None, Some((score, _)), 2) => Probe::open().exactly(score),
            (None, Some((_, best)), _) => Probe::open().forced(best),
        }
    }

    fn noisy_moves(&self, out: &mut Moves<'_, Edge>) {
        for mv in self.edges().filter(|mv| self.vertices[mv.to].noisy) {
            out.push_ranked(mv, if mv.to % 7 == 6 { -1 } else { 0 });
        }
    }

    fn threatened(&self) -> bool {
        self.vertex().threatened
    }

    /// Any other position will do: nothing that is proved may rest on it.
    fn families(&self) -> impl IntoIterator<Item = u64> {
        [self.at as u64 % 3]
    }

    fn null_move(&self) -> Option<Self> {
        (self.at + 1 < self.vertices.len()).then(|| self.from(self.at + 1))
    }

    /// Half of the games have none.
    fn move_index(&self, mv: &Edge) -> Option<usize> {
        (self.vertices[0].evaluation % 2 == 0).then(|| mv.to.abs_diff(mv.from))
    }

    fn properties(&self) -> Properties {
        self.properties
    }

    fn plies_left(&self) -> Option<u32> {
        self.plies_left
    }

    fn failure(&self) -> Option<Box<dyn std::error::Error + Send + Sync>> {
        self.has_failed.as_ref().is_some_and(|has_failed| has_failed()).then(|| "broken".into())
    }
}
