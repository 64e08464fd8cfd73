//! A file with one position a line.

use std::io::{self, BufRead};

use super::text::{Line, Lines};

/// The lines with something on them, trimmed and without their comments, up to the first error.
pub fn entries(reader: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    let (mut lines, mut has_failed) = (Lines::new(reader), false);
    std::iter::from_fn(move || {
        while !has_failed {
            let line =
                lines.next()?.map(|line| Line { text: content(&line.text).to_owned(), ..line });
            has_failed = line.is_err();
            if !line.as_ref().is_ok_and(|line| line.text.is_empty()) {
                return Some(line);
            }
        }
        None
    })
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
