//! `secateur perft`

use std::io::{self, Write};

use secateur_games::catalog::{self, BuiltIn, Visitor};

use crate::arguments::{self, GAME_HELP, POSITION_HELP};
use crate::failure::Result;
use crate::input;

/// Count the lines of play of a given length, to test a game's rules
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur perft connect4 8
  secateur perft othello 6 f5d6")]
pub struct Perft {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The length of the lines, in plies
    #[arg(allow_negative_numbers = true)]
    depth: u8,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
}

impl Perft {
    pub fn run(self) -> Result {
        catalog::visit(&self.game, &self)?
    }
}

impl Visitor for &Perft {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        let record = input::position(&start, self.position.as_deref())?;
        writeln!(io::stdout(), "{}", secateur::perft(record.position(), self.depth.into()))?;
        Ok(())
    }
}
