//! What the checker found.

use secateur::Game;
use secateur::check::{Coverage, Mistake};
use serde::Serialize;

use crate::Style;

/// The most positions that one check may take, since it keeps them all.
pub const MAX_POSITIONS: usize = 10_000_000;
/// Why a finished game is refused.
pub const NOTHING_TO_CHECK: &str =
    "the game is over in this position, so there is nothing to check";

/// What the checker found.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Checked<M = String> {
    /// No mistake. [`Coverage`] has the meanings.
    Passed {
        /// The random games played.
        games: usize,
        /// The positions in them.
        positions: usize,
        /// The pairs of positions that were compared for sharing a key.
        shared_keys: usize,
        /// The positions that were solved to test bounds.
        solved: usize,
    },
    /// A mistake.
    Failed {
        /// What is wrong.
        message: String,
        /// The moves that lead to it.
        moves: Vec<M>,
        /// Both, for people.
        #[serde(skip)]
        words: String,
    },
}

impl<M> Checked<M> {
    /// The `result` of checking `start`.
    pub fn new<G: Game>(
        start: &G,
        result: Result<Coverage, Mistake<G::Move>>,
        style: &impl Style<G, Move = M>,
    ) -> Self {
        match result {
            Ok(Coverage { games, positions, shared_keys, solved, .. }) => {
                Self::Passed { games, positions, shared_keys, solved }
            }
            Err(mistake) => Self::Failed {
                message: mistake.message().to_owned(),
                moves: style.line(start, mistake.moves()),
                words: mistake.to_string(),
            },
        }
    }
}
