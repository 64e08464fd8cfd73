//! Strategies on disk.

use std::borrow::Cow;
use std::fs;
use std::io::{self, BufWriter, Read, Write};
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
        self.replace(path).map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    fn replace(&self, path: &Path) -> io::Result<()> {
        // Renaming would put a file in the place of a link, a device or a pipe.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = path.parent().unwrap_or(&path);
        // Made as any new file is, and not readable by its owner alone.
        let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(old) = old {
            inherit(draft.as_file(), &old)?;
        }
        let mut out = BufWriter::new(draft.as_file());
        write!(out, "{self}")?;
        out.into_inner()?.sync_all()?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// Gives a new file the permissions of the old one, and its owner and group as far as we may.
fn inherit(file: &fs::File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    // Some file systems have one mode for all files, and refuse to set even that.
    if file.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    file.set_permissions(old.permissions())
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
