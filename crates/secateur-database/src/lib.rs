//! Solves a whole game or its endings backwards, into a file that searches can consult.
//!
//! ```
//! use secateur::solver::Solver;
//! use secateur::Score;
//! use secateur_database::{Builder, Database, Positions};
//! use secateur_games::TicTacToe;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("tictactoe.db");
//! let start = TicTacToe::new();
//! let positions = Positions::reachable(&start);
//! Builder::new().threads(2).build(&positions, &path)?;
//!
//! let database = Database::open(&path, &positions)?;
//! Builder::new().verify(&database)?;
//! assert_eq!(database.tally().positions(), 5_478);
//! assert_eq!(database.score(&start), Some(Score::DRAW));
//! let solution = Solver::new().database(&database).solve(&start)?;
//! assert_eq!(solution.best_line().len(), 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Positions`] says which positions and how they are known, a [`Builder`] solves and verifies
//! them, and a [`Database`] is the file. A [`Book`] saves what a solver has proved in one.

mod archive;
mod book;
mod builder;
mod database;
mod error;
mod frontier;
mod header;
mod journal;
mod names;
mod numbered;
mod positions;
mod reachable;
mod room;
mod rules;
mod tally;
mod verify;
mod work;
mod workshop;

pub use book::Book;
pub use builder::Builder;
pub use database::Database;
pub use error::DatabaseError;
pub use positions::Positions;
pub use tally::Tally;
pub use work::Progress;

/// What Secateur's other crates share with this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::archive::{Archive, FORMAT};
    pub use crate::header::{Header, Kind};
    pub use crate::names::{Mirrors, name_of};
}
