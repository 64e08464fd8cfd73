//! **Internal to Secateur, and outside its compatibility promise.** Any release may change or remove
//! anything here. The crate is published only because `secateur-shell` needs it, at an exact version.
//! Programs should use `secateur` and `secateur-games`.
//!
//! It holds what the command line, the Python package and the page share: any game as one type,
//! a registry that finds games by name, and the options and results of each piece of work. It
//! knows no game. Each result serialises as the command line's JSON.
//!
//! ```
//! use secateur_front::{Solver, Solving, game};
//!
//! let games = game!("four", secateur_games::Connect4::with_size(4, 4)?);
//! let position = games.find("four")?.start.read("1122")?;
//! let solved = Solver::new(1, 16).solve(&position, &Solving::default(), &mut |_| {})?;
//! assert_eq!(solved.known.outcome.as_deref(), Some("draw"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any;
mod checked;
mod engine;
mod expected;
pub mod matches;
mod position;
mod registry;
pub mod review;
mod searched;
mod solved;
mod solver;
pub mod strategies;
mod tabled;
pub mod trees;
pub mod words;

pub use any::{AnyBook, AnyDatabase, AnyGame, AnyMove, AnyPositions, Eraser, Lacking};
pub use checked::{Checked, MAX_POSITIONS, NOTHING_TO_CHECK};
pub use engine::{Engine, EngineSettings, Searching};
pub use position::Position;
pub use registry::{Found, Registry};
pub use searched::{Line, Searched};
pub use solved::{Known, MoveScore, Solved};
pub use solver::{Solver, Solving};
pub use tabled::Tabled;

/// Gives what stands in a result for moves that are played one after another.
pub type Naming<'a, M> = &'a dyn Fn(&[AnyMove]) -> Vec<M>;

/// The most threads that a search may be given.
pub const MAX_THREADS: usize = 1024;
