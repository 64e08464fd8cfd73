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

fn main() -> ExitCode {
    let command = commands::Command::read().unwrap_or_else(|error| arguments::exit_with(error));
    interrupt::install();
    let result = command.run().and_then(|()| interrupt::check());
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
