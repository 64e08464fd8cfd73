//! A file with one position a line.

use std::io::{self, BufRead};

use super::text::{Line, Lines};

/// The lines with something on them, without their comments and quotes, up to the first error.
pub fn entries(reader: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    let (mut lines, mut has_failed) = (Lines::new(reader), false);
    std::iter::from_fn(move || {
        while !has_failed {
            let line = lines.next()?;
            let line = line.map(|line| Line { text: entry(&line.text).into(), ..line });
            has_failed = line.is_err();
            if !line.as_ref().is_ok_and(|line| line.text.is_empty()) {
                return Some(line);
            }
        }
        None
    })
}

/// A comment may stand inside the quotes or after them.
fn entry(line: &str) -> &str {
    unquoted(content(unquoted(line.trim())))
}

/// A spreadsheet puts quotes around a cell that holds a comma, or around every cell.
fn unquoted(line: &str) -> &str {
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(line, str::trim)
}

/// A `#` starts a comment, unless it ends a word, as in the chess move `Qh7#`.
fn content(line: &str) -> &str {
    let mut is_in_word = false;
    for (at, c) in line.char_indices() {
        if c == '#' && (!is_in_word || line[at + 1..].starts_with(char::is_alphabetic)) {
            return line[..at].trim();
        }
        is_in_word = c.is_ascii_alphabetic() || is_in_word && !c.is_whitespace();
    }
    line.trim()
}
