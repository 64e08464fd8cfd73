//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Puts at `path` what `write` writes. A failure leaves what was there as it was, and a file that
/// is replaced passes on its permissions.
///
/// # Errors
///
/// If the file cannot be written.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    replace_from(None, path, write)
}

/// The same, with the draft in a folder of `drafts` on the same file system, and not beside `path`.
///
/// # Errors
///
/// If the file cannot be written.
pub fn replace_from(
    drafts: Option<&Path>,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming would put a file in the place of a link, a device or a pipe.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = drafts.or(path.parent()).unwrap_or(&path);
    // Made as any new file is, and not readable by its owner alone.
    let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        inherit(draft.as_file(), &old)?;
    }
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    draft.persist(&path)?;
    Ok(())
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
