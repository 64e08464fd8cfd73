//! The defaults of `explain`, `generate` and `compare`.

use std::hash::{BuildHasher, RandomState};

use secateur_tree::{Error, Family, Format, Tree};

/// How far a game is searched when no depth is given.
pub const GAME_DEPTH: usize = 3;

/// Reads a tree, or with a `branching` a row of leaves.
///
/// # Errors
/// As for [`Tree::read`].
pub fn read(text: &str, branching: &[usize]) -> Result<Tree, Error> {
    if branching.is_empty() { Tree::read(text) } else { Tree::read_flat(text, branching) }
}

/// Whether an explanation in this format is the table of all its steps.
pub fn needs_all_steps(format: Format) -> bool {
    matches!(format, Format::Markdown | Format::Csv)
}

/// A seed for a new exercise, short enough to copy from the screen.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// The children at each level of an exercise. One number stands for `depth` levels, or four.
///
/// # Errors
/// If several numbers are given, and not `depth` of them.
pub fn shape(branching: &[usize], depth: Option<usize>) -> Result<Vec<usize>, Error> {
    match (branching, depth) {
        // One level past the limit is enough to be refused.
        (&[each], depth) => Ok(vec![each; depth.unwrap_or(4).min(Tree::MAX_DEPTH + 1)]),
        (levels, Some(depth)) if levels.len() != depth => Err(Error::Refused(format!(
            "the branching lists {} levels, but the depth is {depth}",
            levels.len()
        ))),
        (levels, _) => Ok(levels.to_vec()),
    }
}

/// The random trees to compare the algorithms on.
///
/// # Errors
/// Unless there are one branching and a depth.
pub fn family(
    branching: &[usize],
    depth: Option<usize>,
    trials: Option<u32>,
    seed: u64,
) -> Result<Family, Error> {
    let (&[branching], Some(depth)) = (branching, depth) else {
        let cause = "give a tree, a game, or one branching and a depth for random trees";
        return Err(Error::Refused(cause.to_owned()));
    };
    Ok(trials.into_iter().fold(Family::new(branching, depth).seed(seed), Family::trials))
}
