//! Alpha-beta search that plays, solves and explains any two-player game.

mod error;
mod game;

pub use error::Error;
pub use game::{
    Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Score, Value, legal_moves,
};
