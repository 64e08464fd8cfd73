//! The solver, for whichever game comes.

use std::time::Duration;

use secateur::solver::{Expectation, Progress, Request, Solution};
use secateur::{Error, Game, Notation, Score, Spares, Stop};
use secateur_database::DatabaseError;
use secateur_learn::Model;
use secateur_strategy::{Export, ExportError, Strategy};

use crate::any::{AnySolver, Setup};
use crate::{AnyBook, AnyDatabase, AnyGame, AnyMove, Naming, Position, Solved};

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

impl Solving {
    fn request<'a>(&self, on_progress: &'a mut dyn FnMut(&Progress)) -> Request<'a> {
        let request = Request::new()
            .outcome_only(self.outcome_only)
            .all_moves(self.all_moves)
            .best_line(self.line)
            .stop(&self.stop)
            .on_progress(on_progress);
        let request = self.target.into_iter().fold(request, Request::target);
        let request = self.time.into_iter().fold(request, Request::time);
        self.nodes.into_iter().fold(request, Request::nodes)
    }
}

/// A solver that keeps its table until it is given another game.
pub struct Solver {
    threads: usize,
    hash_mib: usize,
    spares: Spares,
    model: Option<Model>,
    database: Option<AnyDatabase>,
    kept: Option<Box<dyn AnySolver>>,
    is_stale: bool,
}

impl Solver {
    /// A solver with this many threads, and a table of up to this size.
    pub fn new(threads: usize, hash_mib: usize) -> Self {
        Self {
            threads,
            hash_mib,
            spares: Spares::new(),
            model: None,
            database: None,
            kept: None,
            is_stale: false,
        }
    }

    /// Also uses the threads that are lent to `spares`.
    #[must_use]
    pub fn spares(self, spares: &Spares) -> Self {
        Self { spares: spares.clone(), ..self }
    }

    /// Orders moves by a model too.
    #[must_use]
    pub fn model(self, model: Option<Model>) -> Self {
        Self { model, kept: None, ..self }
    }

    /// Looks positions up in a database.
    #[must_use]
    pub fn database(self, database: Option<AnyDatabase>) -> Self {
        Self { database, kept: None, ..self }
    }

    /// Adds to `book` what it remembers of `game`, which it has just solved.
    ///
    /// # Errors
    /// If the game fails.
    pub fn add_to(&self, book: &mut AnyBook, game: &AnyGame) -> Result<(), DatabaseError> {
        let solver = self.kept.as_deref().filter(|kept| kept.is_for(game));
        solver.map_or(Ok(()), |solver| book.add(solver, game))
    }

    /// Makes the next search start with an empty table.
    pub fn clear(&mut self) {
        self.is_stale = true;
    }

    /// Makes the next search start as if for another game.
    pub fn renew(&mut self) {
        self.kept = None;
    }

    /// Solves a position, and calls `on_progress` about ten times a second.
    ///
    /// # Errors
    /// As for [`secateur::solver::Solver::solve_with`].
    pub fn solve(
        &mut self,
        position: &Position,
        asked: &Solving,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solved, Error> {
        let game = position.game();
        if position.is_drawn_by_repetition() {
            return Ok(Solved::drawn(game, asked));
        }
        let earlier = position.record().history();
        self.solve_naming((game, earlier), asked, &|moves| game.line_names(moves), on_progress)
    }

    /// The same for a game after some earlier positions, with its moves by another `name`.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_naming<M: Clone>(
        &mut self,
        (game, earlier): (&AnyGame, &[AnyGame]),
        asked: &Solving,
        name: Naming<'_, M>,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solved<M>, Error> {
        game.recasting(asked.time, |time| {
            let asked = &Solving { time, ..asked.clone() };
            Ok(if game.is_duel() {
                Solved::new(game, &self.prove(game, earlier, asked, on_progress)?, asked, name)
            } else {
                Solved::expected(&self.expect(game, asked, on_progress)?, asked, name)
            })
        })
    }

    /// Solves `game`, which came after the `earlier` positions.
    ///
    /// # Errors
    /// As for [`secateur::solver::Solver::solve_with`].
    pub fn prove(
        &mut self,
        game: &AnyGame,
        earlier: &[AnyGame],
        asked: &Solving,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solution<AnyMove>, Error> {
        let request = asked.request(on_progress).history(earlier);
        let looked_up = if self.database.is_some() { earlier } else { &[] };
        self.for_game(earlier.first().unwrap_or(game))?.solve(looked_up, game, request)
    }

    /// Solves a game with chance or more players.
    ///
    /// # Errors
    /// As for [`secateur::solver::Solver::solve_expected`].
    pub fn expect(
        &mut self,
        game: &AnyGame,
        asked: &Solving,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Expectation<AnyMove>, Error> {
        self.for_game(game)?.expect(game, asked.request(on_progress))
    }

    /// Finds the strategy of a position.
    ///
    /// # Errors
    /// As for [`Export::run`].
    pub fn export(
        &mut self,
        position: &Position,
        export: Export<'_>,
    ) -> Result<Strategy, ExportError> {
        let game = position.game();
        game.require_equality().map_err(|cause| Error::Game(cause.into()))?;
        let solver = self.for_game(position.record().history().first().unwrap_or(game))?;
        export.run_by(
            &mut |game, request| solver.solve(&[], game, request),
            game,
            AnyGame::move_name,
        )
    }

    fn for_game(&mut self, earliest: &AnyGame) -> Result<&mut dyn AnySolver, Error> {
        let solver = if let Some(kept) = self.kept.take().filter(|kept| kept.is_for(earliest)) {
            kept
        } else {
            let Self { threads, hash_mib, ref spares, ref model, ref database, .. } = *self;
            model.iter().try_for_each(|model| earliest.admit(model))?;
            earliest.solver(&Setup {
                threads,
                hash_mib,
                spares,
                model: model.as_ref(),
                database: database.as_ref(),
            })?
        };
        let solver = self.kept.insert(solver);
        if std::mem::take(&mut self.is_stale) {
            solver.clear();
        }
        Ok(&mut **solver)
    }
}
