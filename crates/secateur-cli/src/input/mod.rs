//! Reading what the user gives: files, standard input and positions.

mod listing;
mod text;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use secateur::{Notation, NotationError, Record};
use secateur_front::{Position, words};

use crate::failure::{Failure, Result};
pub use text::{Line, Lines};

const LONGEST_TEXT: u64 = 256 << 20;

/// The whole text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let size = path.metadata().map_or(0, |file| file.len());
    let mut bytes = Vec::with_capacity(size.min(LONGEST_TEXT + 1) as usize);
    let read = open(path)?.take(LONGEST_TEXT + 1).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable(path, &error))? as u64 > LONGEST_TEXT {
        let (name, mib) = (name(path), LONGEST_TEXT >> 20);
        return Err(Failure::input(format!("{name} is too long: the most is {mib} MiB")));
    }
    // Plain UTF-8 needs no copy, and a tree can be a hundred megabytes of it.
    let decoded = |bytes: &[u8]| UTF_8.decode(bytes).0.into_owned();
    Ok(match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        Ok(marked) => decoded(marked.as_bytes()),
        Err(other) => decoded(other.as_bytes()),
    })
}

/// The entries of a file of positions, or of standard input for `-`, as they arrive.
pub fn entries(path: &Path) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
    let path = path.to_owned();
    let text = text::decoded(BufReader::new(open(&path)?));
    let entries = listing::entries(text.map_err(|error| unreadable(&path, &error))?);
    Ok(entries.map(move |entry| entry.map_err(|error| unreadable(&path, &error))))
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| unreadable(path, &error))?)
    })
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot read {}: {error}", name(path)))
}

/// Reads a `POSITION` argument. Left out, it is the start.
pub fn position(start: &Position, text: Option<&str>) -> Result<Position> {
    read_position(text, |text| start.read(text))
}

/// The same, for work that needs the game's type.
pub fn record<G: Notation>(start: &G, text: Option<&str>) -> Result<Record<G>> {
    read_position(text, |text| start.parse_position(text))
}

fn read_position<P>(
    text: Option<&str>,
    read: impl FnOnce(&str) -> std::result::Result<P, NotationError>,
) -> Result<P> {
    let text = text.unwrap_or_default().trim();
    read(text).map_err(|error| Failure::input(words::bad_position(text, &error)))
}
