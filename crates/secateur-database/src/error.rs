//! Why there is no database.

use std::io;
use std::path::{Path, PathBuf};

pub(crate) type Result<T = ()> = std::result::Result<T, DatabaseError>;

/// Why a database could not be built, opened or verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    /// The game broke a rule of its traits, failed, or is not the one that the database is for.
    #[error(transparent)]
    Game(#[from] secateur::Error),
    /// There is no such set of positions, or the game cannot be solved in the way asked for.
    #[error("{reason}")]
    #[non_exhaustive]
    Unfit {
        /// What is wrong, and what would help.
        reason: String,
    },
    /// The work needs more memory or disk than there is.
    #[error("{reason}")]
    #[non_exhaustive]
    TooLarge {
        /// What it needs, and what there is.
        reason: String,
    },
    /// The work was stopped. A build carries on when it is started again.
    #[error("the work was stopped")]
    Stopped,
    /// An entry is not what the rules say.
    #[error("{reason}")]
    #[non_exhaustive]
    Flaw {
        /// Which entry, and how it is wrong.
        reason: String,
    },
    /// The file holds no database that this release can read.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The system refused to read a file.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The system refused to write a file.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

pub(crate) fn unfit(reason: impl Into<String>) -> DatabaseError {
    DatabaseError::Unfit { reason: reason.into() }
}

pub(crate) fn no_moves() -> DatabaseError {
    unfit(
        "a position has no moves and no outcome: `outcome` must end the game there, or `moves` \
         must offer a pass",
    )
}

pub(crate) fn unreadable(path: &Path) -> impl Fn(io::Error) -> DatabaseError {
    |cause| DatabaseError::Read { path: path.into(), cause }
}

pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> DatabaseError {
    |cause| DatabaseError::Write { path: path.into(), cause }
}

/// `result`, unless the game has failed, after which its answers mean nothing.
pub(crate) fn unless_failed<G: secateur::Game, T>(game: &G, result: Result<T>) -> Result<T> {
    game.failure().map_or(result, |failure| Err(secateur::Error::Game(failure).into()))
}
