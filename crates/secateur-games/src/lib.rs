//! The games that come with Secateur.

pub mod catalog;
pub mod chess;
pub mod connect4;
pub mod kalah;
pub mod othello;
mod tictactoe;

pub use chess::Chess;
pub use connect4::Connect4;
pub use kalah::Kalah;
pub use othello::Othello;
pub use tictactoe::TicTacToe;

/// The manual's code runs with the tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/solving.md")]
#[doc = include_str!("../../../docs/engine.md")]
struct Manual;
