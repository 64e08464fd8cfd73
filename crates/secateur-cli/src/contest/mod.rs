//! The parts of `secateur match`: who plays, under what limits, and what is written down.

mod calls;
mod declared;
mod info;
mod limits;
mod log;
mod openings;
mod pgn;
mod player;
mod process;
mod program;
mod report;
mod transcript;

pub use calls::Calls;
pub use limits::{Limits, TimeControl};
pub use log::log_writer;
pub use openings::{Openings, Source};
pub use pgn::Pgn;
pub use player::Player;
pub use report::Report;
pub use transcript::Transcript;
