//! The defaults of `explain`, `generate`, `compare` and `mark`.

use std::hash::{BuildHasher, RandomState};

pub use secateur_tree::internal::{
    OTHER_ALGORITHMS, family, needs_all_steps, read, read_variants, set, several, shape, value_only,
};

/// How far a game is searched when no depth is given.
pub const GAME_DEPTH: usize = 3;

/// A seed for a new exercise, short enough to copy from the screen.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}
