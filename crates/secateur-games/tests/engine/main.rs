//! The engine on the built-in games.

mod horizon;
mod opponents;
mod signatures;
mod tictactoe;

use secateur::engine::Engine;
use secateur::{Game, Notation};

fn engine<G: Game>() -> Engine<G> {
    Engine::new().hash_mib(1)
}

fn read<G: Notation>(start: &G, text: &str) -> G {
    start.parse_position(text).unwrap_or_else(|error| panic!("{text}: {error}")).position().clone()
}
