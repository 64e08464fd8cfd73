//! The built-in games by name.
//!
//! A [`Visitor`] is compiled once for each game, so the name is looked up once, around a whole
//! piece of work, and the search inside runs at full speed.
//!
//! ```
//! use secateur_games::catalog::{self, BuiltIn, Visitor};
//!
//! struct FirstMoves;
//!
//! impl Visitor for FirstMoves {
//!     type Output = u64;
//!
//!     fn visit<G: BuiltIn>(self, start: G) -> u64 {
//!         secateur::perft(&start, 1)
//!     }
//! }
//!
//! assert_eq!(catalog::visit("tictactoe", FirstMoves)?, 9);
//! # Ok::<(), catalog::NameError>(())
//! ```

use std::hash::Hash;

use secateur::Notation;

use crate::connect4::{self, Connect4, WideConnect4};
use crate::{Chess, Kalah, Othello, TicTacToe};

/// The forms that a game's name takes.
pub const NAMES: &[&str] = &[
    "tictactoe",
    "connect4",
    "connect4:WxH",
    "kalah:PITS,SEEDS[,no-empty-capture]",
    "othello",
    "chess",
];

/// What every built-in game offers. No other type can implement it, so that it can grow.
pub trait BuiltIn:
    Notation<Move: Send + Sync> + Eq + Hash + Send + Sync + sealed::Listed + 'static
{
}

impl<G: Notation<Move: Send + Sync> + Eq + Hash + Send + Sync + sealed::Listed + 'static> BuiltIn
    for G
{
}

mod sealed {
    pub trait Listed {}

    impl Listed for super::TicTacToe {}
    impl<B> Listed for super::Connect4<B> {}
    impl Listed for super::Kalah {}
    impl Listed for super::Othello {}
    impl Listed for super::Chess {}
}

/// Work that can be done on any built-in game.
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// Does the work on the game that begins with `start`.
    fn visit<G: BuiltIn>(self, start: G) -> Self::Output;
}

/// Why a name is not that of a built-in game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// There is no such game.
    #[error("unknown game `{name}`; the games are {}", NAMES.join("  "))]
    #[non_exhaustive]
    Unknown {
        /// The name as it was given.
        name: String,
    },
    /// The game exists, but not with these options.
    #[error("game `{name}`: {cause}")]
    #[non_exhaustive]
    Options {
        /// The name as it was given.
        name: String,
        /// What is wrong with the part after the colon.
        cause: String,
    },
}

/// Hands the start of the game called `name`, in any letter case, to `visitor`.
///
/// # Errors
///
/// If `name` has none of the forms in [`NAMES`], or asks for an impossible board.
pub fn visit<V: Visitor>(name: &str, visitor: V) -> Result<V::Output, NameError> {
    Ok(match find(name)? {
        Start::TicTacToe => visitor.visit(TicTacToe::new()),
        // Only the boards that need the wide type get it.
        Start::Connect4(wide) => {
            match Connect4::with_size(wide.width().into(), wide.height().into()) {
                Ok(start) => visitor.visit(start),
                Err(_) => visitor.visit(wide),
            }
        }
        Start::Kalah(start) => visitor.visit(start),
        Start::Othello => visitor.visit(Othello::new()),
        Start::Chess => visitor.visit(Chess::new()),
    })
}

/// The one spelling of a game's name, with its size written out.
///
/// ```
/// assert_eq!(secateur_games::catalog::full_name("Connect Four")?, "connect4:7x6");
/// # Ok::<(), secateur_games::catalog::NameError>(())
/// ```
///
/// # Errors
///
/// As for [`visit`].
pub fn full_name(name: &str) -> Result<String, NameError> {
    Ok(match find(name)? {
        Start::TicTacToe => "tictactoe".into(),
        Start::Connect4(start) => format!("connect4:{}x{}", start.width(), start.height()),
        Start::Kalah(start) => format!("kalah:{}", start.options()),
        Start::Othello => "othello".into(),
        Start::Chess => "chess".into(),
    })
}

enum Start {
    TicTacToe,
    Connect4(WideConnect4),
    Kalah(Kalah),
    Othello,
    Chess,
}

fn find(name: &str) -> Result<Start, NameError> {
    let plain = name.to_lowercase().replace(char::is_whitespace, "");
    let (game, options) = plain.split_once(':').unwrap_or((&plain, ""));
    let found = match game.replace(['-', '_'], "").as_str() {
        "tictactoe" => no_options(options).map(|()| Start::TicTacToe),
        "connect4" | "connectfour" => connect4_board(options).map(Start::Connect4),
        "kalah" => Kalah::from_options(options).map(Start::Kalah),
        "othello" | "reversi" => no_options(options).map(|()| Start::Othello),
        "chess" => no_options(options).map(|()| Start::Chess),
        _ => return Err(NameError::Unknown { name: name.to_owned() }),
    };
    found.map_err(|cause| NameError::Options { name: name.to_owned(), cause })
}

fn connect4_board(options: &str) -> Result<WideConnect4, String> {
    let (width, height) = connect4::parse_size(options)?;
    Connect4::wide(width, height).map_err(|error| error.to_string())
}

fn no_options(options: &str) -> Result<(), String> {
    if options.is_empty() { Ok(()) } else { Err("this game takes nothing after its name".into()) }
}
