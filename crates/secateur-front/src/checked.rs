//! What the checker found.

use secateur::check::{Coverage, Mistake};
use serde::Serialize;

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
        /// The positions that were compared with their image under a symmetry of the board.
        images: usize,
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
    /// The checker's `result`, with the moves as `name` gives them.
    pub fn new<N>(result: Result<Coverage, Mistake<N>>, name: impl Fn(&[N]) -> Vec<M>) -> Self {
        match result {
            Ok(Coverage { games, positions, shared_keys, solved, images, .. }) => {
                Self::Passed { games, positions, shared_keys, solved, images }
            }
            Err(mistake) => Self::Failed {
                message: mistake.message().to_owned(),
                moves: name(mistake.moves()),
                words: mistake.to_string(),
            },
        }
    }
}
