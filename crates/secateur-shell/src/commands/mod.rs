//! The commands, one to a file.

mod check;
mod compare;
mod completions;
mod contest;
mod database;
mod explain;
mod generate;
mod learn;
mod mark;
mod perft;
pub mod play;
pub mod review;
mod search;
mod solve;
mod uci;
mod verify;

use std::ffi::{OsStr, OsString};

use clap::{FromArgMatches, Subcommand};

use crate::failure::Result;
use crate::help;
use crate::program::Program;

#[derive(Subcommand)]
pub enum Command {
    Explain(Box<explain::Explain>),
    Generate(Box<generate::Generate>),
    Mark(Box<mark::Mark>),
    Compare(Box<compare::Compare>),
    Solve(solve::Solve),
    Database(database::Database),
    Verify(verify::Verify),
    Learn(learn::Learn),
    Search(search::Search),
    Play(play::Play),
    Review(review::Review),
    Perft(perft::Perft),
    Check(check::Check),
    Match(Box<contest::Contest>),
    Uci(uci::Uci),
    Completions(completions::Completions),
}

impl Command {
    /// Reads the arguments after the program's name.
    pub fn read(program: &Program, mut arguments: Vec<OsString>) -> clap::error::Result<Self> {
        if program.chess.is_some() && uci::Uci::is_meant(&arguments) {
            return Ok(Self::Uci(uci::Uci {}));
        }
        // A program's only game need not be named, but may be.
        if arguments.get(1).zip(program.games.only()).is_some_and(|(word, only)| word == only) {
            arguments.remove(1);
        }
        let definition =
            Self::definition(program, arguments.first().map(AsRef::as_ref)).no_binary_name(true);
        Self::from_arg_matches(&definition.try_get_matches_from(arguments)?)
    }

    fn definition(program: &Program, chosen: Option<&OsStr>) -> clap::Command {
        help::fit(&Self::augment_subcommands(clap::Command::default()), program, chosen)
    }

    pub fn run(self, program: &Program) -> Result {
        match self {
            Self::Explain(command) => command.run(program),
            Self::Generate(command) => command.run(),
            Self::Mark(command) => command.run(),
            Self::Compare(command) => command.run(program),
            Self::Solve(command) => command.run(program),
            Self::Database(command) => command.run(program),
            Self::Verify(command) => command.run(program),
            Self::Learn(command) => command.run(program),
            Self::Search(command) => command.run(program),
            Self::Play(command) => command.run(program),
            Self::Review(command) => command.run(program),
            Self::Check(command) => command.run(program),
            Self::Match(command) => command.run(program),
            Self::Perft(command) => command.run(program),
            Self::Uci(_) => uci::Uci::run(program),
            Self::Completions(command) => command.run(Self::definition(program, None), program),
        }
    }
}
