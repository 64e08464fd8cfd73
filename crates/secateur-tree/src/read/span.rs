//! Places in the text, and what is wrong there.

use std::fmt::Display;

use crate::Error;

/// More notes than this would hide the result.
const MOST_NOTES: usize = 10;

/// A part of the text that knows where it starts.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Span<'a> {
    /// The span of `part`, which is a slice of this one's text.
    pub fn of(self, part: &'a str) -> Self {
        Self { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

/// What is wrong, and at which byte.
pub struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    pub fn new(at: usize, cause: impl Display) -> Self {
        Self { at, cause: cause.to_string() }
    }

    pub fn in_text(self, text: &str) -> Error {
        Error::in_text(text, self.at, self.cause)
    }
}

/// What the reader guessed at or passed over. Each kind is told once, at its first place.
#[derive(Default)]
pub struct Notes(Vec<(String, Fault)>);

impl Notes {
    pub fn add(&mut self, kind: &str, at: usize, words: impl FnOnce() -> String) {
        if self.0.len() < MOST_NOTES && self.0.iter().all(|(known, _)| known != kind) {
            self.0.push((kind.to_owned(), Fault::new(at, words())));
        }
    }

    pub fn in_text(mut self, text: &str) -> impl Iterator<Item = String> {
        self.0.sort_by_key(|(_, note)| note.at);
        self.0.into_iter().map(|(_, note)| {
            let note = note.in_text(text);
            let (line, column) = note.place().unwrap_or_default();
            format!("line {line}, column {column}: {}", note.reason())
        })
    }
}

pub type Parsed<T> = Result<T, Fault>;
