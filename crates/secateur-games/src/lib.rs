//! The games that come with Secateur.

pub mod catalog;
mod tictactoe;

pub use tictactoe::TicTacToe;
