//! What Secateur's own command line, Python package and web page need besides the public API.
//! None of it is promised: it may change in any release.

mod edit;
mod frames;
mod requests;
mod scene;

pub use crate::answer::{convention_in_words, several};
pub use crate::choices::Choice;
pub use crate::compare::Panels;
pub use crate::exercise::size;
pub use crate::read::{read, states_role};
pub use crate::render::needs_all_steps;
pub use crate::rules::{OTHER_ALGORITHMS, set};
pub use crate::search::{judged, show_estimates};
pub use crate::sheet::read_variants;
pub use edit::Edit;
pub use requests::{family, shape, value_only};
pub use scene::{Scene, ScoredLine};
