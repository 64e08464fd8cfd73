//! Chess: its rules, its notation, and what the searches make of it.

mod notation;
mod rules;
mod searches;

use secateur::{Game, Notation, Record, legal_moves};
use secateur_games::Chess;

fn record(text: &str) -> Record<Chess> {
    Chess::new().parse_position(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn position(text: &str) -> Chess {
    record(text).position().clone()
}

/// The positions of so many seeded random games.
fn random_positions(games: usize) -> Vec<Chess> {
    let (mut rng, mut positions) = (fastrand::Rng::with_seed(5), Vec::new());
    for _ in 0..games {
        let mut position = Chess::new();
        while let Some(mv) = rng.choice(legal_moves(&position)) {
            positions.push(position.clone());
            position.play(mv);
        }
    }
    positions
}
