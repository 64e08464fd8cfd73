//! `secateur completions`

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::failure::Result;
use crate::program::Program;

/// Print a script that completes commands, options and games in a shell
#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, definition: clap::Command, program: &Program) -> Result {
        let forms = program.games.forms();
        let mut definition = definition
            .mut_subcommands(|each| each.mut_args(|argument| with_games(argument, &forms)));
        // A shell completes one word, and the program may be started by several.
        let name = program.name.rsplit(' ').next().unwrap_or_default();
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, name, &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// A game's name may carry a size, so only here is it one of a list.
fn with_games(argument: clap::Arg, forms: &[&str]) -> clap::Arg {
    if argument.get_id() != "game" {
        return argument;
    }
    let mut games: Vec<_> =
        forms.iter().filter_map(|form| form.split(':').next()).map(str::to_owned).collect();
    games.dedup();
    argument.value_parser(PossibleValuesParser::new(games))
}
