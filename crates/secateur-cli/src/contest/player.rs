//! A player as the command line names it, such as `engine:depth=4,without=killers`.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use secateur::Pruning;
use secateur::engine::{Engine, Level, Technique};
use secateur_arena::{Entrant, Searcher};
use secateur_games::catalog::BuiltIn;

use super::Limits;
use super::program::Program;
use crate::arguments;
use crate::failure::{self, Failure};

#[derive(Clone, Debug)]
pub struct Player {
    name: String,
    limits: Limits,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Random,
    Engine(Settings),
    Program(Program),
}

impl Player {
    pub fn read(text: &str) -> Result<Self, String> {
        let (kind, rest) = text.split_once([':', ',']).unwrap_or((text, ""));
        let mut settings = rest.split(',').map(str::trim).filter(|setting| !setting.is_empty());
        let kind = match kind.trim().to_lowercase().as_str() {
            "random" => Kind::Random,
            "engine" => Kind::Engine(Settings::default()),
            "uci" => {
                Kind::Program(Program::new(settings.next().ok_or("name a program: uci:PROGRAM")?))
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
            ("depth", _) => self.limits.depth = Some(number(value)?),
            ("nodes", _) => self.limits.nodes = Some(number(value)?),
            ("time", _) => self.limits.time = Some(arguments::duration(value)?),
            (_, Kind::Engine(settings)) => settings.set(key, value)?,
            (_, Kind::Program(program)) => program.set(key, value),
        }
        Ok(())
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn program(&self) -> Option<&Program> {
        if let Kind::Program(program) = &self.kind { Some(program) } else { None }
    }

    /// The entrant, if this is a player that knows every game.
    pub fn built_in<G: BuiltIn>(&self, start: &G, limits: Limits) -> failure::Result<Entrant<G>> {
        match self.kind.clone() {
            Kind::Random => Ok(Entrant::random().named(&self.name)),
            Kind::Engine(settings) => {
                let pruning = settings.pruning(start.pruning());
                Ok(Entrant::new(&self.name, move || Ok(settings.searcher(pruning, limits))))
            }
            Kind::Program(_) => {
                Err(Failure::input(format!("{}: a UCI program plays only chess", self.name)))
            }
        }
    }
}

type Parameter = fn(Pruning, u32) -> Pruning;

const PARAMETERS: [(&str, Parameter); 6] = [
    ("reductions", Pruning::reductions),
    ("null-move", Pruning::null_move),
    ("futility", Pruning::futility),
    ("reverse-futility", Pruning::reverse_futility),
    ("late-moves", Pruning::late_moves),
    ("singular", Pruning::singular),
];

/// How our own engine is set up.
#[derive(Clone, Debug, Default)]
struct Settings {
    level: Level,
    hash_mib: Option<NonZeroUsize>,
    threads: Option<NonZeroUsize>,
    exact: bool,
    without: Vec<Technique>,
    overhead: Option<Duration>,
    parameters: Vec<(Parameter, u32)>,
}

impl Settings {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        const POSITIVE: &str = "write a whole number above 0";
        match key {
            "level" => {
                self.level = Level::new(number(value)?).ok_or("the levels go from 1 to 10")?;
            }
            "hash" => self.hash_mib = Some(value.parse().map_err(|_| POSITIVE)?),
            "threads" => self.threads = Some(value.parse().map_err(|_| POSITIVE)?),
            "lossy" => self.exact = !switch(value)?,
            "without" => {
                self.without.push(Technique::from_str(value).map_err(|error| error.to_string())?);
            }
            "overhead" => self.overhead = Some(arguments::duration(value)?),
            _ => {
                let parameter = PARAMETERS.iter().find(|(name, _)| *name == key).ok_or_else(|| {
                    format!(
                        "the engine's settings are name, depth, nodes, time, level, hash, threads, \
                         lossy, without, overhead, {}",
                        PARAMETERS.map(|(name, _)| name).join(", ")
                    )
                })?;
                self.parameters.push((parameter.1, number(value)?));
            }
        }
        Ok(())
    }

    /// The game's own pruning with the parameters that were set, if any were.
    fn pruning(&self, own: Pruning) -> Option<Pruning> {
        let changed = self.parameters.iter().fold(own, |pruning, (set, to)| set(pruning, *to));
        (!self.parameters.is_empty()).then_some(changed)
    }

    fn searcher<G: BuiltIn>(&self, pruning: Option<Pruning>, limits: Limits) -> Searcher<G> {
        let engine = Engine::new().level(self.level).lossy(!self.exact);
        let engine =
            self.hash_mib.map(NonZeroUsize::get).into_iter().fold(engine, Engine::table_mib);
        let engine = self.threads.map(NonZeroUsize::get).into_iter().fold(engine, Engine::threads);
        let engine = self.without.iter().copied().fold(engine, Engine::without);
        Searcher::new(pruning.into_iter().fold(engine, Engine::pruning))
            .depth(limits.depth)
            .nodes(limits.nodes)
            .time(limits.time)
            .overhead(self.overhead)
    }
}

fn number<T: FromStr>(value: &str) -> Result<T, String> {
    value.parse().map_err(|_| "write a whole number".to_owned())
}

fn switch(value: &str) -> Result<bool, String> {
    match value.to_lowercase().as_str() {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err("write `on` or `off`".to_owned()),
    }
}
