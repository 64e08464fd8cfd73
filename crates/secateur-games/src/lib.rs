//! The games that come with Secateur.

pub mod catalog;
pub mod chess;
pub mod kalah;
pub mod othello;
mod tictactoe;

pub use chess::Chess;
pub use kalah::Kalah;
pub use othello::Othello;
pub use tictactoe::TicTacToe;
