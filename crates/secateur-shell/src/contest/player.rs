//! A player as the command line names it, such as `engine:depth=4,without=killers`.

use std::path::PathBuf;
use std::time::Duration;

use secateur_arena::Entrant;
use secateur_front::matches::{self, Pace};
use secateur_front::{AnyGame, EngineSettings, Found};

use super::limits::Limits;
use crate::failure::{self, Failure};
use crate::program::ChessTools;
use crate::{arguments, input, output};

#[derive(Clone, Debug)]
pub struct Player {
    name: String,
    limits: Limits,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Random,
    Engine {
        settings: EngineSettings,
        overhead: Option<Duration>,
        model: Option<PathBuf>,
        database: Option<PathBuf>,
    },
    Program(UciPlayer),
}

/// A chess program that speaks UCI.
#[derive(Clone, Debug, Default)]
pub struct UciPlayer {
    /// What to run.
    pub path: String,
    /// What to run it with.
    pub arguments: Vec<String>,
    /// The UCI options to set, with their values.
    pub options: Vec<(String, String)>,
}

impl Player {
    pub fn read(text: &str) -> Result<Self, String> {
        // The causes quote the text.
        Self::parse(text).map_err(|cause| output::printable(&cause))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (kind, rest) = text.split_once([':', ',']).unwrap_or((text, ""));
        let mut settings = rest.split(',').map(str::trim).filter(|setting| !setting.is_empty());
        let kind = match kind.trim().to_lowercase().as_str() {
            "random" => Kind::Random,
            "engine" => Kind::Engine {
                settings: EngineSettings::default(),
                overhead: None,
                model: None,
                database: None,
            },
            "uci" => {
                let path = settings.next().ok_or("name a program: uci:PROGRAM")?.to_owned();
                Kind::Program(UciPlayer { path, ..UciPlayer::default() })
            }
            _ => {
                return Err("a player is `random`, `engine[:SETTINGS]` or `uci:PROGRAM`".to_owned());
            }
        };
        let mut player = Self { name: text.to_owned(), limits: Limits::default(), kind };
        for setting in settings {
            let (key, value) =
                setting.split_once('=').ok_or_else(|| format!("`{setting}` is not NAME=VALUE"))?;
            player
                .set(key.trim(), value.trim())
                .map_err(|cause| format!("`{setting}`: {cause}"))?;
        }
        Ok(player)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (key, &mut self.kind) {
            ("name", _) => value.clone_into(&mut self.name),
            (_, Kind::Random) => return Err("the random player has only a name".to_owned()),
            ("depth", _) => self.limits.depth = Some(arguments::whole(value)?),
            ("nodes", _) => self.limits.nodes = Some(arguments::whole(value)?),
            ("time", _) => self.limits.time = Some(arguments::duration(value)?),
            ("overhead", Kind::Engine { overhead, .. }) => {
                *overhead = Some(arguments::duration(value)?);
            }
            ("model" | "database", Kind::Engine { .. }) if value.is_empty() => {
                return Err(format!("name a {key}'s file"));
            }
            ("model", Kind::Engine { model, .. }) => *model = Some(value.into()),
            ("database", Kind::Engine { database, .. }) => *database = Some(value.into()),
            (_, Kind::Engine { settings, .. }) => set_up(settings, key, value)?,
            ("arg", Kind::Program(program)) => program.arguments.push(value.to_owned()),
            (_, Kind::Program(program)) => program.options.push((key.to_owned(), value.to_owned())),
        }
        Ok(())
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The threads that it runs in this process.
    pub fn threads(&self) -> usize {
        if let Kind::Engine { settings, .. } = &self.kind { settings.threads } else { 1 }
    }

    /// There are `chess` tools only in a match of chess.
    pub fn entrant(
        &self,
        game: &Found,
        limits: Limits,
        chess: Option<ChessTools>,
        patience: Duration,
    ) -> failure::Result<Entrant<AnyGame>> {
        let (name, Limits { depth, nodes, time }) = (&self.name, limits);
        match self.kind.clone() {
            Kind::Random => Ok(Entrant::random().named(name)),
            Kind::Engine { mut settings, overhead, model, database } => {
                settings.model = model.map(|path| input::model(&path, &game.start)).transpose()?;
                settings.database =
                    database.map(|path| input::database(&path, game)).transpose()?;
                Ok(matches::entrant(name, settings, Pace { depth, nodes, time, overhead }))
            }
            Kind::Program(program) => chess
                .map(|chess| (chess.entrant)(&program, name, limits, patience))
                .ok_or_else(|| Failure::input(format!("{name}: a UCI program plays only chess"))),
        }
    }
}

fn set_up(settings: &mut EngineSettings, key: &str, value: &str) -> Result<(), String> {
    match key {
        "level" => settings.level = arguments::level(value)?,
        "hash" => settings.hash_mib = arguments::table_size(value)?,
        "threads" => settings.threads = arguments::thread_count(value)?,
        "lossy" => settings.lossy = switch(value)?,
        "rivals" => settings.rivals = Some(arguments::parsed(value)?),
        "without" => settings.without.push(arguments::parsed(value)?),
        _ => {
            let known = "name, depth, nodes, time, model, database, level, hash, threads, \
                         lossy, without, rivals and overhead";
            return Err(format!("the engine's settings are {known}"));
        }
    }
    Ok(())
}

fn switch(value: &str) -> Result<bool, String> {
    match value.to_lowercase().as_str() {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err("write `on` or `off`".to_owned()),
    }
}
