//! Why there is no model.

use std::io;
use std::path::PathBuf;

/// Why a model could not be learned, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// The game broke a rule of its traits, failed, or is not the one that the model is for.
    #[error(transparent)]
    Game(#[from] secateur::Error),
    /// The game's board is past a limit, or does not fit its layout.
    #[error("the board cannot be learned from: {0}")]
    Board(#[from] secateur::LayoutError),
    /// There is nothing to learn from.
    #[error("the game is over before its first move, so there is nothing to learn")]
    Over,
    /// The bytes hold no model that this release can read.
    #[error("{}{reason}", path.as_ref().map_or_else(String::new, |path| format!("{}: ", path.display())))]
    #[non_exhaustive]
    Format {
        /// The file, if they came from one.
        path: Option<PathBuf>,
        /// What is wrong with them.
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
