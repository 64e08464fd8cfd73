//! Tells whether a game has left [`Game::evaluate`] to its default.
//!
//! No answer of `evaluate` can tell, since a real evaluation may be zero anywhere. So the default
//! signs with the name of its type.

use std::any::type_name;
use std::cell::Cell;

use super::Game;
use crate::cpu::{Cpu, Portable};

thread_local! {
    static SIGNED: Cell<&'static str> = const { Cell::new("") };
}

/// The default evaluation of a `G`.
#[inline]
pub(super) fn evaluate<G>() -> i32 {
    SIGNED.set(type_name::<G>());
    0
}

pub(super) fn is_default<G: Game>(game: &G) -> bool {
    SIGNED.set("");
    Portable.evaluate(game);
    SIGNED.get() == type_name::<G>()
}
