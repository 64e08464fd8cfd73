//! Seeded random games with transpositions, extra turns, passes, many ties and, on request,
//! cycles; and plain minimax on them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Score, Stop};

pub struct Room {
    pub to_move: Player,
    pub outcome: Option<Outcome>,
    pub doors: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Endings {
    Wins,
    Margins,
    DeclaredMargins,
    Mixed,
    /// The largest margins, which lie next to the farthest wins.
    Extreme,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keys {
    None,
    Exact,
    Wide,
    Hashed,
    /// Only this many bits, so that positions collide.
    Weak(u32),
}

/// A position: a room of a maze in which a move goes through a door.
#[derive(Clone)]
pub struct Maze {
    pub rooms: Arc<Vec<Room>>,
    pub at: usize,
    pub keys: Keys,
    pub properties: Properties,
    /// Each room's true score, if the game is to use the knowledge hooks.
    knowledge: Option<Arc<Vec<Score>>>,
    /// How often moves were listed, if they are to come in another order each time.
    listings: Option<Arc<AtomicUsize>>,
    /// How many more moves are played, on all threads together, before this is stopped.
    fuse: Option<Arc<(AtomicUsize, Stop)>>,
}

impl Maze {
    pub fn of(rooms: Vec<Room>) -> Self {
        Self {
            rooms: Arc::new(rooms),
            at: 0,
            keys: Keys::Exact,
            properties: Properties::new(),
            knowledge: None,
            listings: None,
            fuse: None,
        }
    }

    /// Doors lead up to `reach` rooms on or, with `cycles`, sometimes anywhere.
    pub fn random(seed: u64, size: usize, reach: usize, endings: Endings, cycles: bool) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let room = |index: usize| {
            let mut player = || if rng.bool() { Player::FIRST } else { Player::SECOND };
            let (to_move, winner) = (player(), player());
            let is_end = index + 1 == size || (index > 0 && rng.usize(..size) < 1 + index / 2);
            let outcome = is_end.then(|| match (endings, rng.i32(0..4)) {
                (_, 0) => Outcome::DRAW,
                (Endings::Wins, _) | (Endings::Mixed, 1) => Outcome::win(winner),
                (Endings::Extreme, less) => Outcome::margin(winner, 20_000 - less / 3),
                (_, margin) => Outcome::margin(winner, margin * margin),
            });
            let count = if is_end { 0 } else { rng.usize(1..=4) };
            let mut door = || match rng.u8(..4) {
                0 if cycles => rng.usize(..size),
                _ => rng.usize(index + 1..size.min(index + 1 + reach)),
            };
            Room { to_move, outcome, doors: (0..count).map(|_| door()).collect() }
        };
        let mut maze = Self::of((0..size).map(room).collect());
        if endings == Endings::DeclaredMargins {
            maze.properties = maze.properties.margins_up_to(9);
        }
        maze
    }

    pub fn well_ordered(self) -> Self {
        Self { properties: self.properties.well_ordered(), ..self }
    }

    pub fn with_keys(self, keys: Keys) -> Self {
        Self { keys, ..self }
    }

    /// Offers true bounds, forced moves, ranks and shortened move lists, here and there.
    pub fn with_knowledge(self) -> Self {
        Self { knowledge: Some(Arc::new(self.scores())), ..self }
    }

    /// Lists its moves as a game does that keeps them in a hash set.
    pub fn shuffled(self) -> Self {
        Self { listings: Some(Arc::default()), ..self }
    }

    pub fn stopping_after(&self, moves: usize, stop: &Stop) -> Self {
        Self { fuse: Some(Arc::new((moves.into(), stop.clone()))), ..self.clone() }
    }

    pub fn at(&self, at: usize) -> Self {
        Self { at, ..self.clone() }
    }

    pub fn after(&self, door: usize) -> Self {
        self.at(self.room().doors[door])
    }

    pub fn room(&self) -> &Room {
        &self.rooms[self.at]
    }

    /// Every room's score by unpruned minimax, in a maze without cycles.
    pub fn scores(&self) -> Vec<Score> {
        let mut scores = vec![Score::DRAW; self.rooms.len()];
        for at in (0..self.rooms.len()).rev() {
            let here = self.at(at);
            let doors = (0..here.room().doors.len())
                .map(|door| here.through(door, scores[here.after(door).at]));
            scores[at] =
                doors.max().unwrap_or_else(|| Score::of(here.outcome().unwrap(), here.to_move()));
        }
        scores
    }

    /// What a move gets, by unpruned minimax in which any room of `path` is a draw.
    pub fn move_score_avoiding(&self, door: usize, path: u64) -> Score {
        self.move_score_with(door, path | 1 << self.at, &mut HashMap::new())
    }

    fn move_score_with(
        &self,
        door: usize,
        path: u64,
        known: &mut HashMap<(usize, u64), Score>,
    ) -> Score {
        let next = self.after(door);
        let score = if let Some(outcome) = next.outcome() {
            Score::of(outcome, next.to_move())
        } else if path >> next.at & 1 == 1 {
            Score::DRAW
        } else if let Some(&score) = known.get(&(next.at, path)) {
            score
        } else {
            let doors = 0..next.room().doors.len();
            let best = doors
                .map(|door| next.move_score_with(door, path | 1 << next.at, known))
                .max()
                .unwrap();
            known.insert((next.at, path), best);
            best
        };
        self.through(door, score)
    }

    /// What a move gets if the room behind it has this score.
    pub fn through(&self, door: usize, score: Score) -> Score {
        let score = if self.after(door).to_move() == self.to_move() { score } else { -score };
        match score.plies() {
            Some(plies) if score > Score::DRAW => Score::win_in(plies + 1),
            Some(plies) => Score::loss_in(plies + 1),
            None => score,
        }
    }

    fn whim(&self, salt: u64) -> u64 {
        fastrand::Rng::with_seed(self.at as u64 * 64 + salt).u64(..) >> 8
    }
}

impl Game for Maze {
    type Move = usize;

