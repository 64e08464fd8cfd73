//! Minimax, without the work that cannot change its answer.

use super::{Contents, Rules, Step, Tree, Window, better};
use crate::Error;

/// The value of `node` as [`minimax`](super::minimax) finds it, if that lies between `alpha` and
/// `beta`. MAX moves first if `is_max`.
///
/// The search fails soft: a result of `alpha` or less means "at most this", and one of `beta` or
/// more means "at least this".
///
/// ```
/// use secateur::textbook::{Nested, alphabeta};
///
/// let tree = Nested::node([Nested::leaves([3, 1]), Nested::leaves([2, 9])]);
/// assert_eq!(alphabeta(&tree, i32::MIN, i32::MAX, true)?, 2);
/// assert_eq!(alphabeta(&tree, 4, 8, true)?, 3); // at most 3
/// # Ok::<(), secateur::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoChildren`] for an inner node without children, and any error in reading the tree.
pub fn alphabeta<T: Tree>(
    node: T,
    alpha: T::Value,
    beta: T::Value,
    is_max: bool,
) -> Result<T::Value, Error> {
    alphabeta_observed(node, Window { alpha, beta }, is_max, Rules::new(), &mut |_| {})
}

/// [`alphabeta`] under any [`Rules`], showing every step to `observe`.
///
/// ```
/// use secateur::textbook::{Nested, Rules, Step, Window, alphabeta_observed};
///
/// let tree = Nested::node([Nested::leaves([3, 5]), Nested::leaves([2, 9])]);
/// let window = Window { alpha: i32::MIN, beta: i32::MAX };
/// let mut read = Vec::new();
/// alphabeta_observed(&tree, window, true, Rules::new(), &mut |step| {
///     if let Step::Leaf(&value) = step {
///         read.push(value);
///     }
/// })?;
/// assert_eq!(read, [3, 5, 2]);
/// # Ok::<(), secateur::Error>(())
/// ```
///
/// # Errors
/// As for [`alphabeta`].
#[expect(clippy::needless_pass_by_value, reason = "a node is a handle, often a reference")]
pub fn alphabeta_observed<T: Tree>(
    node: T,
    window: Window<T::Value>,
    is_max: bool,
    rules: Rules,
    observe: &mut impl FnMut(Step<'_, T>),
) -> Result<T::Value, Error> {
    Search { rules, start: window.clone(), observe }.visit(&node, window, is_max)
}

/// What stays the same throughout a search.
struct Search<V, O> {
    rules: Rules,
    start: Window<V>,
    observe: O,
}

impl<V: Clone + PartialOrd, O> Search<V, O> {
    fn visit<T>(&mut self, node: &T, given: Window<V>, is_max: bool) -> Result<V, Error>
    where
        T: Tree<Value = V>,
        O: FnMut(Step<'_, T>),
    {
        (self.observe)(Step::Enter { node, is_max, window: Some(&given) });
        let children = match node.read()? {
            Contents::Children(children) => children,
            Contents::Leaf(value) => {
                (self.observe)(Step::Leaf(&value));
                return Ok(value);
            }
        };

        let mut window = given.clone();
        let mut best = None;
        for child in children {
            // 1. Search the child, telling it what both players have secured.
            let handed_down = self.hand_down(&window, best.as_ref(), is_max);
            let value = self.visit(&child, handed_down, child.is_max(is_max))?;

            // 2. Keep the best value. It raises alpha for MAX, and lowers beta for MIN.
            let so_far = better(best, value, is_max);
            window.secure(&so_far, is_max);
            (self.observe)(Step::Update { best: &so_far, window: Some(&window) });
            best = Some(so_far);

            // 3. Stop when alpha >= beta. The opponent has as good a choice higher up, and
            //    further children could only make this node worse for them.
            if self.rules.cuts(&window) {
                (self.observe)(Step::Cutoff);
                break;
            }
        }

        let value = self.rules.result(best.ok_or(Error::NoChildren)?, given);
        (self.observe)(Step::Return(&value));
        Ok(value)
    }

    /// The window for the next child. Handing down the whole of it is what makes deep cutoffs.
    fn hand_down(&self, window: &Window<V>, best: Option<&V>, is_max: bool) -> Window<V> {
        if !self.rules.shallow {
            return window.clone();
        }
        let mut parents_only = self.start.clone();
        if let Some(best) = best {
            parents_only.secure(best, is_max);
        }
        parents_only
    }
}
