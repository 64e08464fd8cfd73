//! Files that the games are written to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use secateur_arena::Played;
use secateur_front::AnyGame;

use crate::failure::{Failure, Result};

/// Turns a game into text, given the names of its first and second player.
pub type Writer = Box<dyn Fn(&Played<AnyGame>, [&str; 2]) -> String>;

/// Each game is added as it ends, so neither an interruption nor a second match loses any.
pub struct Transcript {
    path: PathBuf,
    file: File,
    writer: Writer,
    /// How many line ends close the file's old text, until a game follows it.
    old_line_ends: Option<usize>,
}

impl Transcript {
    pub fn open(path: &Path, writer: Writer) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| unwritable(path, &error))?;
        let old_line_ends = old_line_ends(path, &file).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), file, writer, old_line_ends })
    }

    pub fn add(&mut self, game: &Played<AnyGame>, names: [&str; 2]) -> Result {
        let mut text = (self.writer)(game, names);
        // The old text must end as a game does: PGN needs a blank line, and JSON a new one.
        if let Some(old) = self.old_line_ends.take() {
            text.insert_str(0, &"\n".repeat(line_ends(text.as_bytes()).saturating_sub(old)));
        }
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(&self.path, &error))
    }
}

/// `None` if there is no old text to see: in an empty file, a pipe, or a file only for writing.
fn old_line_ends(path: &Path, file: &File) -> io::Result<Option<usize>> {
    let about = file.metadata()?;
    let has_text = about.is_file() && about.len() > 0;
    let Some(Ok(mut old)) = has_text.then(|| File::open(path)) else { return Ok(None) };
    let (mut start, mut end) = (Vec::new(), Vec::new());
    (&old).take(2).read_to_end(&mut start)?;
    if matches!(start[..], [0xff, 0xfe] | [0xfe, 0xff]) {
        return Err(io::Error::other("it is UTF-16, and games are added as UTF-8"));
    }
    old.seek(SeekFrom::Start(about.len().saturating_sub(4)))?;
    old.take(4).read_to_end(&mut end)?;
    Ok(Some(line_ends(&end)))
}

fn line_ends(text: &[u8]) -> usize {
    text.iter().rev().filter(|byte| **byte != b'\r').take_while(|byte| **byte == b'\n').count()
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot write {}: {error}", path.display()))
}
