//! Kalah and Othello, against plain rewritings of their rules and against published values.

mod kalah;
mod othello;

use secateur::{Game, Notation, legal_moves};

/// Every position of one random game, the finished one last.
fn random_game<G: Game>(start: &G, seed: u64) -> Vec<G> {
    let mut random = fastrand::Rng::with_seed(seed);
    let next = |position: &G| {
        let mut child = position.clone();
        child.play(random.choice(legal_moves(position))?);
        Some(child)
    };
    std::iter::successors(Some(start.clone()), next).collect()
}

fn read<G: Notation>(start: &G, text: &str) -> G {
    start.parse_position(text).unwrap_or_else(|error| panic!("{text}: {error}")).position().clone()
}

fn refusal<G: Notation>(start: &G, text: &str) -> String {
    start.parse_position(text).err().unwrap_or_else(|| panic!("{text} was read")).to_string()
}
