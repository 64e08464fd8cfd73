//! Places in the text, and what is wrong there.

use std::fmt::Display;

use crate::Error;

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

pub type Parsed<T> = Result<T, Fault>;
