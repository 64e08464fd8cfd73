//! What an observer sees.

use super::{Tree, Window};

/// One step of a search. Each is about the latest node that was entered and not yet left.
///
/// An observer is a closure that takes steps. One that does nothing is compiled away.
#[derive(Debug)]
#[non_exhaustive]
pub enum Step<'a, T: Tree> {
    /// The search goes down to a node.
    #[non_exhaustive]
    Enter {
        /// The node.
        node: &'a T,
        /// Whether MAX moves there.
        is_max: bool,
        /// The window that it is given. Minimax has none.
        window: Option<&'a Window<T::Value>>,
    },
    /// The node is a leaf with this value, and the search leaves it.
    Leaf(&'a T::Value),
    /// A child has returned.
    #[non_exhaustive]
    Update {
        /// The best value so far for the player at the node.
        best: &'a T::Value,
        /// The window, narrowed by that value. Minimax has none.
        window: Option<&'a Window<T::Value>>,
    },
    /// The window has closed, so any further children are skipped.
    Cutoff,
    /// The search leaves an inner node with this result.
    Return(&'a T::Value),
}
