//! The commands, one to a file.

mod check;
mod perft;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Perft(perft::Perft),
    Check(check::Check),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Check(command) => command.run(),
            Self::Perft(command) => command.run(),
        }
    }
}
