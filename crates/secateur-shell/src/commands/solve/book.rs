//! `solve --save`

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use secateur_front::{AnyBook, Found, Solver};

use crate::batch::Job;
use crate::failure::Result;
use crate::output;

#[derive(clap::Args)]
pub struct BookFile {
    /// Add what is proved to this file, even if stopped, to use it again with --database
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// A book to which all workers add.
pub struct Gathering<'a> {
    path: &'a Path,
    book: Mutex<AnyBook>,
}

impl BookFile {
    /// Finds what would keep the file from being written before the work, and not after it.
    pub fn open(&self, game: &Found) -> Result<Option<Gathering<'_>>> {
        let Some(path) = &self.save else { return Ok(None) };
        output::check_writable(path)?;
        let mut book = game.book()?;
        book.read(path)?;
        Ok(Some(Gathering { path, book: Mutex::new(book) }))
    }
}

impl Gathering<'_> {
    pub fn add(&self, solver: &Solver, job: &Job<'_>) -> Result {
        job.show("gathering the proofs");
        let mut book = self.book.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(solver.add_to(&mut book, job.position.game())?)
    }

    pub fn save(self) -> Result {
        let saved =
            self.book.into_inner().unwrap_or_else(PoisonError::into_inner).save(self.path)?;
        let positions = output::count(saved.archive().header().tally().positions());
        output::note(&format!("Positions in {}: {positions}.", self.path.display()));
        Ok(())
    }
}
