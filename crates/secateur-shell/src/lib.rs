//! Gives a game of your own the whole command line of Secateur: `solve`, `database`, `learn`, `search`,
//! `play`, `review`, `match`, `explain`, `compare`, `perft`, `check` and `verify`.
//!
//! ```no_run
//! # use secateur_games::TicTacToe as Nim;
//! fn main() -> std::process::ExitCode {
//!     secateur_shell::main(secateur_shell::game!("nim", Nim::new()))
//! }
//! ```
//!
//! The four rules of [`secateur::Game`] are enough. [`game!`] says what else is used.

mod arguments;
mod batch;
mod commands;
mod contest;
mod failure;
mod help;
mod input;
mod interrupt;
mod output;
mod program;
mod progress;
mod trees;

use std::path::Path;
use std::process::ExitCode;

pub use secateur_front::{Registry, game};

/// What Secateur's binary and its Python package use. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::commands::play::{Console, Session, people};
    pub use crate::commands::review::text as review_text;
    pub use crate::contest::{Limits, TimeControl, UciPlayer, Writer};
    pub use crate::failure::Failure;
    pub use crate::input::{Lines, decode};
    pub use crate::interrupt::Interrupt;
    pub use crate::output::printable;
    pub use crate::program::{ChessTools, Learning, Program};
}

/// Does what the process's arguments ask, and gives its exit status. It takes over Ctrl-C.
pub fn main(games: Registry) -> ExitCode {
    let path = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
    program::Program::new(&name, games).main()
}
