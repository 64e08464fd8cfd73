//! Requests that every front end makes alike.

use crate::number::tuple;
use crate::tree::Kind;
use crate::{Error, Family, Rules, Subject, Tree};

/// A tree's value or payoffs, found as quickly as can be, and the notes on it.
///
/// # Errors
/// As for [`Subject::explain`].
pub fn value_only(tree: &Tree, rules: &Rules) -> Result<(String, Vec<String>), Error> {
    if tree.kind() == Kind::Plain {
        return Ok((tree.value(rules)?.to_string(), rules.settle(Some(tree))?.1));
    }
    let search = tree.explain(rules)?;
    Ok((search.payoffs().map_or_else(|| search.value().to_string(), tuple), search.notes))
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
