//! A game's weights on disk: a model's file whose header names inputs of the game's own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use secateur_learn::internal::FORMAT;

use crate::subject::Subject;

/// The file that is compiled into the game.
pub fn home<S: Subject<W>, const W: usize>() -> PathBuf {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("secateur-games");
    games.join("src").join(S::FOLDER).join("weights.bin")
}

pub fn seal<S: Subject<W>, const W: usize>(body: &[u8]) -> Vec<u8> {
    FORMAT.seal(&format!(r#"{{"game":"{}","inputs":"{}"}}"#, S::NAME, S::INPUTS), body)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let body = || anyhow::Ok(FORMAT.unseal(&FORMAT.read(path)?)?.1.to_vec());
    body().with_context(|| format!("cannot read {}", path.display()))
}

/// A mistyped folder should not cost an hour's games.
pub fn check_writable(path: &Path) -> Result<()> {
    let has_folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
    anyhow::ensure!(has_folder, "cannot write {}: there is no such folder", path.display());
    anyhow::ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    Ok(())
}

pub fn write<S: Subject<W>, const W: usize>(path: &Path, body: &[u8]) -> Result<()> {
    secateur_file::replace(path, |out| out.write_all(&seal::<S, W>(body)))
        .with_context(|| format!("cannot write {}", path.display()))
}
