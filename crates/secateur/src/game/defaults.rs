//! Tells whether a game has left a method to its default.
//!
//! No answer can tell, since a real evaluation may be zero anywhere, and chance may come late. So
//! the default signs with the name of its type.

use std::any::type_name;
use std::cell::Cell;

/// A method whose default signs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    Evaluate,
    ChanceToMove,
    SeatToMove,
}

thread_local! {
    static SIGNED: Cell<Option<(&'static str, Method)>> = const { Cell::new(None) };
}

impl Method {
    #[inline]
    pub(super) fn sign<G>(self) {
        SIGNED.set(Some((type_name::<G>(), self)));
    }

    /// Whether `ask` ends in the default that a `G` has for this method.
    pub(super) fn is_default<G, T>(self, ask: impl FnOnce() -> T) -> bool {
        SIGNED.set(None);
        ask();
        SIGNED.get() == Some((type_name::<G>(), self))
    }
}
