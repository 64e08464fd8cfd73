//! Any game as one type, so that the textbook searches are compiled once and not for each game.
//! They name and record every node, beside which a box costs little.

use std::cell::OnceCell;
use std::error::Error;
use std::fmt;
use std::rc::Rc;

use secateur::{Game, Moves, Notation, Outcome, Player, Score, Stop, after_move, legal_moves};

/// What the textbook searches need of a game. A move is its place in the list of moves.
#[derive(Clone)]
pub struct Boxed {
    position: Rc<dyn Listed>,
    /// Those searches have no limits, but do heed a failure.
    stop: Stop,
}

impl Boxed {
    pub fn new<G: Notation + 'static>(game: G, stop: &Stop) -> Self {
        Self { position: WithMoves::boxed(game), stop: stop.clone() }
    }
}

trait Listed {
    fn to_move(&self) -> Player;
    fn count(&self) -> usize;
    fn after(&self, index: usize) -> Rc<dyn Listed>;
    fn outcome(&self) -> Option<Outcome>;
    fn evaluate(&self) -> i32;
    fn move_name(&self, index: usize) -> String;
    fn player_name(&self, player: Player) -> String;
    fn spoken_score(&self, score: Score) -> Score;
    fn board(&self) -> &dyn fmt::Display;
}

struct WithMoves<G: Game> {
    game: G,
    moves: OnceCell<Vec<G::Move>>,
}

impl<G: Notation + 'static> WithMoves<G> {
    fn boxed(game: G) -> Rc<dyn Listed> {
        Rc::new(Self { game, moves: OnceCell::new() })
    }

    fn moves(&self) -> &[G::Move] {
        self.moves.get_or_init(|| legal_moves(&self.game))
    }
}

impl<G: Notation + 'static> Listed for WithMoves<G> {
    fn to_move(&self) -> Player {
        self.game.to_move()
    }

    fn count(&self) -> usize {
        self.moves().len()
    }

    fn after(&self, index: usize) -> Rc<dyn Listed> {
        Self::boxed(after_move(&self.game, self.moves()[index].clone()))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&self) -> i32 {
        self.game.evaluate()
    }

    fn move_name(&self, index: usize) -> String {
        self.game.move_name(&self.moves()[index])
    }

    fn player_name(&self, player: Player) -> String {
        self.game.player_name(player)
    }

    fn spoken_score(&self, score: Score) -> Score {
        self.game.spoken_score(score)
    }

    fn board(&self) -> &dyn fmt::Display {
        &self.game
    }
}

impl Game for Boxed {
    type Move = usize;

    fn to_move(&self) -> Player {
        self.position.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        out.extend(0..self.position.count());
    }

    fn play(&mut self, index: usize) {
        self.position = self.position.after(index);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    fn evaluate(&self) -> i32 {
        self.position.evaluate()
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        self.stop.is_stopped().then(|| "the search was stopped".into())
    }
}

impl Notation for Boxed {
    fn move_name(&self, index: &usize) -> String {
        self.position.move_name(*index)
    }

    fn player_name(&self, player: Player) -> String {
        self.position.player_name(player)
    }

    fn spoken_score(&self, score: Score) -> Score {
        self.position.spoken_score(score)
    }
}

impl fmt::Display for Boxed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.board().fmt(f)
    }
}
