//! What a branching and a depth mean, where a user may give either, both or neither.

use crate::{Error, Family, Tree};

/// Reads a tree, or with a `branching` a row of leaves.
///
/// # Errors
/// As for [`Tree::read`].
pub fn read(text: &str, branching: &[usize]) -> Result<Tree, Error> {
    if branching.is_empty() { Tree::read(text) } else { Tree::read_flat(text, branching) }
}

/// The children at each level of an exercise. One number stands for `depth` levels, or four.
///
/// # Errors
/// If several numbers are given, and not `depth` of them.
pub fn shape(branching: &[usize], depth: Option<usize>) -> Result<Vec<usize>, Error> {
    match (branching, depth) {
        // One level past the limit is enough to be refused.
        (&[each], depth) => Ok(vec![each; depth.unwrap_or(4).min(Tree::MAX_DEPTH + 1)]),
        (levels, Some(depth)) if levels.len() != depth => Err(Error::refused(format!(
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
        return Err(Error::refused(cause));
    };
    Ok(trials.into_iter().fold(Family::new(branching, depth).seed(seed), Family::trials))
}
