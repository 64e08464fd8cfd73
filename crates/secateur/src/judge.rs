//! How a learned model reaches the searches.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::{Error, Game, Pruning};

/// What can estimate a game's positions in place of [`Game::evaluate`]: a `Model` from the crate
/// `secateur-learn`. It is not for other crates to implement.
pub trait Evaluator<G> {
    #[doc(hidden)]
    fn bench(&self) -> Bench<G>;
}

/// Gives a position's estimate, for the side to move. Each thread has its own.
pub type Judge<'a, G> = Box<dyn FnMut(&G) -> i32 + 'a>;

/// The same in a game that is no duel: the payoff that a seat may expect.
pub type Seer<'a, G> = Box<dyn FnMut(&G, usize) -> f64 + 'a>;

/// Where a search gets its judges. Only functions name the game's type, so that a search may
/// still outlive what its game borrows.
pub struct Bench<G> {
    /// What the functions below are given.
    pub model: Arc<dyn Any + Send + Sync + RefUnwindSafe>,
    /// Refuses another game, by the earliest position that is known of it. It may look less closely
    /// if it is told that a position of this variant has passed before.
    pub admit: fn(&dyn Any, &G, bool) -> Result<(), Error>,
    /// A judge of the game that was admitted.
    pub judge: for<'a> fn(&'a dyn Any) -> Judge<'a, G>,
    /// A seer of it.
    pub seer: for<'a> fn(&'a dyn Any) -> Seer<'a, G>,
    /// The margins that suit the model's units.
    pub pruning: Pruning,
}

/// A search's model.
pub(crate) struct Counsel<G> {
    pub(crate) bench: Bench<G>,
    /// The variant of the game that the model has been found to fit.
    admitted: Option<u64>,
}

impl<G: Game> Counsel<G> {
    pub(crate) fn of(model: &impl Evaluator<G>) -> Self {
        Self { bench: model.bench(), admitted: None }
    }

    /// Refuses a game that is not the model's.
    pub(crate) fn admit(&mut self, earliest: &G) -> Result<(), Error> {
        let variant = Some(earliest.properties().variant);
        (self.bench.admit)(&*self.bench.model, earliest, self.admitted == variant)?;
        self.admitted = variant;
        Ok(())
    }

    /// A judge of the game that was admitted, for one thread.
    pub(crate) fn judge(&self) -> Judge<'_, G> {
        (self.bench.judge)(&*self.bench.model)
    }

    pub(crate) fn seer(&self) -> Seer<'_, G> {
        (self.bench.seer)(&*self.bench.model)
    }
}
