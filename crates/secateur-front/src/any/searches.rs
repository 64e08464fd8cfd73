//! The work that is compiled for each game, because a node's speed counts in it.

use std::any::Any;

use secateur::engine::{Analysis, Engine, Search};
use secateur::solver::{Expectation, Request, Solution, Solver};
use secateur::{Error, Spares};
use secateur_learn::Model;
use secateur_learn::internal::{Court, Seen};

use super::eraser::Erasable;
use super::{AnyDatabase, AnyGame, AnyMove, learning};
use crate::engine::OnDepth;
use crate::{EngineSettings, Searching};

pub(super) type MakeEngine = fn(&EngineSettings, &Spares) -> Box<dyn AnyEngine>;

type MakeSolver = fn(&AnyGame, &Setup<'_>) -> Result<Box<dyn AnySolver>, Error>;

/// The exhaustive searches, and self-play. A program that only plays is smaller without them.
#[derive(Clone, Copy)]
pub(super) struct Exact {
    solver: MakeSolver,
    perft: fn(&AnyGame, u32) -> u64,
    pub(super) home: fn(&AnyGame) -> Box<dyn Court>,
}

impl Exact {
    pub(super) fn of<G: Erasable>() -> Self {
        Self {
            solver: solver::<G>,
            perft: |game, depth| secateur::perft(game.typed::<G>(), depth),
            home: learning::home::<G>,
        }
    }
}

/// Gives a solver a game's board.
pub(super) type Aid<G> = fn(Solver<G>) -> Solver<G>;

/// What a solver is made with.
pub(crate) struct Setup<'a> {
    pub(crate) threads: usize,
    pub(crate) hash_mib: usize,
    pub(crate) spares: &'a Spares,
    /// It has been admitted.
    pub(crate) model: Option<&'a Model>,
    pub(crate) database: Option<&'a AnyDatabase>,
}

fn solver<G: Erasable>(game: &AnyGame, setup: &Setup<'_>) -> Result<Box<dyn AnySolver>, Error> {
    let mut solver = Solver::<G>::new().hash_mib(setup.hash_mib);
    solver = solver.threads(game.threads(setup.threads)).spares(&game.usable(setup.spares));
    if let Some(aid) = game.kind.aid.as_ref().and_then(|aid| aid.downcast_ref::<Aid<G>>()) {
        solver = aid(solver);
    }
    if let Some((model, sight)) = setup.model.zip(game.sight_of::<G>()) {
        solver = solver.model(&Seen::admitted(model, sight));
    }
    if let Some(database) = setup.database {
        solver = solver.database(database.source()?);
    }
    Ok(Box::new(solver))
}

pub(super) fn engine<G: Erasable>(
    settings: &EngineSettings,
    spares: &Spares,
) -> Box<dyn AnyEngine> {
    Box::new(settings.build::<G>().spares(spares))
}

impl AnyGame {
    /// [`secateur::perft`], at the full speed of the game inside.
    ///
    /// # Errors
    /// If the game fails, or was erased without [the solver](super::Eraser::solver).
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        self.unless_failed((self.exact()?.perft)(self, depth))
    }

    pub(crate) fn solver(&self, setup: &Setup<'_>) -> Result<Box<dyn AnySolver>, Error> {
        (self.exact()?.solver)(self, setup)
    }

    pub(crate) fn engine(&self, settings: &EngineSettings, spares: &Spares) -> Box<dyn AnyEngine> {
        let threads = self.threads(settings.threads);
        let (settings, spares) =
            (EngineSettings { threads, ..settings.clone() }, self.usable(spares));
        match settings.model.as_ref().zip(self.kind.sight.as_ref()) {
            Some((model, sight)) => sight.engine(model, &settings, &spares),
            None => (self.kind.engine)(&settings, &spares),
        }
    }

    pub(crate) fn has_solver(&self) -> bool {
        self.kind.exact.is_some()
    }

    pub(super) fn exact(&self) -> Result<Exact, Error> {
        self.kind.exact.ok_or_else(|| Error::Game("this program was built only to play".into()))
    }

    fn usable(&self, spares: &Spares) -> Spares {
        if self.kind.most_threads > 1 { spares.clone() } else { Spares::new() }
    }
}