    fn to_move(&self) -> Player {
        self.room().to_move
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        assert!(self.outcome().is_none(), "asked for moves after the end");
        let doors = self.room().doors.len();
        let first = self.listings.as_ref().map_or(0, |count| count.fetch_add(1, Ordering::Relaxed));
        out.extend((first..first + doors).map(|door| door % doors));
    }

    /// Panics on an illegal move.
    fn play(&mut self, door: usize) {
        self.at = self.room().doors[door];
        if let Some((left, stop)) = self.fuse.as_deref()
            && left.fetch_sub(1, Ordering::Relaxed) == 0
        {
            stop.stop();
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.room().outcome
    }

    fn evaluate(&self) -> i32 {
        [i32::MIN, -3, 0, 7, i32::MAX][self.whim(0) as usize % 5]
    }

    fn key(&self) -> Option<Key> {
        let at = self.at as u128;
        match self.keys {
            Keys::None => None,
            Keys::Exact => Some(Key::exact(at)),
            Keys::Wide => Some(Key::exact(at << 64 | 5)),
            Keys::Hashed => Some(Key::hash(&at)),
            Keys::Weak(bits) => Some(Key::exact(at % (1 << bits))),
        }
    }

    fn probe(&self, _: &Node) -> Probe<usize> {
        if let Some(outcome) = self.outcome() {
            return Probe::over(outcome, self.to_move());
        }
        let Some(scores) = &self.knowledge else { return Probe::open() };
        let score = scores[self.at];
        let probe = Probe::open();
        let is_best = |door: &usize| self.through(*door, scores[self.after(*door).at]) == score;
        match self.whim(1) % 10 {
            0 => probe.exactly(score),
            1 => probe.at_least(score.min(Score::by(1))),
            2 => probe.at_most(score.max(Score::DRAW)),
            3..=5 => probe.forced((0..self.room().doors.len()).rfind(is_best).unwrap()),
            _ => probe,
        }
    }

    fn search_moves(&self, node: &Node, out: &mut Moves<'_, usize>) {
        let (Some(scores), Some(target)) = (&self.knowledge, node.target()) else {
            return self.moves(out);
        };
        for door in 0..self.room().doors.len() {
            let score = self.through(door, scores[self.after(door).at]);
            match self.whim(2 + door as u64) % 4 {
                0 if score < scores[self.at] => {}
                1 if score < target => out.others_at_most(score),
                rank => out.push_ranked(door, rank as i32),
            }
        }
    }

    fn rank(&self, _: &Node) -> i32 {
        self.knowledge.as_ref().map_or(0, |_| self.evaluate())
    }

    fn with_move<R>(&mut self, door: usize, visit: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.at;
        self.play(door);
        let result = visit(self);
        self.at = before;
        result
    }

    fn scouting(&self) -> u32 {
        if self.knowledge.is_some() { self.whim(9) as u32 % 3 } else { 0 }
    }

    fn properties(&self) -> Properties {
        self.properties
    }
}
