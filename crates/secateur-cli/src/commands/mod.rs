//! The commands, one to a file.

mod perft;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Perft(perft::Perft),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Perft(command) => command.run(),
        }
    }
}
