//! The commands, one to a file.

mod check;
mod compare;
mod completions;
mod contest;
mod explain;
mod generate;
mod perft;
mod play;
mod search;
mod solve;
mod uci;
mod verify;

use clap::{CommandFactory, FromArgMatches};

use crate::failure::Result;

/// Plays, solves and explains two-player games with alpha-beta search
#[derive(clap::Parser)]
#[command(name = "secateur", bin_name = "secateur", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  secateur explain '[[3,5],[2,9]]'
  secateur solve connect4 4453
  secateur search othello --time 1s
  secateur play kalah:6,4

Exit status: 0 done, 1 a check failed, 2 bad input or usage, 130 interrupted.")]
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
    Completions(completions::Completions),
}

impl Command {
    /// Reads the program's arguments.
    pub fn read() -> clap::error::Result<Self> {
        // A negative number goes to its argument, whose message is clearer than "no such option".
        let with_negatives = |argument: clap::Arg| {
            let takes_value = argument.get_action().takes_values();
            argument.allow_negative_numbers(takes_value)
        };
        let definition = Self::command().mut_subcommands(|each| each.mut_args(with_negatives));
        Self::from_arg_matches(&definition.try_get_matches()?)
    }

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
            Self::Completions(command) => command.run(Self::command()),
        }
    }
}
