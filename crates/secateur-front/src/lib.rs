//! What Secateur's command line, Python package and web page share: the options and the results
//! of each piece of work, and the built-in games behind one type.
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
//!
//! This crate serves the project's own front ends and changes with them. Programs should use
//! `secateur` and `secateur-games`.

mod checked;
mod engine;
mod erased;
pub mod matches;
mod position;
mod searched;
mod solved;
mod solver;
mod stoppable;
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

use std::any::Any;

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1024;

/// A search that is kept between calls, whichever game it was made for.
#[derive(Debug, Default)]
struct Slot(Option<Box<dyn Any + Send>>);

impl Slot {
    /// The search that is kept, or a new one if that is for another game.
    fn get_or<T: Any + Send>(&mut self, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|kept| !kept.is::<T>());
        let kept = self.0.get_or_insert_with(|| Box::new(make()));
        kept.downcast_mut().expect("one of another type was dropped")
    }
}
