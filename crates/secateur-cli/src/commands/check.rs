//! `secateur check`

use std::io::{self, Write};
use std::num::NonZeroUsize;

use secateur::check::Checker;
use secateur_games::catalog::{self, BuiltIn, Visitor};
use serde_json::json;

use crate::arguments::{self, GAME_HELP, POSITION_HELP};
use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::{input, output};

/// The checker keeps every position that it has seen.
const MAX_POSITIONS: usize = 10_000_000;

/// Test a game's undo, keys, bounds and other hooks against its rules, by random play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur check connect4:5x4
  secateur check othello --positions 100000 --seed 7

To check a game of your own, call `secateur::check` on it in a Rust test.")]
pub struct Check {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// Play random games until they hold this many positions
    #[arg(long, value_name = "N", default_value = "10000", allow_negative_numbers = true, value_parser = position_count)]
    positions: usize,
    /// Choose other random games
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = arguments::whole::<u64>)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn position_count(text: &str) -> std::result::Result<usize, String> {
    let count = arguments::positive::<NonZeroUsize>(text)?.get();
    if count > MAX_POSITIONS {
        return Err(format!(
            "the most is {MAX_POSITIONS}; for more, run again with another --seed"
        ));
    }
    Ok(count)
}

impl Check {
    pub fn run(self) -> Result {
        catalog::visit(&self.game, &self)?
    }

    fn print(&self, json: &serde_json::Value, text: &str) -> Result {
        if self.json { output::json(json) } else { Ok(writeln!(io::stdout(), "{text}")?) }
    }
}

impl Visitor for &Check {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        let record = input::position(&start, self.position.as_deref())?;
        if record.position().outcome().is_some() {
            return Err(Failure::input(
                "the game is over in this position, so there is nothing to check",
            ));
        }
        let checker = Checker::new().positions(self.positions).seed(self.seed);
        let progress = Progress::start("checking");
        let result = checker.run_with_notation(record.position());
        drop(progress);
        match result {
            Ok(seen) => self.print(
                &json!({
                    "passed": true,
                    "games": seen.games,
                    "positions": seen.positions,
                    "shared_keys": seen.shared_keys,
                    "solved": seen.solved,
                }),
                &format!(
                    "No mistake found in {} positions of {} random games.\n\
                     Pairs of positions compared for sharing a key: {}\n\
                     Positions solved to test bounds and dropped moves: {}",
                    seen.positions, seen.games, seen.shared_keys, seen.solved
                ),
            ),
            Err(mistake) => {
                let moves = record.position().line_names(mistake.moves());
                let json = json!({ "passed": false, "message": mistake.message(), "moves": moves });
                self.print(&json, &format!("Mistake {mistake}")).and(Err(Failure::Check))
            }
        }
    }
}
