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

use crate::connect4::{self, Connect4, SizeError, WideConnect4};
use crate::{Chess, Kalah, Othello, Pig, TicTacToe, pig};

/// Lists the games. Each line has a type, the names that it answers to, what gives its start from
/// the options after the colon, and the forms to show people. Where lines share a name, the first
/// that takes the options has the game. A `bulky` one is left out of the web page.
macro_rules! games {
    ($($game:ty, $names:expr, $start:expr, [$($form:literal),*] $(, $bulky:ident)?;)+) => {
        $(impl sealed::Listed for $game {})+

        const FORMS: &[&str] = &[$($($form,)*)+];

        /// Visits the usual start of each game that is not bulky, and compiles none that is.
        #[doc(hidden)]
        pub fn visit_light<V: Visitor + Copy>(visitor: V) -> Vec<(&'static str, V::Output)> {
            let mut all = Vec::new();
            $(if const { stringify!($($bulky)?).is_empty() } {
                let started: Start<$game> = $start("");
                all.extend(started.map(|(start, _)| ($names[0], visitor.visit(start))));
            })+
            all
        }

        fn find<V: Visitor>(name: &str, visitor: V) -> Result<(V::Output, String), NameError> {
            let plain = name.to_lowercase().replace(char::is_whitespace, "");
            let (game, options) = plain.split_once(':').unwrap_or((&plain, ""));
            let (game, name) = (game.replace(['-', '_'], ""), name.to_owned());
            let mut cause = None;
            $(if $names.contains(&game.as_str()) {
                let started: Start<$game> = $start(options);
                match started {
                    Ok((start, options)) => {
                        return Ok((visitor.visit(start), format!("{}{options}", $names[0])));
                    }
                    Err(fault) => cause = Some(fault),
                }
            })+
            Err(match cause {
                Some(cause) => NameError::Options { name, cause },
                None => NameError::Unknown { name },
            })
        }
    };
}

games! {
    TicTacToe, ["tictactoe"], no_options, ["tictactoe"];
    Connect4, ["connect4", "connectfour"], sized(Connect4::with_size), ["connect4", "connect4:WxH"];
    WideConnect4, ["connect4", "connectfour"], sized(Connect4::wide), [], bulky;
    Kalah, ["kalah"], kalah, ["kalah:PITS,SEEDS[,no-empty-capture]"];
    Othello, ["othello", "reversi"], no_options, ["othello"];
    Chess, ["chess"], no_options, ["chess"], bulky;
    Pig, ["pig"], pig, ["pig", "pig:GOAL"];
}

/// The forms that a game's name takes.
pub const NAMES: &[&str] = FORMS;

/// What every built-in game offers, a [`Board`](secateur::Board) too. No other type can implement it, so that it can grow.
pub trait BuiltIn:
    Notation<Move: Send + Sync> + Eq + Hash + Send + Sync + sealed::Listed + 'static
{
}

impl<G: Notation<Move: Send + Sync> + Eq + Hash + Send + Sync + sealed::Listed + 'static> BuiltIn
    for G
{
}

mod sealed {
    pub trait Listed: secateur::Board {}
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
    Ok(find(name, visitor)?.0)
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
    struct Nothing;

    impl Visitor for Nothing {
        type Output = ();

        fn visit<G: BuiltIn>(self, _: G) {}
    }

    Ok(find(name, Nothing)?.1)
}

/// A game's start, with the part of its full name from the colon on; or what is wrong.
type Start<G> = Result<(G, String), String>;

fn no_options<G: Default>(options: &str) -> Start<G> {
    if !options.is_empty() {
        return Err("this game takes nothing after its name".into());
    }
    Ok((G::default(), String::new()))
}

fn sized<G>(board: fn(u32, u32) -> Result<G, SizeError>) -> impl Fn(&str) -> Start<G> {
    move |options| {
        let (width, height) = connect4::parse_size(options)?;
        let start = board(width, height).map_err(|error| error.to_string())?;
        Ok((start, format!(":{width}x{height}")))
    }
}

fn kalah(options: &str) -> Start<Kalah> {
    let start = Kalah::from_options(options)?;
    let options = format!(":{}", start.options());
    Ok((start, options))
}

fn pig(options: &str) -> Start<Pig> {
    let goal =
        if options.is_empty() { Ok(100) } else { options.parse().map_err(|_| pig::GoalError) };
    let start = goal.and_then(|goal| Ok((Pig::to(goal)?, format!(":{goal}"))));
    start.map_err(|error| error.to_string())
}
