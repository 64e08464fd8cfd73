//! Reading a tree as people type it.
//!
//! A [`plain`] list or row of numbers goes straight to a tree. Any other text is freed of its
//! [`wrapping`], and parsed into [`Item`]s as an [`outline`] or by the [`parser`] of everything
//! else. Then [`flat`] builds the tree from bare leaves, or [`build`] from the items and the
//! [`definitions`] among them.

mod build;
mod commas;
mod definitions;
mod flat;
mod object;
mod outline;
mod parser;
mod plain;
mod scanner;
mod wrapping;

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use crate::stack::with_room;
use crate::{Error, Number, Place, Tree};
use commas::Gap;

impl Tree {
    /// Reads a nested or labelled list, a dict, adjacency lines, an outline or JSON objects,
    /// telling them apart by itself.
    ///
    /// ```
    /// use secateur_tree::Tree;
    ///
    /// let tree = Tree::read("{'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}")?;
    /// assert_eq!(tree.to_string(), "[[3,5],[2,9]]");
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Text`] if the text is no tree, is ambiguous, or is past a limit.
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        match plain::list(text) {
            Some(tree) => tree.map_err(|fault| fault.in_text(text)),
            None => read(text, None),
        }
    }

    /// Reads a row of leaves, and groups them by `branching`: the number of children at each level
    /// from the root down, or one number for all levels.
    ///
    /// ```
    /// use secateur_tree::Tree;
    ///
    /// assert_eq!(Tree::read_flat("3 5 2 9", &[2])?.to_string(), "[[3,5],[2,9]]");
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Text`] if the text is not a row of numbers, or they do not fill such a tree.
    pub fn read_flat(text: &str, branching: &[usize]) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        match plain::row(text) {
            Some((row, last)) => row
                .and_then(|row| flat::group(&row, branching, last))
                .map_err(|fault| fault.in_text(text)),
            None => read(text, Some(branching)),
        }
    }
}

impl FromStr for Tree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text)
    }
}

fn read(text: &str, branching: Option<&[usize]>) -> Result<Tree, Error> {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{b}', '\u{2028}', '\u{2029}'], "\n");
    let read = || {
        let body = wrapping::strip(&text)?;
        if let Some(branching) = branching {
            return flat::build(&parser::parse(body)?, branching, body.start);
        }
        let items =
            if outline::is_outline(body) { outline::parse(body) } else { parser::parse(body) };
        build::tree(items?, body.start)
    };
    with_room(text.len(), || read().map_err(|fault| fault.in_text(&text)))
}

/// A part of the text that knows where it starts.
#[derive(Clone, Copy)]
struct Span<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Span<'a> {
    /// The span of `part`, which is a slice of this one's text.
    fn of(self, part: &'a str) -> Self {
        Self { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

/// What is wrong, and at which byte.
struct Fault {
    at: usize,
    cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl Display) -> Self {
        Self { at, cause: cause.to_string() }
    }

    fn in_text(self, text: &str) -> Error {
        Error::Text { cause: self.cause, place: Place::new(text, self.at) }
    }
}

type Parsed<T> = Result<T, Fault>;

/// A piece of the text, before it is known what it means.
struct Item<'a> {
    at: usize,
    /// What parts it from the item before.
    gap: Gap,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Number(Number),
    /// A word or a quoted string.
    Name(Cow<'a, str>),
    List(Bracket, Vec<Item<'a>>),
    Pair(Box<Pair<'a>>),
    /// An inner node of an outline.
    Node(Option<Box<Number>>, Vec<Item<'a>>),
}

struct Pair<'a> {
    key: Cow<'a, str>,
    sign: Sign,
    value: Item<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Round,
    Square,
    Curly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Colon,
    Equals,
    Arrow,
    /// None but the bracket, as in `B(3, 5)`.
    Call,
}

impl<'a> Item<'a> {
    fn new(at: usize, kind: Kind<'a>) -> Self {
        Self { at, gap: Gap::Other, kind }
    }

    fn pair(at: usize, key: Cow<'a, str>, sign: Sign, value: Self) -> Self {
        Self::new(at, Kind::Pair(Box::new(Pair { key, sign, value })))
    }

    fn as_pair(&self) -> Option<&Pair<'a>> {
        if let Kind::Pair(pair) = &self.kind { Some(pair) } else { None }
    }

    fn as_name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    /// The number that this is, also in quotes.
    fn number(&self) -> Parsed<Number> {
        match &self.kind {
            Kind::Number(number) => Ok(*number),
            Kind::Name(name) => name.parse().map_err(|error| Fault::new(self.at, error)),
            _ => Err(Fault::new(self.at, "a number should be here")),
        }
    }
}
