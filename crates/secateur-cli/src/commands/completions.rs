//! `secateur completions`

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use secateur_games::catalog;

use crate::failure::Result;

/// Print a script that completes commands, options and games in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(secateur completions bash)
  secateur completions zsh > ~/.zfunc/_secateur
  secateur completions fish > ~/.config/fish/completions/secateur.fish")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, definition: clap::Command) -> Result {
        let mut definition = definition.mut_subcommands(|each| each.mut_args(with_games));
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "secateur", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// A game's name may carry a size, so only here is it one of a list.
fn with_games(argument: clap::Arg) -> clap::Arg {
    if argument.get_id() != "game" {
        return argument;
    }
    let mut games: Vec<_> =
        catalog::NAMES.iter().filter_map(|form| form.split(':').next()).collect();
    games.dedup();
    argument.value_parser(PossibleValuesParser::new(games))
}
