//! Learning a game, and judging its positions by a model.

use std::any::Any;
use std::sync::Arc;

use secateur::internal::{Diagram, misfit};
use secateur::{Error, LayoutError, Spares};
use secateur_learn::internal::{Court, Courts, Home, Seen, Shape, Sight};
use secateur_learn::{LearnError, Learner, Model};
use secateur_tree::Number;

use super::eraser::Erasable;
use super::{AnyEngine, AnyGame, Kind, ONE_GAME};
use crate::EngineSettings;

const NO_BOARD: &str = "a model needs the game's board: implement `Board` in Rust, or give the \
                        class a method `secateur_board` in Python";

/// The [`Sight`] of some game.
pub(super) trait AnySight: Any + Send + Sync {
    /// The same, for the work in which a position's speed does not count.
    fn erased(&self) -> Sight<AnyGame>;
    fn name(&self, game: &AnyGame) -> String;
    fn diagram(&self, game: &AnyGame) -> Result<Diagram, LayoutError>;
    fn read(&self, game: &AnyGame, shape: &Shape, cells: &mut [u8], counters: &mut [i32]);
    /// An engine with a model that has been admitted.
    fn engine(
        &self,
        model: &Model,
        settings: &EngineSettings,
        spares: &Spares,
    ) -> Box<dyn AnyEngine>;
}

impl<G: Erasable> AnySight for Sight<G> {
    fn erased(&self) -> Sight<AnyGame> {
        Sight {
            name: |game| seeing(game).name(game),
            diagram: |game| seeing(game).diagram(game),
            read: |game, shape, cells, counters| seeing(game).read(game, shape, cells, counters),
            is_interpreted: self.is_interpreted,
        }
    }

    fn name(&self, game: &AnyGame) -> String {
        (self.name)(game.typed())
    }

    fn diagram(&self, game: &AnyGame) -> Result<Diagram, LayoutError> {
        (self.diagram)(game.typed())
    }

    fn read(&self, game: &AnyGame, shape: &Shape, cells: &mut [u8], counters: &mut [i32]) {
        (self.read)(game.typed(), shape, cells, counters);
    }

    fn engine(
        &self,
        model: &Model,
        settings: &EngineSettings,
        spares: &Spares,
    ) -> Box<dyn AnyEngine> {
        Box::new(settings.build::<G>().spares(spares).model(&Seen::admitted(model, *self)))
    }
}

/// Plays a learner's games from `start`. It is no part of [`AnySight`], so that a program which
/// only plays leaves it out.
pub(super) fn home<G: Erasable>(start: &AnyGame) -> Box<dyn Court> {
    let sight = start.sight_of().expect("only a game with a sight is learned");
    Box::new(Home { start: start.typed::<G>().clone(), sight })
}

fn seeing(game: &AnyGame) -> &dyn AnySight {
    game.sight().expect("only a game with a sight is seen or learned")
}

impl AnyGame {
    /// Learns the game that begins here, on up to so many threads.
    ///
    /// # Errors
    /// If it has no board, and as for [`Learner::learn`].
    pub fn learn(&self, learner: Learner<'_>, threads: usize) -> Result<Model, LearnError> {
        let home = self.sight().and(self.exact())?.home;
        self.learn_at(learner, Courts::at_home(self.threads(threads), &|| home(self)))
    }

    /// Learns it from games that are played elsewhere, each court with a [`home`](Self::home).
    ///
    /// # Errors
    /// As for [`learn`](Self::learn).
    pub fn learn_at(
        &self,
        mut learner: Learner<'_>,
        courts: Courts<'_>,
    ) -> Result<Model, LearnError> {
        let survey = learner.survey(self, self.sight()?.erased())?;
        learner.learn_at(&survey, courts)
    }

    /// Plays a learner's games from here, on the calling thread.
    ///
    /// # Errors
    /// If the game has no board.
    pub fn home(&self) -> Result<Box<dyn Court>, Error> {
        Ok((self.sight().and(self.exact())?.home)(self))
    }

    /// Refuses a model of another game. Ask the earliest position that is known, since only from
    /// the start can the rules be compared.
    ///
    /// # Errors
    /// With the reason.
    pub fn admit(&self, model: &Model) -> Result<(), Error> {
        model.admit(self, self.sight()?.erased())
    }

    /// As [`admit`](Self::admit), for the position at which the game begins. A model that was
    /// learned from another is then for another variant, whatever its name.
    ///
    /// # Errors
    /// With the reason.
    pub fn admit_at_start(&self, model: &Model) -> Result<(), Error> {
        model.admit_at_start(self, self.sight()?.erased())
    }

    /// The same position, but [evaluated](secateur::Game::evaluate) by a model that has been
    /// [admitted](Self::admit): for the textbook searches. The engine takes it as a setting.
    ///
    /// # Errors
    /// If the game has no board.
    pub fn judged_by(self, model: &Model) -> Result<Self, Error> {
        let judge = Some(Arc::new(Seen::admitted(model, self.sight()?.erased())));
        let kind = Kind { judge, estimate: Number::from, ..Kind::clone(&self.kind) };
        Ok(Self { kind: Arc::new(kind), ..self })
    }

    pub(super) fn sight_of<G: Erasable>(&self) -> Option<Sight<G>> {
        Some(*(self.kind.sight.as_deref()? as &dyn Any).downcast_ref().expect(ONE_GAME))
    }

    fn sight(&self) -> Result<&dyn AnySight, Error> {
        self.kind.sight.as_deref().ok_or_else(|| misfit(NO_BOARD.into()))
    }
}
