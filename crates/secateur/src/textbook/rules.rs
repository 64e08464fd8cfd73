//! The points on which books differ.

use super::Window;

/// The points on which books differ. None of them changes a value inside the starting window.
///
/// ```
/// use secateur::textbook::{Rules, Window};
///
/// let tie = Window { alpha: 3, beta: 3 };
/// assert!(Rules::new().cuts(&tie));
/// assert!(!Rules::new().strict(true).cuts(&tie));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    strict: bool,
    fail_hard: bool,
    pub(super) shallow: bool,
}

impl Rules {
    /// The usual rules: cut when alpha >= beta, fail soft, and make deep cutoffs too.
    pub const fn new() -> Self {
        Self { strict: false, fail_hard: false, shallow: false }
    }

    /// Cuts only when alpha > beta, so that ties are searched to the end.
    pub const fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Makes an inner node return the edge of its window in place of a value beyond it.
    pub const fn fail_hard(self, fail_hard: bool) -> Self {
        Self { fail_hard, ..self }
    }

    /// Tells a node only what its parent has secured, which gives up the deep cutoffs.
    pub const fn shallow(self, shallow: bool) -> Self {
        Self { shallow, ..self }
    }

    /// Whether a node with this window stops.
    pub fn cuts<V: PartialOrd>(self, window: &Window<V>) -> bool {
        if self.strict { window.alpha > window.beta } else { window.alpha >= window.beta }
    }

    /// What an inner node returns, having been given `window` and found `best`.
    pub fn result<V: PartialOrd>(self, best: V, window: Window<V>) -> V {
        if self.fail_hard && best < window.alpha {
            window.alpha
        } else if self.fail_hard && best > window.beta {
            window.beta
        } else {
            best
        }
    }
}
