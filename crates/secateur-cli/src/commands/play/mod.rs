//! `secateur play`

mod order;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use secateur::engine::{Engine, Level};
use secateur::{Notation, Player};
use secateur_games::catalog::{self, BuiltIn, Visitor};

use crate::arguments::{self, GAME_HELP, POSITION_HELP, Resources};
use crate::failure::{Failure, Result};
use crate::input;
use session::Session;

/// Play against the engine in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur play connect4
  secateur play othello --level 3 --side white
  secateur play chess 'e4 c5' --level 10 --time 5s
  secateur play kalah:6,4 --side none

During the game, type a move or one of: hint, undo, moves, board, level N, swap, new, help, quit.")]
pub struct Play {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// Your side: first, second, its name in the game, both or none [default: the side to move]
    #[arg(long)]
    side: Option<String>,
    /// The engine's strength, from 1 to 10
    #[arg(long, value_name = "N", default_value = "5", allow_negative_numbers = true, value_parser = arguments::level)]
    level: Level,
    /// The longest that the engine thinks about a move or a hint
    #[arg(long, value_name = "T", default_value = "1s", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Duration,
    /// Fix the engine's random choices [default: other ones in each game]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::whole::<u64>)]
    seed: Option<u64>,
    #[command(flatten)]
    resources: Resources,
}

impl Play {
    pub fn run(self) -> Result {
        catalog::visit(&self.game, &self)?
    }

    /// Whether a person plays each side.
    fn people<G: Notation>(&self, game: &G) -> Result<[bool; 2]> {
        let players = [Player::FIRST, Player::SECOND];
        let names = players.map(|player| game.player_name(player).to_lowercase());
        let Some(side) = &self.side else {
            return Ok(players.map(|player| player == game.to_move()));
        };
        match side.to_lowercase().as_str() {
            "both" => Ok([true, true]),
            "none" => Ok([false, false]),
            side if ["first", "1", &names[0]].contains(&side) => Ok([true, false]),
            side if ["second", "2", &names[1]].contains(&side) => Ok([false, true]),
            _ => Err(Failure::input(format!(
                "--side `{side}`: choose from first, second, {}, both and none",
                names.join(", ")
            ))),
        }
    }
}

impl Visitor for &Play {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        let record = input::position(&start, self.position.as_deref())?;
        let people = self.people(record.position())?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let engine =
            Engine::new().table_mib(self.resources.mib()).threads(self.resources.threads());
        Session::new(record, people, engine.seed(seed), self.level, self.time).play()
    }
}
