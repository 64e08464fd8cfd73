//! Minimax and alpha-beta as they are taught.
//!
//! Two players take turns going down a tree. MAX wants to reach a large leaf and MIN a small one.
//! [`minimax`] finds the result of best play by reading every leaf; [`alphabeta`] finds the same
//! result and skips what cannot change it.
//!
//! ```
//! use secateur::textbook::{Nested, alphabeta, minimax};
//!
//! let tree = Nested::node([Nested::leaves([3, 5]), Nested::leaves([2, 9])]);
//! assert_eq!(minimax(&tree, true)?, 3);
//! assert_eq!(alphabeta(&tree, i32::MIN, i32::MAX, true)?, 3);
//! # Ok::<(), secateur::Error>(())
//! ```
//!
//! Both search any [`Tree`]: a [`Nested`] list, a game through [`Lookahead`], or a type of your
//! own. They recurse once for each level of it, and use nothing that the book does not.

mod alphabeta;
mod lookahead;
mod minimax;
mod rules;
mod step;
#[cfg(test)]
mod tests;
mod tree;
mod window;

pub use alphabeta::{alphabeta, alphabeta_observed};
pub use lookahead::Lookahead;
pub use minimax::{minimax, minimax_observed};
pub use rules::Rules;
pub use step::Step;
pub use tree::{Contents, Nested, Tree};
pub use window::Window;

/// The value that the player prefers. On a tie, the one found first stays.
fn better<V: PartialOrd>(best: Option<V>, value: V, is_max: bool) -> V {
    match best {
        Some(best) if is_max && best >= value => best,
        Some(best) if !is_max && best <= value => best,
        _ => value,
    }
}
