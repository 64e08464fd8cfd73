//! What to find out, and within which limits.

use std::fmt;
use std::time::Duration;

use super::solution::Progress;
use crate::budget::Limits;
use crate::repetition::Past;
use crate::{Game, Score, Stop};

pub(super) type OnProgress<'a> = Box<dyn FnMut(&Progress) + 'a>;

/// What to find out, and within which limits. By default: the score, the best move and the best
/// line, however long it takes.
///
/// ```
/// use std::time::Duration;
///
/// let request = secateur::solver::Request::new()
///     .all_moves(true)
///     .time(Duration::from_secs(10))
///     .on_progress(|progress| eprintln!("{} to {}", progress.lower(), progress.upper()));
/// ```
#[must_use]
pub struct Request<'a> {
    pub(super) wanted: Wanted,
    pub(super) limits: Limits,
    pub(super) past: Past,
    pub(super) on_progress: Option<OnProgress<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wanted {
    pub(super) precision: Precision,
    pub(super) best_line: bool,
    pub(super) all_moves: bool,
    /// Whether moves are judged by the rule that play must not come back to the root.
    pub(super) minds_root: bool,
}

/// How closely a score is to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    Score,
    Outcome,
    /// Only whether it is at least this.
    Target(Score),
}

impl<'a> Request<'a> {
    /// The score, the best move and the best line, with no limit.
    pub fn new() -> Self {
        let wanted = Wanted {
            precision: Precision::Score,
            best_line: true,
            all_moves: false,
            minds_root: true,
        };
        Self { wanted, limits: Limits::default(), past: Past::default(), on_progress: None }
    }

    /// Finds only whether the position is won, drawn or lost, and a move that keeps it so. That
    /// is faster than finding by how much or how soon.
    pub fn outcome_only(mut self, only: bool) -> Self {
        self.wanted.precision = match self.wanted.precision {
            target @ Precision::Target(_) => target,
            _ if only => Precision::Outcome,
            _ => Precision::Score,
        };
        self
    }

    /// Finds only whether the score is at least `target`, and if so a move that gets it. Then
    /// the solution's lower bound reaches the target, or its upper bound falls short. This
    /// overrides [`outcome_only`](Self::outcome_only).
    pub fn target(mut self, target: Score) -> Self {
        self.wanted.precision = Precision::Target(target);
        self
    }

    /// Whether to follow the best line past its first move, as by default.
    pub fn best_line(mut self, wanted: bool) -> Self {
        self.wanted.best_line = wanted;
        self
    }

    /// Also solves [every legal move](super::Solution::moves).
    pub fn all_moves(mut self, wanted: bool) -> Self {
        self.wanted.all_moves = wanted;
        self
    }

    /// Stops after this long, with true bounds.
    pub fn time(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops once it has entered this many positions, with true bounds. It first finishes
    /// looking at the children of the position at hand.
    pub fn nodes(mut self, limit: u64) -> Self {
        self.limits.nodes = Some(limit);
        self
    }

    /// Stops when `stop` says so, with true bounds.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.limits.stop = Some(stop.clone());
        self
    }

    /// The positions that came before, for the rule on
    /// [repetition](crate::Properties::drawn_at_occurrence). Whether that has drawn the game
    /// already is for [`Record::outcome`](crate::Record::outcome) to say: the solver plays on.
    pub fn history<G: Game>(mut self, history: &[G]) -> Self {
        self.past = Past::of(history);
        self
    }

    /// For strategies, which see for themselves whether their moves go round in circles: these
    /// positions are draws, and no others, not even the one that is solved.
    #[doc(hidden)]
    pub fn closing_only<'g, G: Game + 'g>(
        mut self,
        closed: impl IntoIterator<Item = &'g G>,
    ) -> Self {
        (self.past, self.wanted.minds_root) = (Past::of(closed).all_closed(), false);
        self
    }

    /// Calls `callback` on the calling thread whenever the bounds narrow, and about ten times a
    /// second between.
    pub fn on_progress(mut self, callback: impl FnMut(&Progress) + 'a) -> Self {
        self.on_progress = Some(Box::new(callback));
        self
    }
}

impl Default for Request<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("wanted", &self.wanted)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
