#![doc = include_str!("../README.md")]
#![allow(clippy::mutable_key_type, reason = "a tree's caches play no part in a node's hash")]

// Each group of modules uses only those above it.
mod error;
mod limits;
mod stack;
mod text;

mod choices;
mod number;
mod role;
mod rules;

mod read;
mod record;
mod tree;

mod explain;

mod draw;
mod search;

mod render;

mod answer;
mod compare;
mod exercise;
mod sheet;

#[doc(hidden)]
pub mod internal;

pub use answer::{Answer, Finding, Marks, Part};
pub use choices::{Algorithm, Cut, Fail, Format, Order, Side};
pub use compare::{Comparison, Family};
pub use error::Error;
pub use exercise::{Exercise, LeafOrder};
pub use explain::{Cutoff, CutoffKind, Event, Explanation, Node, Step};
pub use number::Number;
pub use record::{Bound, NodeValue};
pub use role::Role;
pub use rules::Rules;
pub use search::{GameTree, Subject};
pub use sheet::{MarkSheet, Variants};
pub use tree::{Tree, TreeBuilder};
