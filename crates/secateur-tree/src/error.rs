//! Why there is no answer.

use std::fmt;

use crate::text::{plain, width};

/// Why a tree cannot be read, searched or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a tree.
    #[error("line {}, column {}: {cause}\n{place}", place.line, place.column)]
    #[non_exhaustive]
    Text {
        /// What is wrong.
        cause: String,
        /// Where it is.
        place: Place,
    },
    /// The request makes no sense, or is past a limit.
    #[error("{0}")]
    Refused(String),
    /// The search of a game reached its limit on nodes, or any search its limit on repeated work.
    #[error("{0}")]
    TooLarge(String),
    /// The game being searched is broken.
    #[error(transparent)]
    Search(secateur::Error),
}

impl Error {
    pub(crate) fn refused(cause: impl Into<String>) -> Self {
        Self::Refused(cause.into())
    }

    /// The error as a tree hands it to a textbook search.
    pub(crate) fn carried(self) -> secateur::Error {
        secateur::Error::Game(Box::new(self))
    }
}

impl From<secateur::Error> for Error {
    fn from(error: secateur::Error) -> Self {
        match error {
            secateur::Error::Game(carried) => match carried.downcast() {
                Ok(ours) => *ours,
                Err(theirs) => Self::Search(secateur::Error::Game(theirs)),
            },
            error => Self::Search(error),
        }
    }
}

/// A place in a text. It displays as an excerpt of its line with a mark beneath.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl Place {
    /// How many characters of the line are shown on each side.
    const CONTEXT: usize = 32;

    pub(crate) fn new(text: &str, at: usize) -> Self {
        let (head, tail) = text.split_at(at);
        let head_of_line = head.rsplit('\n').next().unwrap_or_default();
        let tail_of_line = tail.split('\n').next().unwrap_or_default();
        let column = head_of_line.chars().count();

        let first_shown = head_of_line.char_indices().rev().take(Self::CONTEXT).last();
        let before = &head_of_line[first_shown.map_or(0, |(at, _)| at)..];
        let after: String = tail_of_line.chars().take(Self::CONTEXT).collect();
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        Self {
            line: head.matches('\n').count() + 1,
            column: column + 1,
            before: format!("{}{}", ellipsis(column > Self::CONTEXT), plain(before)),
            after: format!("{}{}", plain(&after), ellipsis(after.len() < tail_of_line.len())),
        }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "    {}{}\n    {}^", self.before, self.after, " ".repeat(width(&self.before)))
    }
}
