//! The engine, for whichever game comes.

use std::time::Duration;

use secateur::engine::{self, Level, Search, Technique};
use secateur::{Error, Game, Notation, Spares, Stop};

use crate::slot::Slot;
use crate::{Position, Searched, Style};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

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
        }
    }
}

impl EngineSettings {
    /// An engine with these settings. A crate that searches with it compiles the search again.
    pub fn build<G: Game + Send>(&self) -> engine::Engine<G> {
        let engine = engine::Engine::new().hash_mib(self.hash_mib).threads(self.threads);
        let engine = engine.level(self.level).lossy(self.lossy);
        let engine = self.without.iter().copied().fold(engine, engine::Engine::without);
        self.seed.into_iter().fold(engine, engine::Engine::seed)
    }
}

/// An engine that keeps what it learns until it is given another game.
#[derive(Debug)]
pub struct Engine {
    settings: EngineSettings,
    spares: Spares,
    slot: Slot,
    is_stale: bool,
}

impl Engine {
    /// An engine that has learned nothing yet.
    pub fn new(settings: EngineSettings) -> Self {
        Self { settings, spares: Spares::new(), slot: Slot::default(), is_stale: false }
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
            self.slot = Slot::default();
        }
    }

    /// Searches a position of a built-in game, and calls `on_progress` after each depth.
    ///
    /// # Errors
    /// As for [`engine::Engine::search`].
    pub fn search(
        &mut self,
        position: &Position,
        asked: &Searching,
        on_progress: Option<&dyn Fn(&Searched)>,
    ) -> Result<Searched, Error> {
        position.record.search(self, asked, on_progress)
    }

    /// Searches a position of any game, which came after the `earlier` ones.
    ///
    /// # Errors
    /// As for [`engine::Engine::search`].
    pub fn search_game<G: Notation + Send + 'static, S: Style<G>>(
        &mut self,
        (game, earlier): (&G, &[G]),
        asked: &Searching,
        style: &S,
        on_progress: Option<&impl Fn(&Searched<S::Move>)>,
    ) -> Result<Searched<S::Move>, Error> {
        let engine = self.slot.get_or(|| self.settings.build::<G>().spares(&self.spares));
        if std::mem::take(&mut self.is_stale) {
            engine.clear();
        }
        let unlimited = asked.depth.is_none() && asked.nodes.is_none();
        let time = asked.time.or(unlimited.then_some(DEFAULT_TIME));
        let search = Search::new().history(earlier).stop(&asked.stop).on_progress(|so_far| {
            on_progress.inspect(|report| report(&Searched::new(game, so_far, asked, style)));
        });
        let search = asked.depth.into_iter().fold(search, Search::depth);
        let search = asked.nodes.into_iter().fold(search, Search::nodes);
        let search = asked.lines.into_iter().fold(search, Search::lines);
        let search = time.into_iter().fold(search, Search::time);
        Ok(Searched::new(game, &engine.search(game, search)?, asked, style))
    }
}
