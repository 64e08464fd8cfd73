//! Learns a game by self-play, from its rules and its [board](secateur::Board).
//!
//! ```
//! use secateur::engine::{Engine, Search};
//! use secateur_games::TicTacToe;
//! use secateur_learn::Learner;
//!
//! let game = TicTacToe::new();
//! let model = Learner::new().games(200).learn(&game)?;
//! let analysis = Engine::new().model(&model).search(&game, Search::new().depth(2))?;
//! assert!(analysis.best_move().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The model so far plays against itself (`descent.rs`, or `greedy.rs` with chance or more
//! players). Each position that it searches gets a
//! target from what came after it, and a small network is moved towards the targets of recent
//! games (`student.rs`). `school.rs` runs both at once.

mod adam;
mod cast;
mod court;
mod crew;
mod descent;
mod error;
mod file;
mod greedy;
mod inputs;
mod ladder;
mod learner;
mod model;
mod network;
mod plot;
mod replay;
mod rules;
mod school;
mod selfplay;
mod shape;
mod sight;
mod student;
mod survey;

pub use error::LearnError;
pub use ladder::Milestone;
pub use learner::{Learner, Progress};
pub use model::Model;

/// What Secateur's other crates share with this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::adam::Weights;
    pub use crate::court::{Court, Harvest, Home, Task};
    pub use crate::file::FORMAT;
    pub use crate::school::Courts;
    pub use crate::selfplay::{Choice, Episode, Manner};
    pub use crate::shape::Shape;
    pub use crate::sight::{Seen, Sight};
    pub use crate::survey::Survey;
}
