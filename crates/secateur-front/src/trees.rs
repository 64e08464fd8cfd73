//! The defaults of `explain`, `generate` and `compare`.

use std::hash::{BuildHasher, RandomState};

pub use secateur_tree::internal::{family, needs_all_steps, read, shape};

/// How far a game is searched when no depth is given.
pub const GAME_DEPTH: usize = 3;

/// A seed for a new exercise, short enough to copy from the screen.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
