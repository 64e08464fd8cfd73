//! The solver, for whichever game comes.

use std::time::Duration;

use secateur::Spares;
use secateur::solver::{self, Progress, Request};
use secateur::{Error, Game, Notation, Score, Stop};
use secateur_strategy::{Export, ExportError, Strategy};

use crate::slot::Slot;
use crate::{Position, Solved, Style};

/// What to find out about a position, and within which limits. [`Request`] has the meanings.
#[derive(Clone, Debug, Default)]
pub struct Solving {
    /// Stop after this long.
    pub time: Option<Duration>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Stop when this says so.
    pub stop: Stop,
    /// Find only who wins.
    pub outcome_only: bool,
    /// Find only whether the score is at least this.
    pub target: Option<Score>,
    /// Solve every legal move too.
    pub all_moves: bool,
    /// Follow the best line past its first move.
    pub line: bool,
}

/// A solver that keeps its table until it is given another game.
#[derive(Debug)]
pub struct Solver {
    threads: usize,
    hash_mib: usize,
    spares: Spares,
    slot: Slot,
    is_stale: bool,
}

impl Solver {
    /// A solver with this many threads, and a table of up to this size.
    pub fn new(threads: usize, hash_mib: usize) -> Self {
        Self { threads, hash_mib, spares: Spares::new(), slot: Slot::default(), is_stale: false }
    }

    /// Also uses the threads that are lent to `spares`.
    #[must_use]
    pub fn spares(self, spares: &Spares) -> Self {
        Self { spares: spares.clone(), ..self }
    }

    /// Makes the next search start with an empty table.
    pub fn clear(&mut self) {
        self.is_stale = true;
    }

    /// Solves a position of a built-in game, and calls `on_progress` about ten times a second.
    ///
    /// # Errors
    /// As for [`solver::Solver::solve_with`].
    pub fn solve(
        &mut self,
        position: &Position,
        asked: &Solving,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solved, Error> {
        position.record.solve(self, asked, on_progress)
    }

    /// Solves a position of any game, which came after the `earlier` ones.
    ///
    /// # Errors
    /// As for [`solver::Solver::solve_with`].
    pub fn solve_game<G: Notation + Send + 'static, S: Style<G>>(
        &mut self,
        (game, earlier): (&G, &[G]),
        asked: &Solving,
        style: &S,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solved<S::Move>, Error> {
        let solver = self.for_game();
        let request = Request::new()
            .outcome_only(asked.outcome_only)
            .all_moves(asked.all_moves)
            .best_line(asked.line)
            .history(earlier)
            .stop(&asked.stop)
            .on_progress(on_progress);
        let request = asked.target.into_iter().fold(request, Request::target);
        let request = asked.time.into_iter().fold(request, Request::time);
        let request = asked.nodes.into_iter().fold(request, Request::nodes);
        Ok(Solved::new(game, &solver.solve_with(game, request)?, asked, style))
    }

    /// Finds the strategy of a position of a built-in game.
    ///
    /// # Errors
    /// As for [`Export::run`].
    pub fn export(
        &mut self,
        position: &Position,
        export: Export<'_>,
    ) -> Result<Strategy, ExportError> {
        position.record.export(self, export)
    }

    pub(crate) fn for_game<G: Game + Send + 'static>(&mut self) -> &mut solver::Solver<G> {
        let solver = self.slot.get_or(|| {
            let solver = solver::Solver::<G>::new().hash_mib(self.hash_mib);
            solver.threads(self.threads).spares(&self.spares)
        });
        if std::mem::take(&mut self.is_stale) {
            solver.clear();
        }
        solver
    }
}
