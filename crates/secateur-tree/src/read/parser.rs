//! Brackets, names and numbers, as items.

use std::borrow::Cow;

use super::commas::{self, Evidence};
use super::scanner::{Scanner, closing, opening};
use super::{Bracket, Fault, Gap, Item, Kind, Parsed, Sign, Span, reserved};
use crate::text::quoted;
use crate::{Number, limits};

/// Functions that only make a list, so that their name is no label.
const LIST_MAKERS: [&str; 9] = [
    "vec!",
    "array",
    "np.array",
    "numpy.array",
    "list",
    "tuple",
    "listOf",
    "List.of",
    "Arrays.asList",
];
/// Functions that only make a number.
const NUMBER_MAKERS: [&str; 6] = ["float", "int", "Leaf", "Decimal", "np.float64", "np.int64"];
/// A level of a tree in JSON is an object, a pair and a list.
const MAX_NESTING: usize = 3 * (limits::DEPTH.most + 1);
/// A name with something after it takes the memory of this many other pieces.
const PIECES_IN_A_KEY: usize = 3;

/// The items of `span` that lie outside all brackets.
pub fn parse(span: Span<'_>) -> Parsed<Vec<Item<'_>>> {
    let attempt = |decimal_commas| {
        let (scanner, evidence) = (Scanner::new(span), Evidence::default());
        let mut parser =
            Parser { span, scanner, decimal_commas, evidence, depth: 0, nesting: 0, pieces: 0 };
        parser.row(None, false).map(|items| (items, parser.evidence))
    };
    let usual = Some(attempt(false)?).filter(|(_, evidence)| !evidence.suggests_decimal_commas());
    let (items, evidence) = usual.map_or_else(|| attempt(true), Ok)?;
    evidence.doubt.map_or(Ok(items), Err)
}

struct Parser<'a> {
    span: Span<'a>,
    scanner: Scanner<'a>,
    decimal_commas: bool,
    evidence: Evidence,
    /// Open brackets.
    depth: usize,
    /// Open brackets and pairs.
    nesting: usize,
    /// How many numbers, names and lists have been read.
    pieces: usize,
}

