//! Why a text is no move or position.

use std::fmt;
use std::ops::Range;

use super::Notation;
use crate::legal_moves;

/// The most moves that a message lists, and the most characters of a word that it repeats.
const SHOWN: usize = 64;

pub(super) fn quoted(word: &str) -> String {
    match word.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}…`", &word[..end]),
        None => format!("`{word}`"),
    }
}

/// Why a text is no move or position, and where.
///
/// ```
/// use secateur::NotationError;
///
/// let error = NotationError::new("`?` is not a square").at(12..13);
/// assert_eq!(error.span(), Some(12..13));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    cause: String,
    span: Option<Range<usize>>,
    move_number: Option<usize>,
}

impl NotationError {
    /// An error with this cause, which is a sentence without capital or full stop.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), span: None, move_number: None }
    }

    /// Says that `name` is no legal move in `position`, and which are.
    pub fn illegal_move<G: Notation>(position: &G, name: &str) -> Self {
        let moves = legal_moves(position);
        let mut names: Vec<_> = moves.iter().take(SHOWN).map(|mv| position.move_name(mv)).collect();
        if moves.len() > SHOWN {
            names.push(format!("and {} more", moves.len() - SHOWN));
        }
        let name = quoted(name);
        Self::new(format!("{name} is not a legal move; the legal moves are {}", names.join(" ")))
    }

    /// Places the error at these bytes of the text.
    #[must_use]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// For an error in a part of a text: counts its place from the start of the whole, where the
    /// part begins at byte `start`.
    #[must_use]
    pub fn offset(self, start: usize) -> Self {
        Self { span: self.span.map(|span| span.start + start..span.end + start), ..self }
    }

    pub(super) fn in_move(self, number: usize) -> Self {
        Self { move_number: Some(number), ..self }
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The bytes of the text that are wrong, if the fault has one place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.move_number {
            write!(f, "move {number}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for NotationError {}
