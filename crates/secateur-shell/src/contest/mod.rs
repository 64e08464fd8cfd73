//! The parts of `secateur match`: who plays, under what limits, and what is written down.

mod calls;
mod limits;
mod log;
mod openings;
mod player;
mod report;
mod transcript;

pub use calls::Calls;
pub use limits::{Limits, TimeControl};
pub use log::log_writer;
pub use openings::{Openings, Source};
pub use player::{Player, UciPlayer};
pub use report::Report;
pub use transcript::{Transcript, Writer};
