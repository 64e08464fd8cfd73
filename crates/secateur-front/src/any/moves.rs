//! Any move as one type.

use std::any::Any;
use std::fmt::{self, Debug};

use smallbox::space::S2;
use smallbox::{SmallBox, smallbox};

use super::ONE_GAME;

/// A move of an [`AnyGame`](super::AnyGame). One of up to two words needs no allocation.
pub struct AnyMove(SmallBox<dyn Move, S2>);

impl AnyMove {
    /// Erases a move.
    pub fn new<M: Clone + Eq + Debug + Send + Sync + 'static>(mv: M) -> Self {
        Self(smallbox!(mv))
    }

    /// The move inside, if it is an `M`.
    pub fn downcast<M: 'static>(&self) -> Option<&M> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(super) fn typed<M: 'static>(&self) -> &M {
        self.downcast().expect(ONE_GAME)
    }
}

trait Move: Any + Debug + Send + Sync {
    fn duplicate(&self) -> AnyMove;
    fn is(&self, other: &AnyMove) -> bool;
}

impl<M: Clone + Eq + Debug + Send + Sync + 'static> Move for M {
    fn duplicate(&self) -> AnyMove {
        AnyMove::new(self.clone())
    }

    fn is(&self, other: &AnyMove) -> bool {
        other.downcast() == Some(self)
    }
}

impl Clone for AnyMove {
    fn clone(&self) -> Self {
        (*self.0).duplicate()
    }
}

impl PartialEq for AnyMove {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).is(other)
    }
}

impl Eq for AnyMove {}

impl Debug for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
