//! Why there is no answer.

use std::fmt;

use crate::text::{plain, width};

/// Why a tree cannot be read, searched or made. It displays as a message for people, with the line,
/// the column and an excerpt if it is about a text.
///
/// ```
/// let error = secateur_tree::Tree::read("[[3,5],[2,9]").unwrap_err();
/// assert_eq!(error.reason(), "this bracket is never closed");
/// assert_eq!(error.place(), Some((1, 1)));
/// ```
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Kind>);

#[derive(Debug, thiserror::Error)]
enum Kind {
    #[error("line {}, column {}: {reason}\n{place}", place.line, place.column)]
    Text { reason: String, place: Place },
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    TooLarge(String),
    #[error(transparent)]
    Game(secateur::Error),
}

impl Error {
    /// What is wrong, without the place.
    pub fn reason(&self) -> String {
        match &*self.0 {
            Kind::Text { reason, .. } => reason.clone(),
            other => other.to_string(),
        }
    }

    /// The line and the column at which a text is wrong. Both count from 1, and columns count
    /// characters.
    pub fn place(&self) -> Option<(usize, usize)> {
        let Kind::Text { place, .. } = &*self.0 else { return None };
        Some((place.line, place.column))
    }

    /// Whether a request was past a limit, so that a smaller one may succeed. A text that is past
    /// one has a [place](Self::place) instead.
    pub fn is_too_large(&self) -> bool {
        matches!(*self.0, Kind::TooLarge(_))
    }

    /// The fault of the game that was being searched, if that is what went wrong.
    pub fn game_error(&self) -> Option<&secateur::Error> {
        if let Kind::Game(error) = &*self.0 { Some(error) } else { None }
    }

    /// A request makes no sense.
    pub(crate) fn refused(reason: impl Into<String>) -> Self {
        Self(Box::new(Kind::Refused(reason.into())))
    }

    pub(crate) fn too_large(reason: String) -> Self {
        Self(Box::new(Kind::TooLarge(reason)))
    }

    /// `text` is wrong at the byte `at`.
    pub(crate) fn in_text(text: &str, at: usize, reason: String) -> Self {
        Self(Box::new(Kind::Text { reason, place: Place::new(text, at) }))
    }

    pub(crate) fn is_refusal(&self) -> bool {
        matches!(*self.0, Kind::Refused(_))
    }

    /// The error as a tree hands it to a textbook search.
    pub(crate) fn carried(self) -> secateur::Error {
        secateur::Error::Game(Box::new(self))
    }
}

impl From<secateur::Error> for Error {
    fn from(error: secateur::Error) -> Self {
        let error = match error {
            secateur::Error::Game(carried) => match carried.downcast() {
                Ok(ours) => return *ours,
                Err(theirs) => secateur::Error::Game(theirs),
            },
            error => error,
        };
        Self(Box::new(Kind::Game(error)))
    }
}

/// A place in a text. It displays as an excerpt of its line with a mark beneath.
#[derive(Debug)]
struct Place {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl Place {
    /// How many characters of the line are shown on each side.
    const CONTEXT: usize = 32;

    fn new(text: &str, at: usize) -> Self {
        let (head, tail) = text.split_at(at);
        let head_of_line = head.rsplit('\n').next().unwrap_or_default();
        let tail_of_line = tail.lines().next().unwrap_or_default();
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
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "    {}{}\n    {}^", self.before, self.after, " ".repeat(width(&self.before)))
    }
}
