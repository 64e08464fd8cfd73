//! How Secateur's crates write and seal their files. Any release may change these names; the
//! formats stay readable.

mod replace;
mod seal;

pub use replace::{replace, replace_from};
pub use seal::{Format, SealError};
