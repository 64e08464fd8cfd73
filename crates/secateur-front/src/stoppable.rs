//! Lets a textbook search of a game be stopped.

use std::error::Error;
use std::fmt;

use secateur::{Game, Moves, Notation, Outcome, Player, Score, Stop};

/// What the textbook searches need of a game. They have no limits, but do heed a failure.
#[derive(Clone)]
pub struct Stoppable<G> {
    game: G,
    stop: Stop,
}

impl<G> Stoppable<G> {
    pub fn new(game: G, stop: &Stop) -> Self {
        Self { game, stop: stop.clone() }
    }
}

impl<G: Game> Game for Stoppable<G> {
    type Move = G::Move;

    fn to_move(&self) -> Player {
        self.game.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, G::Move>) {
        self.game.moves(out);
    }

    fn play(&mut self, mv: G::Move) {
        self.game.play(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn evaluate(&self) -> i32 {
        self.game.evaluate()
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        self.stop.is_stopped().then(|| "the search was stopped".into())
    }
}

impl<G: Notation> Notation for Stoppable<G> {
    fn move_name(&self, mv: &G::Move) -> String {
        self.game.move_name(mv)
    }

    fn player_name(&self, player: Player) -> String {
        self.game.player_name(player)
    }

    fn spoken_score(&self, score: Score) -> Score {
        self.game.spoken_score(score)
    }
}

impl<G: fmt::Display> fmt::Display for Stoppable<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}
