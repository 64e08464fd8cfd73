//! Reads game trees, and explains and draws their search.
//!
//! ```
//! use secateur_tree::{Format, Rules, Subject, Tree};
//!
//! let tree: Tree = "[[3,5],[2,9]]".parse()?;
//! let explanation = tree.explain(&Rules::new())?;
//! assert_eq!(explanation.value().to_string(), "3");
//!
//! let cutoff = &explanation.cutoffs()[0];
//! assert_eq!(explanation.proof(cutoff), "C is at most 2, and MAX already has 3 at A");
//! assert!(explanation.render(Format::Svg)?.starts_with("<svg"));
//! # Ok::<(), secateur_tree::Error>(())
//! ```
//!
//! A [`Subject`] is a [`Tree`] or a [`GameTree`]. Searching one under some [`Rules`] gives an
//! [`Explanation`]. An [`Answer`] checks a student's work against it, an [`Exercise`] makes trees
//! to practise on, and a [`Comparison`] sets the algorithms side by side.

mod answer;
mod choices;
mod compare;
mod draw;
mod error;
mod exercise;
mod explain;
mod number;
#[cfg(feature = "page")]
pub mod page;
mod read;
mod rules;
mod search;
mod stack;
mod text;
mod tree;

pub use answer::{Answer, Finding, Verdict};
pub use choices::{Algorithm, Cut, Fail, Format, Order, Side};
pub use compare::{Comparison, Family};
pub use error::{Error, Place};
pub use exercise::{Exercise, Ordering};
pub use explain::{Bound, Claim, Cutoff, Event, Explanation, NodeId, Step};
pub use number::Number;
pub use rules::Rules;
pub use search::{GameTree, Subject};
pub use tree::{Tree, TreeBuilder};
