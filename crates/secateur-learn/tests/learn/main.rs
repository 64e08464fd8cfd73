//! The learner on small games, judged by the solver and by plain minimax.

mod engine;
mod files;
mod games;
mod payoffs;
mod runs;
mod strength;

use secateur::{Board, Game, legal_moves};
use secateur_learn::{Learner, Model};

/// The same model every time.
fn learned<G: Board + Send + 'static>(start: &G, games: u64) -> Model {
    Learner::new().threads(1).games(games).learn(start).unwrap()
}

/// The open positions of so many random games, of at most 30 plies each.
fn positions<G: Game>(start: &G, games: u64) -> Vec<G> {
    let game = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let next =
            move |game: &G| Some(secateur::after_move(game, random.choice(legal_moves(game))?));
        std::iter::successors(Some(start.clone()), next).take(30)
    };
    (0..games).flat_map(game).filter(|game| game.outcome().is_none()).collect()
}
