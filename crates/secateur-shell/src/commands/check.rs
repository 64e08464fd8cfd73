//! `secateur check`

use std::io::{self, Write};

use secateur::check::Checker;
use secateur_front::{Checked, MAX_POSITIONS, NOTHING_TO_CHECK};
use serde::Serialize;

use crate::arguments::{self, POSITION_HELP};
use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::progress::Progress;
use crate::{input, output};

/// Test a game's undo, keys, bounds and other hooks against its rules, by random play
#[derive(clap::Args)]
pub struct Check {
    game: String,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// Play random games until they hold this many positions
    #[arg(long, value_name = "N", default_value = "10000", value_parser = |text: &str| arguments::up_to(text, MAX_POSITIONS))]
    positions: usize,
    /// Choose other random games
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = arguments::whole::<u64>)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    passed: bool,
    #[serde(flatten)]
    checked: &'a Checked,
}

impl Check {
    pub fn run(self, program: &Program) -> Result {
        let position = input::position(&program.game(&self.game)?.start, self.position.as_deref())?;
        if position.outcome().is_some() {
            return Err(Failure::input(NOTHING_TO_CHECK));
        }
        let progress = Progress::start("checking");
        let checked = position.check(&Checker::new().positions(self.positions).seed(self.seed));
        drop(progress);
        let passed = matches!(checked, Checked::Passed { .. });
        if self.json {
            output::json(&Json { passed, checked: &checked })?;
        } else {
            writeln!(io::stdout(), "{}", text(&checked))?;
        }
        if passed { Ok(()) } else { Err(Failure::Check) }
    }
}

fn text(checked: &Checked) -> String {
    match checked {
        Checked::Passed { games, positions, shared_keys, solved, images } => format!(
            "No mistake found in {positions} positions of {games} random games.\n\
             Pairs of positions compared for sharing a key: {shared_keys}\n\
             Positions solved to test bounds and dropped moves: {solved}\n\
             Positions compared with an image of their board: {images}"
        ),
        Checked::Failed { words, .. } => format!("Mistake {words}"),
    }
}
