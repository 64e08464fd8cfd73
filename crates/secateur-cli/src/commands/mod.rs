//! The commands, one to a file.

mod check;
mod compare;
mod contest;
mod explain;
mod generate;
mod perft;
mod play;
mod search;
mod solve;
mod uci;
mod verify;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Explain(Box<explain::Explain>),
    Generate(generate::Generate),
    Compare(compare::Compare),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Search(search::Search),
    Play(play::Play),
    Perft(perft::Perft),
    Check(check::Check),
    Match(Box<contest::Contest>),
    Uci(uci::Uci),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Explain(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Search(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Uci(_) => uci::Uci::run(),
        }
    }
}
