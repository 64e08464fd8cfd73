//! Reading what the user gives: files, standard input and positions.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use secateur::{Notation, Record};
use secateur_front::{Position, words};

use crate::failure::{Failure, Result};

/// The whole text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open_bytes(path)?.read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    // Plain UTF-8 needs no copy, and a tree can be a hundred megabytes of it.
    let decoded = |bytes: &[u8]| UTF_8.decode(bytes).0.into_owned();
    Ok(match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        Ok(marked) => decoded(marked.as_bytes()),
        Err(other) => decoded(other.as_bytes()),
    })
}

fn open_bytes(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| unreadable(path, &error))?)
    })
}

/// A file, or standard input for `-`, as UTF-8. A byte order mark may name UTF-16.
pub fn open(path: &Path) -> Result<impl Read + Send + use<>> {
    // The decoder waits for three bytes, which a short first line on a pipe may not have. So text
    // without a mark is given one.
    let mut bytes = BufReader::new(open_bytes(path)?);
    let marked =
        Encoding::for_bom(bytes.fill_buf().map_err(|error| unreadable(path, &error))?).is_some();
    let mark = if marked { "" } else { "\u{feff}" };
    Ok(DecodeReaderBytes::new(mark.as_bytes().chain(bytes)))
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot read {}: {error}", name(path)))
}

/// Reads a `POSITION` argument. Left out, it is the start.
pub fn position<G: Notation>(start: &G, text: Option<&str>) -> Result<Record<G>> {
    let Some(text) = text.map(str::trim) else { return Ok(Record::new(start.clone())) };
    start.parse_position(text).map_err(|error| Failure::input(words::bad_position(text, &error)))
}

/// The same, for work that does not depend on the game's type.
pub fn any_position(start: &Position, text: Option<&str>) -> Result<Position> {
    let Some(text) = text.map(str::trim) else { return Ok(start.clone()) };
    start.read(text).map_err(|error| Failure::input(words::bad_position(text, &error)))
}
