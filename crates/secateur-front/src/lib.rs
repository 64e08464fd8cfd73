//! **Internal to Secateur, and outside its compatibility promise.** Any release may change or remove
//! anything here. The crate is published only because `secateur-cli` needs it, at an exact version.
//! Programs should use `secateur` and `secateur-games`.
//!
//! It holds what the command line and the Python package share: the options and the results of
//! each piece of work, and the built-in games behind one type.
//!
//! ```
//! use secateur_front::{Position, Solver, Solving};
//!
//! let position = Position::start("connect4:4x4")?.read("1122")?;
//! let solved = Solver::new(1, 16).solve(&position, &Solving::default(), &mut |_| {})?;
//! assert_eq!(solved.known.outcome.as_deref(), Some("draw"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Position`] hides its game's type around a whole search, so the searches of the built-in
//! games are compiled here, once. Each result serialises as the command line's JSON.

mod boxed;
mod checked;
mod engine;
mod erased;
pub mod matches;
mod position;
mod searched;
mod slot;
mod solved;
mod solver;
pub mod strategies;
mod style;
pub mod trees;
pub mod words;

pub use checked::{Checked, MAX_POSITIONS, NOTHING_TO_CHECK};
pub use engine::{Engine, EngineSettings, Searching};
pub use position::Position;
pub use searched::{Line, Searched};
pub use solved::{Known, MoveScore, Solved};
pub use solver::{Solver, Solving};
pub use style::{ByName, Style};

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1024;
