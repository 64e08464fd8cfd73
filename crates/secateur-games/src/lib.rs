//! The games that come with Secateur. Each is a [`Game`](secateur::Game) with a
//! [`Notation`](secateur::Notation) and a [`Board`](secateur::Board), and [`catalog`] finds them by
//! name.
//!
//! ```
//! use secateur::{Notation, Score};
//! use secateur_games::Connect4;
//!
//! let record = Connect4::new().parse_position("4455")?;
//! let solution = secateur::solve(record.position())?;
//! assert_eq!(record.position().spoken_score(solution.lower()), Score::win_in(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The rules, the notation and the exact scores are kept from release to release. The evaluations,
//! the keys and the order of moves may change.

pub mod catalog;
pub mod chess;
pub mod connect4;
pub mod kalah;
pub mod othello;
pub mod pig;
mod tictactoe;
mod weights;

pub use chess::Chess;
pub use connect4::Connect4;
pub use kalah::Kalah;
pub use othello::Othello;
pub use pig::Pig;
pub use tictactoe::TicTacToe;

/// What the evaluations share, for the tool that makes their weights. No promise covers it.
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub mod fitting {
    pub use crate::weights::{ONE, Table, UNITS};
}

/// Ends the refusal of the move `0` in a game whose moves count from 1.
const FROM_ZERO: &str = ", so add one to each move of a list that counts from 0";

/// The same error, without its place in the text.
#[expect(clippy::needless_pass_by_value, reason = "it is made for `map_err`")]
fn unplaced(error: secateur::NotationError) -> secateur::NotationError {
    secateur::NotationError::new(error.to_string())
}
