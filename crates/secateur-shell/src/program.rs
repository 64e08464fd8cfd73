//! A command line for some games.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use secateur_arena::Entrant;
use secateur_front::{AnyGame, Found, Registry};
use secateur_learn::{LearnError, Learner, Model};

use crate::commands::Command;
use crate::contest::{Limits, TimeControl, UciPlayer, Writer};
use crate::failure::{Failure, INTERRUPTED, Result};
use crate::interrupt::Interrupt;
use crate::{arguments, help};

/// A command line for some games.
pub struct Program {
    /// What a user types to start it.
    pub name: String,
    /// The games that it knows.
    pub games: Registry,
    /// The help's examples: a paragraph for each command, which calls the program `secateur` and
    /// any game `GAME`.
    pub examples: &'static str,
    /// What it has only if chess is among its games.
    pub chess: Option<ChessTools>,
    /// How `learn` does its work.
    pub learn: Learning,
    /// Where to report Ctrl-C.
    pub interrupt: Interrupt,
}

/// Learns a game with a learner that is set up, on up to so many threads.
pub type Learning =
    Box<dyn Fn(&Found, Learner<'_>, usize) -> std::result::Result<Model, LearnError> + Send + Sync>;

/// The parts of the command line that know chess.
#[derive(Clone, Copy)]
pub struct ChessTools {
    /// Whether a game is chess.
    pub is_chess: fn(&AnyGame) -> bool,
    /// Speaks UCI on standard input and output.
    pub serve: fn() -> io::Result<()>,
    /// A UCI program as a player, with its name, its limits, and how long it may keep silent.
    pub entrant: fn(&UciPlayer, &str, Limits, Duration) -> Entrant<AnyGame>,
    /// Writes games in PGN.
    pub pgn: fn(Option<TimeControl>) -> Writer,
}

impl Program {
    /// A program whose examples suit any game.
    pub fn new(name: &str, games: Registry) -> Self {
        Self {
            name: name.to_owned(),
            games,
            examples: help::EXAMPLES,
            chess: None,
            learn: Box::new(|game, learner, threads| game.start.game().learn(learner, threads)),
            interrupt: Interrupt::default(),
        }
    }

    /// Runs as the whole process: takes its arguments and its Ctrl-C, and may end it.
    pub fn main(self) -> ExitCode {
        self.run(std::env::args_os().skip(1).collect()).into()
    }

    /// Does what the `arguments` after the program's name ask, and gives the exit status. It
    /// takes the process's Ctrl-C, and may end the process.
    pub fn run(self, arguments: Vec<OsString>) -> u8 {
        let interrupt = self.interrupt.clone();
        // Without a handler Ctrl-C still ends the program, so a failure here loses little.
        let _ = ctrlc::set_handler(move || {
            if !interrupt.press() {
                std::process::exit(INTERRUPTED.into());
            }
        });
        let status = match Command::read(&self, arguments) {
            Ok(command) => {
                let result = command.run(&self).and_then(|()| self.interrupt.check());
                result.map_or_else(Failure::report, |()| 0)
            }
            Err(error) => arguments::report(error),
        };
        // A failure to write has had its message.
        let _ = io::stdout().flush();
        status
    }

    pub(crate) fn game(&self, name: &str) -> Result<Found> {
        self.games.find(name).map_err(Failure::Input)
    }
}
