//! Names that the Python package still calls.

use crate::{Exercise, GameTree, LeafOrder, Number, Rules};

#[doc(hidden)]
impl Rules {
    pub fn window(self, alpha: Number, beta: Number) -> Self {
        self.alpha(alpha).beta(beta)
    }
}

#[doc(hidden)]
impl Exercise {
    pub fn ordering(self, order: LeafOrder) -> Self {
        self.order(order)
    }
}

#[doc(hidden)]
impl<G: secateur::Game> GameTree<G> {
    #[must_use]
    pub fn estimates(self, estimate: fn(i32) -> Number) -> Self {
        crate::search::show_estimates(self, estimate)
    }
}
