//! What Secateur's other crates share with this one. Any release may change it.

use std::any::Any;

pub use crate::check::board::check_board;
pub use crate::game::board::{Change, Diagram, Grid, Label};
pub use crate::table::advise_huge_pages;
pub use crate::threads::usable as usable_threads;

/// The text of a caught panic.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
