//! Reading what the user gives: files, standard input, positions and models.

mod cells;
mod columns;
mod guess;
mod header;
mod listing;
mod text;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use secateur_database::internal::Archive;
use secateur_front::{AnyDatabase, Found, Position, words};
use secateur_learn::Model;

use crate::failure::{Failure, Result};
pub use listing::{Entry, Listing};
pub use text::{Line, Lines};

/// The reader of trees takes no more.
const LONGEST_TEXT: u64 = 500_000_000;

/// The whole text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let size = path.metadata().map_or(0, |file| file.len());
    whole(open(path)?, size, LONGEST_TEXT).map_err(|error| unreadable(path, &error))
}

/// `bytes` as a file's text.
///
/// # Errors
/// Past 500 MB.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    whole(bytes, bytes.len() as u64, LONGEST_TEXT)
}

fn whole(source: impl Read, expected_size: u64, most: u64) -> io::Result<String> {
    // Plain UTF-8 needs no copy, and a tree can be a hundred megabytes of it.
    let bytes = match String::from_utf8(within_limit(source, expected_size, most)?) {
        Ok(text) if !text.starts_with('\u{feff}') => return Ok(text),
        Ok(marked) => marked.into_bytes(),
        Err(other) => other.into_bytes(),
    };
    // Decoding can make a text three times as long.
    let decoded = within_limit(text::decoded(&bytes[..])?, bytes.len() as u64, most)?;
    String::from_utf8(decoded).map_err(io::Error::other)
}

fn within_limit(source: impl Read, expected_size: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_size.min(most + 1) as usize)?;
    if source.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let megabytes = most / 1_000_000;
        return Err(io::Error::other(format!("it is too long: the most is {megabytes} MB")));
    }
    Ok(bytes)
}

/// The lines of a file, or of standard input for `-`, as they arrive.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = io::Result<Line>> + Send + use<>> {
    let text = text::decoded(BufReader::new(open(path)?));
    Ok(Lines::new(text.map_err(|error| unreadable(path, &error))?))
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
    let text = text.unwrap_or_default().trim();
    let read = start.game().unless_failed(start.read(text))?;
    read.map_err(|error| Failure::input(words::bad_position(text, &error)))
}

/// Reads a model, and holds it against the game's `start`, from where the rules can be compared.
pub fn model(path: &Path, start: &Position) -> Result<Model> {
    let model = Model::open(path)?;
    start
        .game()
        .admit_at_start(&model)
        .map_err(|error| Failure::from(error).within(path.display()))?;
    Ok(model)
}

/// The database in a file, if it is for this game.
pub fn database(path: &Path, game: &Found) -> Result<AnyDatabase> {
    Ok(game.database(Archive::open(path)?.into())?)
}

#[cfg(test)]
mod tests {
    use super::whole;

    #[test]
    fn the_limit_holds_before_and_after_decoding() {
        let read = |bytes: &[u8]| whole(bytes, 0, 12).map_err(|error| error.to_string());
        let euros_in_utf16 = |count| [&b"\xFF\xFE"[..], &b"\xAC\x20".repeat(count)].concat();
        assert_eq!(read(&[b'7'; 12]).unwrap(), "7".repeat(12));
        assert!(read(&[b'7'; 13]).unwrap_err().contains("too long"));
        assert_eq!(read(&euros_in_utf16(4)).unwrap(), "€€€€");
        assert!(read(&euros_in_utf16(5)).unwrap_err().contains("too long"));
    }
}
