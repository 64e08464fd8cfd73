//! What the solver asks at each node, and what comes back.

use super::entry::TableKey;
use crate::Score;

/// Is the position with this key worth at least `target`?
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) key: Option<TableKey>,
    pub(super) target: Score,
    pub(super) ply: u32,
}

/// A bound on one side of the target.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) score: Score,
    /// If the score reaches the target, the place of the move that does among the search moves,
    /// if that is known.
    pub(super) index: u32,
}

impl Answer {
    #[inline(always)]
    pub(super) fn without_move(score: Score) -> Self {
        Self { score, index: u32::MAX }
    }
}

/// Why a question has no answer. Nothing is stored on the way out, so the table stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The caller's limits are reached.
    Spent,
    /// This attempt has had its share of the nodes.
    SliceOver,
    /// A line went on too long.
    TooDeep,
    /// A game that was taken to have no draws that depend on the path has shown one.
    Cyclic,
    /// The game is at fault, and the error is kept aside.
    Failed,
    /// Another thread has answered a question on this one's path.
    Overtaken,
    /// The team has its answer, or wants more threads.
    Dismissed,
}