impl<'a> Parser<'a> {
    /// The items up to the bracket that matches `opened`, or up to the end. With
    /// `has_head` a first word labels the row itself, as `A` does in `(A(B 3 5)(C 2 9))`.
    fn row(&mut self, opened: Option<(Bracket, usize)>, has_head: bool) -> Parsed<Vec<Item<'a>>> {
        let mut items = Vec::new();
        let mut gap = Gap::Other;
        self.scanner.skip_blank();
        while !self.row_ends(opened)? {
            let is_head = has_head && items.is_empty();
            items.push(Item { gap, ..self.item(is_head)? });
            gap = self.scanner.gap()?;
        }
        self.evidence.weigh(&items, self.depth, self.span);
        items.shrink_to_fit();
        Ok(items)
    }

    fn row_ends(&mut self, opened: Option<(Bracket, usize)>) -> Parsed<bool> {
        let at = self.scanner.at();
        let Some(next) = self.scanner.peek() else {
            return opened
                .map_or(Ok(true), |(_, at)| Err(Fault::new(at, "this bracket is never closed")));
        };
        match (closing(next), opened) {
            // A sentence may end with the tree.
            (None, None) => Ok(next == '.' && self.scanner.rest()[1..].trim_start().is_empty()),
            (None, Some(_)) => Ok(false),
            (Some(_), None) => Err(Fault::new(at, "this bracket closes nothing")),
            (Some(found), Some((wanted, _))) if found != wanted => {
                Err(Fault::new(at, "this bracket does not match the one that is open"))
            }
            (Some(_), Some(_)) => {
                self.scanner.advance();
                Ok(true)
            }
        }
    }

    fn item(&mut self, is_head: bool) -> Parsed<Item<'a>> {
        if self.nesting == MAX_NESTING {
            return Err(Fault::new(self.scanner.at(), limits::DEPTH.refusal()));
        }
        self.pieces += 1;
        limits::PIECES.check(self.pieces).map_err(|error| Fault::new(self.scanner.at(), error))?;
        self.nesting += 1;
        let item = match self.scanner.peek().and_then(opening) {
            Some(bracket) => self.list(bracket, bracket == Bracket::Round),
            None => self.atom_or_pair(is_head),
        };
        self.nesting -= 1;
        item
    }

    fn list(&mut self, bracket: Bracket, has_head: bool) -> Parsed<Item<'a>> {
        let at = self.scanner.at();
        self.scanner.advance();
        self.depth += 1;
        let items = self.row(Some((bracket, at)), has_head)?;
        self.depth -= 1;
        Ok(Item::new(at, Kind::List(bracket, items)))
    }

    fn atom_or_pair(&mut self, is_head: bool) -> Parsed<Item<'a>> {
        let Item { at, kind, .. } = self.atom()?;
        let written = &self.span.text[at - self.span.start..self.scanner.at() - self.span.start];
        match (kind, self.scanner.sign()) {
            (Kind::Name(key), Some(sign)) => {
                self.note_key(written, at)?;
                Ok(Item::pair(at, key, sign, self.value_of(at)?))
            }
            (_, Some(_)) => {
                reserved::bare_label(written, at)?;
                let cause = "a number cannot name a node: it would be taken for a leaf. \
                    Put the name in quotes, or start it with a letter";
                Err(Fault::new(at, cause))
            }
            (Kind::Name(name), None) => match self.opens_arguments(&name, is_head) {
                Some(bracket) => {
                    self.note_key(written, at)?;
                    call(at, name, self.list(bracket, false)?)
                }
                None => Ok(Item::new(at, Kind::Name(name))),
            },
            (kind, None) => Ok(Item::new(at, kind)),
        }
    }

    /// Counts and checks a name that has something after it. It is `written` with any quotes.
    fn note_key(&mut self, written: &str, at: usize) -> Parsed<()> {
        self.pieces += PIECES_IN_A_KEY - 1;
        reserved::bare_label(written, at)
    }

    /// What follows the sign after the name at `key_at`.
    fn value_of(&mut self, key_at: usize) -> Parsed<Item<'a>> {
        let missing = || Fault::new(key_at, "this name is given neither a value nor children");
        let on_next_line = self.scanner.skip_blank();
        if self.scanner.peek().is_none_or(|c| closing(c).is_some()) {
            return Err(missing());
        }
        let value = self.item(false)?;
        if on_next_line && value.as_pair().is_some() { Err(missing()) } else { Ok(value) }
    }

    /// The bracket that comes next, if it makes a call of `name`.
    fn opens_arguments(&self, name: &str, is_head: bool) -> Option<Bracket> {
        let is_maker = LIST_MAKERS.contains(&name) || NUMBER_MAKERS.contains(&unsigned(name));
        self.scanner.peek().and_then(opening).filter(|_| is_maker || !is_head)
    }

    fn atom(&mut self) -> Parsed<Item<'a>> {
        let at = self.scanner.at();
        if let Some(string) = self.scanner.string()? {
            return Ok(Item::new(at, Kind::Name(string)));
        }
        let word = self.scanner.word(self.decimal_commas);
        if word.is_empty() {
            let found = quoted(&self.scanner.peek().unwrap_or_default().to_string());
            return Err(Fault::new(
                at,
                format!("a number, a name or a list should come before {found}"),
            ));
        }
        let number =
            if self.decimal_commas { commas::read_number(word) } else { Number::read(word) };
        let number = number.map_err(|error| Fault::new(at, error))?;
        Ok(Item::new(at, number.map_or(Kind::Name(word.into()), Kind::Number)))
    }
}

/// What `name(arguments)` stands for.
fn call<'a>(at: usize, name: Cow<'a, str>, mut arguments: Item<'a>) -> Parsed<Item<'a>> {
    if let Kind::List(Bracket::Round, items) = &mut arguments.kind {
        match &items[..] {
            [only] if NUMBER_MAKERS.contains(&unsigned(&name)) => {
                let number = only.number()?;
                let is_negated = unsigned(&name).len() < name.len() && !name.starts_with('+');
                return Ok(Item::new(at, Kind::Number(if is_negated { -number } else { number })));
            }
            [Item { kind: Kind::List(Bracket::Square, _), .. }] => arguments = items.remove(0),
            _ => {}
        }
    }
    let is_label = !LIST_MAKERS.contains(&&*name);
    Ok(if is_label { Item::pair(at, name, Sign::Call, arguments) } else { arguments })
}

fn unsigned(name: &str) -> &str {
    name.strip_prefix(['+', '-', '−', '–']).unwrap_or(name)
}
