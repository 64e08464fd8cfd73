//! Where the random games are played: the part of the playouts that is compiled for each game.

use super::super::Line;
use super::super::path::Path;
use super::Playouts;
use crate::game::Ranked;
use crate::game::company::{Company, MOST_SEATS, Turn, pick};
use crate::{Error, Game, Moves, Outcome, Value};

/// How many moves are told apart, in a game without [`Game::move_index`].
const KNOWN_MOVES: usize = 512;

/// A position, the moves last listed, and the moves of the tree. Moves are known by their places.
pub(in crate::engine) trait Rules {
    /// Goes back to the root.
    fn restart(&mut self);
    /// The seat to move, or `None` for chance.
    fn to_move(&self) -> Option<u8>;
    fn outcome(&self) -> Option<Outcome>;
    /// What a finished game pays. `None` if the game has failed.
    fn payoffs(&mut self) -> Option<[f64; MOST_SEATS]>;
    /// The listed move that chance makes, for a number from 0 to 1. `None` if the game has failed.
    fn roll(&mut self, random: f64) -> Option<usize>;
    /// What the position is known by, if it can come again.
    fn tag(&self) -> Option<u64>;
    /// Lists the legal moves, and counts them.
    fn list(&mut self) -> usize;
    /// What a listed move shares with like moves in other positions.
    fn index(&mut self, place: usize) -> usize;
    /// The listed move with this index.
    fn find(&self, index: usize) -> Option<usize>;
    /// Plays a listed move. `None` if the game has failed.
    fn play(&mut self, place: usize) -> Option<()>;
    /// Keeps the listed moves as those of the tree's next nodes, which `add` makes from
    /// their indices.
    fn keep(&mut self, add: &mut dyn FnMut(usize));
    /// Plays the move that leads to a node. `None` if the game has failed.
    fn follow(&mut self, node: usize) -> Option<()>;
}

pub(in crate::engine) struct Table<'a, G: Game> {
    root: &'a G,
    path: &'a Path,
    /// `None` for a duel.
    company: Option<Company>,
    pub(in crate::engine) error: Option<Error>,
    game: G,
    listed: Vec<Ranked<G::Move>>,
    /// The move of each node after the root.
    kept: Vec<G::Move>,
    /// The moves met so far, if the game has no index: a move's place is its index.
    known: Vec<G::Move>,
}

impl<'a, G: Game> Table<'a, G> {
    /// At the root, with these `moves` listed.
    pub(in crate::engine) fn new(
        root: &'a G,
        moves: Vec<G::Move>,
        path: &'a Path,
        company: Option<Company>,
    ) -> Self {
        let listed = moves.into_iter().map(|mv| Ranked { mv, rank: 0 }).collect();
        Self {
            root,
            path,
            company,
            error: None,
            game: root.clone(),
            listed,
            kept: Vec::new(),
            known: Vec::new(),
        }
    }

    /// A line for each of the root's moves, the best first. There are none before the first game.
    pub(in crate::engine) fn lines(&self, playouts: &Playouts) -> Vec<Line<G::Move>> {
        let line = |(points, nodes): (f32, Vec<usize>)| {
            let moves = nodes.into_iter().map(|node| self.kept[node - 1].clone()).collect();
            match playouts.stakes {
                Some([least, most]) => {
                    Line::paying(least + (most - least) * f64::from(points), moves)
                }
                None => Line::new(Value::estimated((200.0 * points - 100.0).round() as i32), moves),
            }
        };
        playouts.tree.ranking().into_iter().map(line).collect()
    }

    #[inline(never)]
    fn make(&mut self, mv: G::Move) -> Option<()> {
        self.game.play(mv);
        match self.company {
            Some(company) => self.unless_failed(company.turn(&self.game)).map(|_: Turn| ()),
            None => self.game.failure().is_none().then_some(()),
        }
    }

    fn unless_failed<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.error = Some(error)).ok()
    }
}

impl<G: Game> Rules for Table<'_, G> {
    fn restart(&mut self) {
        self.game.clone_from(self.root);
    }

    fn to_move(&self) -> Option<u8> {
        match self.company {
            Some(_) => (!self.game.chance_to_move()).then(|| self.game.seat_to_move() as u8),
            None => Some(self.game.to_move().index() as u8),
        }
    }

    fn payoffs(&mut self) -> Option<[f64; MOST_SEATS]> {
        let (company, mut payoffs) = (self.company?, [0.0; MOST_SEATS]);
        for (seat, payoff) in payoffs[..company.seats].iter_mut().enumerate() {
            *payoff = self.unless_failed(company.payoff(&self.game, seat))?;
        }
        Some(payoffs)
    }

    fn roll(&mut self, random: f64) -> Option<usize> {
        let weights = self.listed.iter().map(|ranked| self.game.chance_weight(&ranked.mv));
        self.unless_failed(pick(weights, random))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn tag(&self) -> Option<u64> {
        let never_repeats = self.company.is_some() || self.game.properties().never_repeats;
        if never_repeats { None } else { self.path.tag_of(&self.game) }
    }

    fn list(&mut self) -> usize {
        self.listed.clear();
        self.game.moves(&mut Moves::onto(&mut self.listed));
        self.listed.len()
    }

    fn index(&mut self, place: usize) -> usize {
        let mv = &self.listed[place].mv;
        self.game.move_index(mv).unwrap_or_else(|| {
            let index = self.known.iter().position(|known| known == mv).unwrap_or(self.known.len());
            if index == self.known.len() && index < KNOWN_MOVES {
                self.known.push(mv.clone());
            }
            index
        })
    }

    fn find(&self, index: usize) -> Option<usize> {
        let mut listed = self.listed.iter().map(|ranked| &ranked.mv);
        match self.known.get(index) {
            Some(known) => listed.position(|mv| mv == known),
            None => listed.position(|mv| self.game.move_index(mv) == Some(index)),
        }
    }

    fn play(&mut self, place: usize) -> Option<()> {
        let mv = self.listed.swap_remove(place).mv;
        self.make(mv)
    }

    fn keep(&mut self, add: &mut dyn FnMut(usize)) {
        for place in 0..self.listed.len() {
            add(self.index(place));
        }
        self.kept.extend(self.listed.drain(..).map(|ranked| ranked.mv));
    }

    fn follow(&mut self, node: usize) -> Option<()> {
        self.make(self.kept[node - 1].clone())
    }
}
