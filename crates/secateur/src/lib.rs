//! Alpha-beta search that plays, solves and explains any two-player game.

mod budget;
pub mod check;
mod cpu;
pub mod engine;
mod error;
mod game;
mod notation;
mod perft;
pub mod solver;
mod table;
pub mod textbook;

pub use budget::Stop;
pub use check::check;
pub use error::Error;
pub use game::{
    Game, Key, MoveList, Moves, Node, Outcome, Player, Probe, Properties, Pruning, Score, Value,
    legal_moves,
};
pub use notation::{Notation, NotationError, Record};
pub use perft::perft;
pub use solver::solve;
