//! Strategies on disk.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::{FormatError, Strategy};

/// Why a strategy's file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// `read` or `write`.
        action: &'static str,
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
    /// # Errors
    ///
    /// If the file cannot be read, is no strategy, is damaged or comes from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|cause| FileError::Io {
            action: "read",
            path: path.into(),
            cause,
        })?;
        decode(bytes).parse().map_err(|cause| FileError::Format { path: path.into(), cause })
    }

    /// Writes its file, whole or not at all: a failure leaves what was at `path` as it was.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        self.replace(path).map_err(|cause| FileError::Io {
            action: "write",
            path: path.into(),
            cause,
        })
    }

    fn replace(&self, path: &Path) -> io::Result<()> {
        // Renaming would put a file in the place of a link, a device or a pipe.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = path.parent().unwrap_or(&path);
        // Made as any new file is, and not readable by its owner alone.
        let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        let mut out = BufWriter::new(draft.as_file());
        write!(out, "{self}")?;
        out.into_inner()?.sync_all()?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// The format is ASCII, but Windows tools may have saved it again as UTF-16.
fn decode(bytes: Vec<u8>) -> String {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            let lossy = |error: std::string::FromUtf8Error| {
                String::from_utf8_lossy(error.as_bytes()).into()
            };
            return String::from_utf8(bytes).unwrap_or_else(lossy);
        }
    };
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}
