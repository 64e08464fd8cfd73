//! Strategies on disk.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{FIRST_WORD, FormatError, Strategy};

/// Why a strategy's file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused to read it.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The system refused to write it.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The file holds no strategy that this release can read.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with its text.
        cause: FormatError,
    },
}

impl Strategy {
    /// Reads a strategy's file. That does not [verify](Self::verify) it.
    ///
    /// ```
    /// use secateur::Notation;
    /// use secateur_games::TicTacToe;
    ///
    /// let strategy = secateur_strategy::Strategy::open("tests/strategy/tictactoe-v1.strategy")?;
    /// let proof = strategy.verify(&TicTacToe::new(), TicTacToe::move_name)?;
    /// assert_eq!(proof.longest_line(), Some(9));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no strategy, is damaged or comes from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let bytes = read(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
        decode(&bytes).parse().map_err(|cause| FileError::Format { path: path.into(), cause })
    }

    /// Writes its file, whole or not at all: a failure leaves what was at `path` as it was. A file
    /// that it replaces passes on its permissions.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        secateur_file::replace(path, |out| write!(out, "{self}"))
            .map_err(|cause| FileError::Write { path: path.into(), cause })
    }
}

/// A file that is no strategy may be huge or endless, so it is read only as far as shows that.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (fs::File::open(path)?, Vec::new());
    (&mut file).take(4096).read_to_end(&mut bytes)?;
    if decode(&bytes).contains(FIRST_WORD) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The format is ASCII, but Windows tools may have saved it again as UTF-16.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
