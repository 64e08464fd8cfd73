//! The command line of Secateur.

mod arguments;
mod batch;
mod commands;
mod contest;
mod failure;
mod input;
mod interrupt;
mod output;
mod progress;
mod trees;
mod uci;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Plays, solves and explains two-player games with alpha-beta search
#[derive(Parser)]
#[command(name = "secateur", bin_name = "secateur", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  secateur explain '[[3,5],[2,9]]'
  secateur solve connect4 4453
  secateur search othello --time 1s
  secateur play kalah:6,4

Exit status: 0 done, 1 a check failed, 2 bad input or usage, 130 interrupted.";

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| arguments::exit_with(error));
    interrupt::install();
    let result = cli.command.run().and_then(|()| interrupt::check());
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
