//! What the parser makes of a text.

use std::borrow::Cow;

use super::span::{Fault, Parsed};
use super::words::{is_nothing, is_probability};
use crate::Number;

/// A piece of the text, before it is known what it means.
pub struct Item<'a> {
    pub at: usize,
    /// What parts it from the item before.
    pub gap: Gap,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Number(Number),
    /// A word or a quoted string.
    Name(Cow<'a, str>),
    List(Bracket, Vec<Item<'a>>),
    Pair(Box<Pair<'a>>),
}

pub struct Pair<'a> {
    pub key: Cow<'a, str>,
    pub is_quoted: bool,
    pub sign: Sign,
    pub value: Item<'a>,
}

/// What parts an item from the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Space,
    Line,
    /// A comma with no space around it and a digit after it.
    TightComma,
    /// One with no space around it and no digit after it, as in `3,-5`.
    BareComma,
    Comma,
    CommaAndLine,
    Semicolon,
    /// The item is the first, or not in a row at all.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Colon,
    Equals,
    Arrow,
    /// None but the bracket, as in `B(3, 5)`.
    Call,
}

impl Pair<'_> {
    /// Whether the key is a probability wherever it stands. In quotes it may be a label.
    pub fn is_weighed(&self) -> bool {
        !self.is_quoted && is_probability(&self.key)
    }
}

impl<'a> Item<'a> {
    pub fn new(at: usize, kind: Kind<'a>) -> Self {
        Self { at, gap: Gap::Other, kind }
    }

    pub fn pair(at: usize, key: Cow<'a, str>, sign: Sign, value: Self) -> Self {
        Self::new(at, Kind::Pair(Box::new(Pair { key, is_quoted: false, sign, value })))
    }

    pub fn as_pair(&self) -> Option<&Pair<'a>> {
        if let Kind::Pair(pair) = &self.kind { Some(pair) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Kind::List(_, items) = &self.kind { Some(items) } else { None }
    }

    /// Whether this is `None`, `null` or the like.
    pub fn is_nothing(&self) -> bool {
        self.as_name().is_some_and(is_nothing)
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    /// The probability that this is, also as `50%`.
    pub fn probability(&self) -> Parsed<Number> {
        self.as_name().and_then(Number::read_probability).map_or_else(|| self.number(), Ok)
    }

    /// The number that this is, also in quotes.
    pub fn number(&self) -> Parsed<Number> {
        match &self.kind {
            Kind::Number(number) => Ok(*number),
            Kind::Name(name) => name.parse().map_err(|error| Fault::new(self.at, error)),
            _ => Err(Fault::new(self.at, "a number should be here")),
        }
    }
}
