//! What the caller asks of one search.

use std::fmt;
use std::time::Duration;

use super::{Analysis, Clock};
use crate::budget::Limits;
use crate::{Game, Stop};

type Progress<'a, M> = Box<dyn FnMut(&Analysis<M>) + 'a>;

/// The limits and circumstances of one [search](super::Engine::search). The first limit to be
/// reached ends it. With none, it goes on until the value is proved, which may be never.
///
/// ```
/// use std::time::Duration;
/// use secateur::Game;
/// use secateur::engine::Search;
///
/// fn three_lines<G: Game>(history: &[G]) -> Search<'_, G> {
///     Search::new()
///         .time(Duration::from_millis(250))
///         .lines(3)
///         .history(history)
///         .on_progress(|so_far| println!("depth {}: {}", so_far.depth(), so_far.value()))
/// }
/// ```
#[must_use]
pub struct Search<'a, G: Game> {
    pub(super) depth: u32,
    pub(crate) to_the_end: bool,
    pub(crate) limits: Limits,
    pub(super) time: Option<Duration>,
    pub(super) clock: Option<Clock>,
    pub(super) ponder: Option<Stop>,
    pub(super) lines: usize,
    pub(super) only: Vec<G::Move>,
    pub(super) history: &'a [G],
    pub(super) progress: Option<Progress<'a, G::Move>>,
}

impl<'a, G: Game> Search<'a, G> {
    /// A search for one best line, without limits.
    pub fn new() -> Self {
        Self {
            depth: u32::MAX,
            to_the_end: false,
            limits: Limits::default(),
            time: None,
            clock: None,
            ponder: None,
            lines: 1,
            only: Vec::new(),
            history: &[],
            progress: None,
        }
    }

    pub(super) fn is_limited_by_depth_alone(&self) -> bool {
        let is_timed = self.time.is_some() || self.clock.is_some();
        self.depth != u32::MAX && self.limits.nodes.is_none() && !is_timed
    }

    pub(super) fn is_limited_by_budget_alone(&self) -> bool {
        let is_timed = self.time.is_some() || self.clock.is_some();
        self.depth == u32::MAX && (self.limits.nodes.is_some() || is_timed)
    }

    /// Ends after searching this many plies deep. Every move is a ply, an extra turn too.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: plies, ..self }
    }

    /// Ends after entering this many positions.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Ends after this much time.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Takes a share of the time on the mover's clock: more when the choice is hard.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Ends once `stop` is stopped, even if that was before the search began.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.limits.stop = Some(stop.clone());
        self
    }

    /// Thinks on the opponent's time: the [time](Self::time) and the [clock](Self::clock) start to
    /// run only when `hit` is stopped. The other limits and a proof still end the search.
    pub fn ponder(self, hit: &Stop) -> Self {
        Self { ponder: Some(hit.clone()), ..self }
    }

    /// Finds the values and lines of this many best moves, and at least one.
    pub fn lines(self, count: usize) -> Self {
        Self { lines: count.max(1), ..self }
    }

    /// Chooses among these moves alone, and gives their value. If none is legal, all moves count.
    pub fn only(self, moves: impl IntoIterator<Item = G::Move>) -> Self {
        Self { only: moves.into_iter().collect(), ..self }
    }

    /// The positions of the game before the one searched, so that repeating them counts towards
    /// a [draw](crate::Properties::drawn_at_occurrence).
    pub fn history(self, history: &'a [G]) -> Self {
        Self { history, ..self }
    }

    /// Calls `report`, on the caller's thread, each time a depth is finished, and now and then
    /// during [playouts](super::Basis::Playouts).
    pub fn on_progress(self, report: impl FnMut(&Analysis<G::Move>) + 'a) -> Self {
        Self { progress: Some(Box::new(report)), ..self }
    }
}

impl<G: Game> Default for Search<'_, G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> fmt::Debug for Search<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("depth", &self.depth)
            .field("nodes", &self.limits.nodes)
            .field("time", &self.time)
            .field("clock", &self.clock)
            .field("lines", &self.lines)
            .finish_non_exhaustive()
    }
}