/// A [`Solver`] of some game.
pub(crate) trait AnySolver: Any + Send + Sync {
    fn is_for(&self, game: &AnyGame) -> bool;
    fn clear(&mut self);
    fn expect(
        &mut self,
        game: &AnyGame,
        request: Request<'_>,
    ) -> Result<Expectation<AnyMove>, Error>;
    /// The `earlier` positions are for a database to look up.
    fn solve(
        &mut self,
        earlier: &[AnyGame],
        game: &AnyGame,
        request: Request<'_>,
    ) -> Result<Solution<AnyMove>, Error>;
}

impl<G: Erasable> AnySolver for Solver<G> {
    fn is_for(&self, game: &AnyGame) -> bool {
        (&*game.position as &dyn Any).is::<G>()
    }

    fn clear(&mut self) {
        Solver::clear(self);
    }

    fn expect(
        &mut self,
        game: &AnyGame,
        request: Request<'_>,
    ) -> Result<Expectation<AnyMove>, Error> {
        Ok(self.solve_expected(game.typed(), request)?.map_moves(AnyMove::new))
    }

    fn solve(
        &mut self,
        earlier: &[AnyGame],
        game: &AnyGame,
        request: Request<'_>,
    ) -> Result<Solution<AnyMove>, Error> {
        let earlier: Vec<G> = earlier.iter().map(|game| game.typed::<G>().clone()).collect();
        Ok(self
            .solve_after(&earlier, game.typed(), request)?
            .map_moves(|mv| AnyMove::new(mv.clone())))
    }
}

/// An [`Engine`] of some game.
pub(crate) trait AnyEngine: Send + Sync {
    fn is_for(&self, game: &AnyGame) -> bool;
    fn clear(&mut self);
    fn consult(&mut self, database: &AnyDatabase) -> Result<(), Error>;
    fn search(
        &mut self,
        game: &AnyGame,
        earlier: Vec<AnyGame>,
        asked: &Searching,
        on_progress: OnDepth<'_>,
    ) -> Result<Analysis<AnyMove>, Error>;
}

impl<G: Erasable> AnyEngine for Engine<G> {
    fn is_for(&self, game: &AnyGame) -> bool {
        (&*game.position as &dyn Any).is::<G>()
    }

    fn clear(&mut self) {
        Engine::clear(self);
    }

    fn consult(&mut self, database: &AnyDatabase) -> Result<(), Error> {
        let source = database.source()?;
        *self = std::mem::take(self).database(source);
        Ok(())
    }

    fn search(
        &mut self,
        game: &AnyGame,
        earlier: Vec<AnyGame>,
        asked: &Searching,
        on_progress: OnDepth<'_>,
    ) -> Result<Analysis<AnyMove>, Error> {
        let erase = |found: &Analysis<G::Move>| found.map_moves(|mv| AnyMove::new(mv.clone()));
        let earlier: Vec<G> = earlier.into_iter().map(AnyGame::into_typed).collect();
        let search = Search::new().history(&earlier).stop(&asked.stop).on_progress(|so_far| {
            on_progress.inspect(|report| report(&erase(so_far)));
        });
        let search = search.only(asked.only.iter().map(|mv| mv.typed::<G::Move>().clone()));
        let search = asked.depth.into_iter().fold(search, Search::depth);
        let search = asked.nodes.into_iter().fold(search, Search::nodes);
        let search = asked.lines.into_iter().fold(search, Search::lines);
        let search = asked.clock.into_iter().fold(search, Search::clock);
        let search = asked.time_limit().into_iter().fold(search, Search::time);
        Ok(erase(&Engine::search(self, game.typed(), search)?))
    }
}
