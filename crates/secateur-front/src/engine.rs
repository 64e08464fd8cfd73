//! The engine, for whichever game comes.

use std::time::Duration;

use secateur::engine::{self, Analysis, Clock, Level, Rivals, Technique};
use secateur::{Error, Game, Notation, Spares, Stop};
use secateur_learn::Model;

use crate::any::AnyEngine;
use crate::{AnyDatabase, AnyGame, AnyMove, Position, Searched};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// What to call after each depth.
pub type OnDepth<'a> = Option<&'a dyn Fn(&Analysis<AnyMove>)>;

/// The limits of one search. The first to be reached ends it; with none, it takes a second.
#[derive(Clone, Debug, Default)]
pub struct Searching {
    /// Search this many plies deep.
    pub depth: Option<u32>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Stop after this long.
    pub time: Option<Duration>,
    /// Stop when this says so.
    pub stop: Stop,
    /// Find this many best moves, each with its line.
    pub lines: Option<usize>,
    /// Share out the time that is left on this clock.
    pub clock: Option<Clock>,
    /// Choose among these moves, if there are any.
    pub only: Vec<AnyMove>,
}

impl Searching {
    pub(crate) fn time_limit(&self) -> Option<Duration> {
        let is_unlimited = self.depth.is_none() && self.nodes.is_none() && self.clock.is_none();
        self.time.or(is_unlimited.then_some(DEFAULT_TIME))
    }
}

/// How an engine is set up. [`engine::Engine`] has the meanings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineSettings {
    /// How many threads search.
    pub threads: usize,
    /// The most memory that the table may take.
    pub hash_mib: usize,
    /// How well it plays.
    pub level: Level,
    /// Draws lots among equal moves.
    pub seed: Option<u64>,
    /// Whether it uses the techniques that can change a value.
    pub lossy: bool,
    /// The techniques that are turned off.
    pub without: Vec<Technique>,
    /// How the others are expected to play, if not as the engine assumes by itself.
    pub rivals: Option<Rivals>,
    /// Estimates positions in place of the game.
    pub model: Option<Model>,
    /// Looks positions up.
    pub database: Option<AnyDatabase>,
}

impl Default for EngineSettings {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mib: 64,
            level: Level::MAX,
            seed: None,
            lossy: true,
            without: Vec::new(),
            rivals: None,
            model: None,
            database: None,
        }
    }
}

impl EngineSettings {
    /// An engine with these settings, but for the model and the database. A crate that searches with it compiles the search again.
    pub fn build<G: Game + Send>(&self) -> engine::Engine<G> {
        let engine = engine::Engine::new().hash_mib(self.hash_mib).threads(self.threads);
        let engine = engine.level(self.level).lossy(self.lossy);
        let engine = self.without.iter().copied().fold(engine, engine::Engine::without);
        let engine = self.rivals.into_iter().fold(engine, engine::Engine::rivals);
        self.seed.into_iter().fold(engine, engine::Engine::seed)
    }
}

/// An engine that keeps what it learns until it is given another game.
pub struct Engine {
    settings: EngineSettings,
    spares: Spares,
    kept: Option<Box<dyn AnyEngine>>,
    is_stale: bool,
}

impl Engine {
    /// An engine that has learned nothing yet.
    pub fn new(settings: EngineSettings) -> Self {
        Self { settings, spares: Spares::new(), kept: None, is_stale: false }
    }

    /// Also uses the threads that are lent to `spares`.
    #[must_use]
    pub fn spares(self, spares: &Spares) -> Self {
        Self { spares: spares.clone(), ..self }
    }

    /// Makes the next search start afresh.
    pub fn clear(&mut self) {
        self.is_stale = true;
    }

    /// Plays at this level from now on. A change starts afresh.
    pub fn set_level(&mut self, level: Level) {
        if std::mem::replace(&mut self.settings.level, level) != level {
            self.kept = None;
        }
    }

    /// Searches a position of any game, and calls `on_progress` after each depth.
    ///
    /// # Errors
    /// As for [`engine::Engine::search`].
    pub fn search(
        &mut self,
        position: &Position,
        asked: &Searching,
        on_progress: Option<&dyn Fn(&Searched)>,
    ) -> Result<Searched, Error> {
        let (game, earlier) = (position.game(), position.record().history());
        if position.is_drawn_by_repetition() {
            return Ok(Searched::drawn(game, asked));
        }
        // A model's estimates are not in the game's units.
        let shown = self.settings.model.iter().try_fold(game.clone(), AnyGame::judged_by)?;
        let named = |found: &Analysis<AnyMove>| {
            Searched::new(&shown, found, asked, &|moves| game.line_names(moves))
        };
        let report = on_progress.map(|report| move |so_far: &_| report(&named(so_far)));
        let report = report.as_ref().map(|report| report as _);
        Ok(named(&self.analyse(game, earlier.to_vec(), asked, report)?))
    }

    /// Searches `game`, which came after the `earlier` positions.
    ///
    /// # Errors
    /// As for [`engine::Engine::search`].
    pub fn analyse(
        &mut self,
        game: &AnyGame,
        mut earlier: Vec<AnyGame>,
        asked: &Searching,
        on_progress: OnDepth<'_>,
    ) -> Result<Analysis<AnyMove>, Error> {
        // Only a duel needs its past, and only a first attempt can be one.
        game.recasting(asked.time_limit(), |time| {
            let asked = Searching { time, ..asked.clone() };
            self.attempt(game, std::mem::take(&mut earlier), &asked, on_progress)
        })
    }

    fn attempt(
        &mut self,
        game: &AnyGame,
        earlier: Vec<AnyGame>,
        asked: &Searching,
        on_progress: OnDepth<'_>,
    ) -> Result<Analysis<AnyMove>, Error> {
        self.kept.take_if(|kept| !kept.is_for(game));
        let engine = if let Some(kept) = self.kept.take() {
            kept
        } else {
            let EngineSettings { model, database, .. } = &self.settings;
            model.iter().try_for_each(|model| earlier.first().unwrap_or(game).admit(model))?;
            let mut engine = game.engine(&self.settings, &self.spares);
            database.iter().try_for_each(|database| engine.consult(database))?;
            engine
        };
        let engine = self.kept.insert(engine);
        if std::mem::take(&mut self.is_stale) {
            engine.clear();
        }
        engine.search(game, earlier, asked, on_progress)
    }
}
