//! The engine as a contestant.

use std::time::Duration;

use secateur::engine::{Engine, Search};
use secateur::{Game, Value};

use crate::{Contestant, Failure, Turn};

/// An [`Engine`] with its limits for each move. It also heeds the match's clock, and with neither
/// it searches until the value is proved, which may be never. It plays with the engine's
/// [model](Engine::model), if that has one.
///
/// ```
/// use secateur::Game;
/// use secateur::engine::{Engine, Technique};
/// use secateur_arena::{Entrant, Searcher};
///
/// fn without_killers<G: Game + 'static>() -> Entrant<G> {
///     Entrant::new("no killers", || {
///         Ok(Searcher::new(Engine::new().without(Technique::Killers)).nodes(10_000))
///     })
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Searcher<G: Game> {
    engine: Engine<G>,
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    overhead: Option<Duration>,
    /// The value and the depth of the last move.
    found: Option<(Value, u32)>,
}

impl<G: Game> Searcher<G> {
    /// A contestant that plays this engine's moves, and clears it before each game.
    pub fn new(engine: Engine<G>) -> Self {
        Self { engine, depth: None, nodes: None, time: None, overhead: None, found: None }
    }

    /// Searches each move at most this many plies deep.
    pub fn depth(self, plies: impl Into<Option<u32>>) -> Self {
        Self { depth: plies.into(), ..self }
    }

    /// Searches each move for at most this many nodes.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Searches each move for at most this long.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Allows for this [overhead](secateur::engine::Clock::overhead) on the clock.
    pub fn overhead(self, overhead: impl Into<Option<Duration>>) -> Self {
        Self { overhead: overhead.into(), ..self }
    }
}

impl<G: Game> Contestant<G> for Searcher<G> {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
        let clock = turn.engine_clock(self.overhead);
        let search = Search::new().history(turn.record().history()).stop(turn.stop);
        let search = self.depth.into_iter().fold(search, Search::depth);
        let search = self.nodes.into_iter().fold(search, Search::nodes);
        let search = self.time.into_iter().fold(search, Search::time);
        let search = clock.into_iter().fold(search, Search::clock);
        let analysis = self.engine.search(turn.position(), search)?;
        self.found = Some((analysis.value(), analysis.depth()));
        Ok(analysis.best_move().ok_or("the engine found no move")?.clone())
    }

    fn value(&self) -> Option<Value> {
        self.found.map(|(value, _)| value)
    }

    fn depth_reached(&self) -> Option<u32> {
        self.found.map(|(_, depth)| depth)
    }
}
