//! What the parser makes of a text.

use std::borrow::Cow;

use super::span::{Fault, Parsed};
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

impl<'a> Item<'a> {
    pub fn new(at: usize, kind: Kind<'a>) -> Self {
        Self { at, gap: Gap::Other, kind }
    }

    pub fn pair(at: usize, key: Cow<'a, str>, sign: Sign, value: Self) -> Self {
        Self::new(at, Kind::Pair(Box::new(Pair { key, sign, value })))
    }

    pub fn as_pair(&self) -> Option<&Pair<'a>> {
        if let Kind::Pair(pair) = &self.kind { Some(pair) } else { None }
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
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
