//! Files that the games are written to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use secateur::Notation;
use secateur_arena::Played;

use crate::failure::{Failure, Result};

/// Turns a game into text, given the names of its first and second player.
pub type Writer<G> = Box<dyn Fn(&Played<G>, [&str; 2]) -> String>;

/// Each game is added as it ends, so neither an interruption nor a second match loses any.
pub struct Transcript<G: Notation> {
    path: PathBuf,
    file: File,
    writer: Writer<G>,
}

impl<G: Notation> Transcript<G> {
    pub fn open(path: &Path, writer: Writer<G>) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path);
        Ok(Self {
            file: file.map_err(|error| unwritable(path, &error))?,
            path: path.to_owned(),
            writer,
        })
    }

    pub fn add(&mut self, game: &Played<G>, names: [&str; 2]) -> Result {
        let text = (self.writer)(game, names);
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(&self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot write {}: {error}", path.display()))
}
