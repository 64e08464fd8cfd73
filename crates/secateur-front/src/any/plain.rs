//! Reads the moves of a game that has no notation.
//!
//! Its names are any text, such as `(0, 2)` or `Step { from: 1, to: 4 }`, so no separator can cut a
//! list into moves. Instead each legal name is tried against the start of the text, token by token.

use std::ops::Range;

use secateur::{Game, Notation, NotationError, Record, legal_moves};

use super::{AnyGame, AnyMove};
use crate::words::brief;

/// The most moves that a message lists, and the most characters that it repeats.
const SHOWN: usize = 64;

/// Plays a list of moves that spaces, commas or semicolons part.
pub(super) fn read_list(start: &AnyGame, text: &str) -> Result<Record<AnyGame>, NotationError> {
    let (mut record, all) = (Record::new(start.clone()), tokens(text));
    let mut rest = after_separators(&all);
    while let [first, ..] = rest {
        let (game, left) = (record.position(), &text[first.place.start..]);
        let fail = |cause: String| {
            let number = record.moves().len() + 1;
            NotationError::new(format!("move {number}: {cause}")).at(first.place.clone())
        };
        if game.outcome().is_some() {
            return Err(fail(format!("`{}` comes after the end of the game", brief(left, SHOWN))));
        }
        let choices = Choices::of(game);
        let (mv, length) =
            choices.first(rest).ok_or_else(|| fail(choices.refusal(first_name(left))))?;
        record.play(mv);
        rest = after_separators(&rest[length..]);
    }
    Ok(record)
}

/// The legal moves of a position, with their names.
pub(super) struct Choices(Vec<(AnyMove, String)>);

impl Choices {
    pub(super) fn of(game: &AnyGame) -> Self {
        let named = |mv| {
            let name = game.move_name(&mv);
            (mv, name)
        };
        Self(legal_moves(game).into_iter().map(named).collect())
    }

    /// Where a name is a number, a mistyped one must not be taken for a place in the list.
    pub(super) fn are_numbered(&self) -> bool {
        !self.0.iter().any(|(_, name)| name.trim_matches(is_quote).parse::<f64>().is_ok())
    }

    /// The move that is all of `text`. As no other can follow, `0 2` will do for `(0, 2)`.
    pub(super) fn only(&self, text: &str) -> Result<AnyMove, NotationError> {
        let read = |text: &str| {
            let given = tokens(text);
            self.first(&given).filter(|(_, length)| *length == given.len()).map(|(mv, _)| mv)
        };
        let exact = self.0.iter().find(|(_, name)| name == text).map(|(mv, _)| mv.clone());
        let as_tuple = || read(&text.split_whitespace().collect::<Vec<_>>().join(","));
        let found = exact.or_else(|| read(text)).or_else(as_tuple);
        found.ok_or_else(|| NotationError::new(self.refusal(text)))
    }

    /// The move that `given` begins with, and how many tokens it takes.
    fn first(&self, given: &[Token<'_>]) -> Option<(AnyMove, usize)> {
        let matches = self.0.iter().filter_map(|(mv, name)| Some((mv, fit(&tokens(name), given)?)));
        let by_name = matches.rev().max_by_key(|(_, fit)| *fit).map(|(mv, fit)| (mv, fit.length));
        by_name.or_else(|| Some((self.by_number(given)?, 1))).map(|(mv, taken)| (mv.clone(), taken))
    }

    fn by_number(&self, given: &[Token<'_>]) -> Option<&AnyMove> {
        // `1,2` is then a tuple that is not legal, and not two numbers.
        let is_tuple = given.get(1).is_some_and(|next| next.text == ",")
            && self.0.iter().any(|(_, name)| name.starts_with(['(', '[']));
        let number: usize = given.first()?.text.parse().ok()?;
        let (mv, _) = self.0.get(number.checked_sub(1)?)?;
        (self.are_numbered() && !is_tuple).then_some(mv)
    }

    fn refusal(&self, text: &str) -> String {
        let mut names: Vec<_> = self.0.iter().take(SHOWN).map(|(_, name)| name.clone()).collect();
        if self.0.len() > SHOWN {
            names.push(format!("and {} more", self.0.len() - SHOWN));
        }
        let numbers = match self.0.len() {
            count if self.are_numbered() => format!(", or their numbers from 1 to {count}"),
            _ => String::new(),
        };
        let (text, names) = (brief(text, SHOWN), names.join(" "));
        format!("`{text}` is not a legal move; the legal moves are {names}{numbers}")
    }
}

/// How well a name fits the start of a text. The longer fit is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    length: usize,
    has_same_case: bool,
}

/// The brackets around a tuple or an array may be left out.
fn fit(name: &[Token<'_>], given: &[Token<'_>]) -> Option<Fit> {
    let whole = |name: &[Token<'_>]| {
        let pairs = || name.iter().zip(given);
        let is_alike = (1..=given.len()).contains(&name.len())
            && pairs().all(|(own, other)| own.text.eq_ignore_ascii_case(other.text));
        let has_same_case = pairs().all(|(own, other)| own.text == other.text);
        is_alike.then_some(Fit { length: name.len(), has_same_case })
    };
    whole(name).or_else(|| match name {
        [open, inner @ .., _] if matches!(open.text, "(" | "[") && inner.len() > 1 => whole(inner),
        _ => None,
    })
}

/// A word, a number or one mark.
struct Token<'a> {
    text: &'a str,
    place: Range<usize>,
}

/// Spaces and quotes only part the tokens.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut found, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || is_quote(c));
        let Some(first) = rest.chars().next() else { return found };
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let (start, length) = (text.len() - rest.len(), word.max(first.len_utf8()));
        found.push(Token { text: &rest[..length], place: start..start + length });
        rest = &rest[length..];
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'')
}

fn after_separators<'a, 'b>(given: &'a [Token<'b>]) -> &'a [Token<'b>] {
    &given[given.iter().take_while(|token| matches!(token.text, "," | ";")).count()..]
}

/// A guess at where the first name in `text` ends, for a message.
fn first_name(text: &str) -> &str {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ' ' if depth <= 0 && !text[at + 1..].starts_with('{') && !text[..at].ends_with(',') => {
                return &text[..at];
            }
            _ => {}
        }
    }
    text
}
