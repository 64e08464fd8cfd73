//! `secateur play`

mod console;
mod order;
mod session;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::ArgPredicate;
use secateur::Game;
use secateur::engine::Level;
use secateur_front::strategies::Finding;
use secateur_front::trees::new_seed;
use secateur_front::{Engine, EngineSettings, Position, words};

use super::verify::Opened;
use crate::arguments::{self, DatabaseFile, ModelFile, POSITION_HELP, Resources};
use crate::failure::{Failure, Result};
use crate::input;
use crate::program::Program;
pub use console::Console;
use console::Terminal;
pub use session::Session;

/// Play against the engine in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
During the game, type a move or one of: hint, undo, moves, board, level N, swap, new, help, quit.")]
pub struct Play {
    #[arg(required_unless_present = "strategy")]
    game: Option<String>,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// Your side: first, second, its name or number in the game, both, all or none [default: the side to move]
    #[arg(long)]
    side: Option<String>,
    /// The engine's strength, from 1 to 10; with a database it is 10 by default
    #[arg(long, value_name = "N", default_value = "5", default_value_if("database", ArgPredicate::IsPresent, "10"), value_parser = arguments::level)]
    level: Level,
    /// The longest that the engine thinks about a move or a hint
    #[arg(long, value_name = "T", default_value = "1s", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Duration,
    #[command(flatten)]
    model: ModelFile,
    #[command(flatten)]
    database: DatabaseFile,
    /// Fix the dice and the engine's random choices [default: other ones in each game]
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    seed: Option<u64>,
    /// Play against this file from `solve --strategy`, which needs no search
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "side", "level", "model", "database"])]
    strategy: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

impl Play {
    pub fn run(self, program: &Program) -> Result {
        let (position, strategy, model, database) = if let Some(path) = &self.strategy {
            let Opened { start, strategy, .. } = self.open(path, program)?;
            (start, Some(strategy), None, None)
        } else {
            let game = program.game(self.game.as_deref().unwrap_or_default())?;
            let position = input::position(&game.start, self.position.as_deref())?;
            (position, None, self.model.open(&game.start)?, self.database.open(&game)?)
        };
        let people = people(&position, self.side.as_deref())
            .map_err(|cause| Failure::Input(format!("--side {cause}")))?;
        let seed = self.seed.unwrap_or_else(new_seed);
        let engine = Engine::new(EngineSettings {
            threads: self.resources.threads(),
            hash_mib: self.resources.mib(),
            seed: Some(seed),
            model,
            database,
            ..EngineSettings::default()
        });
        let mut terminal = Terminal::new(&program.interrupt);
        let session = Session::new(position, people, engine, self.level, self.time, &mut terminal);
        session.rolling(seed).following(strategy).play().map(drop)
    }

    /// A strategy that verifies has an answer to every move.
    fn open(&self, path: &Path, program: &Program) -> Result<Opened> {
        let opened = Opened::new(path, self.game.as_deref(), program)?;
        match opened.finding {
            Finding::Proof { .. } => Ok(opened),
            Finding::Flaw { .. } => opened.report().and(Err(Failure::Check)),
        }
    }
}

/// Whether a person plays each side, if they have asked for `side`.
///
/// # Errors
/// If there is no such side, with those that there are.
pub fn people(position: &Position, side: Option<&str>) -> std::result::Result<Vec<bool>, String> {
    let (game, seats) = (position.game(), words::seats(position.game()));
    let only = |own: usize| (0..seats).map(|seat| seat == own).collect();
    let Some(side) = side else { return Ok(only(game.seat_to_move())) };
    let names: Vec<_> = (0..seats).map(|seat| words::seat(game, seat).to_lowercase()).collect();
    let (asked, ordinals) = (side.to_lowercase(), ["first", "second", "third", "fourth"]);
    let is_named =
        |&seat: &usize| names[seat] == asked || ordinals.get(seat) == Some(&asked.as_str());
    let numbered =
        asked.parse().ok().filter(|number| (1..=seats).contains(number)).map(|number| number - 1);
    match (asked.as_str(), (0..seats).find(is_named).or(numbered)) {
        ("both" | "all", _) => Ok(vec![true; seats]),
        ("none", _) => Ok(vec![false; seats]),
        (_, Some(seat)) => Ok(only(seat)),
        _ => {
            let (ordinals, all) =
                (ordinals[..seats.min(4)].join(", "), if seats == 2 { "both" } else { "all" });
            Err(format!("`{side}`: choose from {ordinals}, {}, {all} and none", names.join(", ")))
        }
    }
}
