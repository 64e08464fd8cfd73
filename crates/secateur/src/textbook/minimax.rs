//! The search that reads everything.

use super::{Contents, Step, Tree, better};
use crate::Error;

/// The value of `node` when both sides play their best, and MAX moves first if `is_max`.
///
/// ```
/// use secateur::textbook::{Nested, minimax};
///
/// let tree = Nested::node([Nested::leaves([3, 5]), Nested::leaves([2, 9])]);
/// assert_eq!(minimax(&tree, false)?, 5);
/// # Ok::<(), secateur::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoChildren`] for an inner node without children, and any error in reading the tree.
pub fn minimax<T: Tree>(node: T, is_max: bool) -> Result<T::Value, Error> {
    minimax_observed(node, is_max, &mut |_| {})
}

/// [`minimax`], showing every step to `observe` as
/// [`alphabeta_observed`](super::alphabeta_observed) does.
///
/// ```
/// use secateur::textbook::{Nested, Step, minimax_observed};
///
/// let tree = Nested::node([Nested::leaves([3, 5]), Nested::leaves([2, 9])]);
/// let mut leaves = 0;
/// minimax_observed(&tree, true, &mut |step| leaves += u32::from(matches!(step, Step::Leaf(_))))?;
/// assert_eq!(leaves, 4);
/// # Ok::<(), secateur::Error>(())
/// ```
///
/// # Errors
/// As for [`minimax`].
#[expect(clippy::needless_pass_by_value, reason = "a node is a handle, often a reference")]
pub fn minimax_observed<T: Tree>(
    node: T,
    is_max: bool,
    observe: &mut impl FnMut(Step<'_, T>),
) -> Result<T::Value, Error> {
    observe(Step::Enter { node: &node, is_max, window: None });
    let children = match node.read()? {
        Contents::Children(children) => children,
        Contents::Leaf(value) => {
            observe(Step::Leaf(&value));
            return Ok(value);
        }
    };

    // A node is worth its best child: the largest for MAX, the smallest for MIN.
    let mut best = None;
    for child in children {
        let child_is_max = child.is_max(is_max);
        let value = minimax_observed(child, child_is_max, observe)?;
        let so_far = better(best, value, is_max);
        observe(Step::Update { best: &so_far, window: None });
        best = Some(so_far);
    }

    let value = best.ok_or(Error::NoChildren)?;
    observe(Step::Return(&value));
    Ok(value)
}
