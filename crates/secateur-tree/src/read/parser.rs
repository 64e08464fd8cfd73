//! Brackets, names and numbers, as items.

use std::borrow::Cow;

use super::commas::{self, Evidence};
use super::scanner::{Scanner, closing, closing_quote, opening, spreadsheet_error};
use super::{Bracket, Fault, Gap, Item, Kind, Notes, Pair, Parsed, Sign, Span};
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
pub fn parse<'a>(span: Span<'a>, notes: &mut Notes) -> Parsed<Vec<Item<'a>>> {
    let attempt = |decimal_commas| {
        let (scanner, evidence, levels) =
            (Scanner::new(span), Evidence::default(), Levels::default());
        let (depth, nesting, pieces) = (0, 0, 0);
        let mut parser =
            Parser { span, scanner, decimal_commas, evidence, levels, depth, nesting, pieces };
        parser.row(None, false).map(|items| (items, parser.evidence))
    };
    let usual = Some(attempt(false)?).filter(|(_, evidence)| !evidence.suggests_decimal_commas());
    let (items, evidence) = usual.map_or_else(|| attempt(true), Ok)?;
    if let Some(at) = evidence.odd_comma {
        notes.add("comma", at, || commas::ODD_COMMA.to_owned());
    }
    evidence.doubt.map_or(Ok(items), Err)
}

/// How deep the leaves lie. Where that first changes, a bracket is most likely amiss.
#[derive(Default)]
struct Levels {
    first: Option<usize>,
    change: Option<usize>,
}

struct Parser<'a> {
    span: Span<'a>,
    scanner: Scanner<'a>,
    decimal_commas: bool,
    evidence: Evidence,
    levels: Levels,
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
            return opened.map_or(Ok(true), |(_, at)| Err(self.unmatched(at, "is never closed")));
        };
        match (closing(next), opened) {
            // A sentence may end with the tree.
            (None, None) => Ok(next == '.' && self.scanner.rest()[1..].trim_start().is_empty()),
            (None, Some(_)) => Ok(false),
            (Some(_), None) => Err(self.unmatched(at, "closes nothing")),
            (Some(found), Some((wanted, _))) if found != wanted => {
                Err(Fault::new(at, "this bracket does not match the one that is open"))
            }
            (Some(_), Some(_)) => {
                self.scanner.advance();
                Ok(true)
            }
        }
    }

    fn unmatched(&self, at: usize, why: &str) -> Fault {
        let Some(change) = self.levels.change else {
            return Fault::new(at, format!("this bracket {why}"));
        };
        let before = self.span.text[..change - self.span.start].trim_end_matches(['[', '(', '{']);
        let cause = format!("a bracket {why}: look here first, where the leaves' depth changes");
        Fault::new(self.span.start + before.len(), cause)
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
        self.scanner.skip_new();
        let is_quoted = self.scanner.peek().and_then(closing_quote).is_some();
        let Item { at, kind, .. } = self.atom()?;
        let has_remark = !is_quoted && self.scanner.remark();
        let written = &self.span.text[at - self.span.start..self.scanner.at() - self.span.start];
        let (key, sign, value) = match (kind, self.scanner.sign()) {
            (Kind::Name(key), Some(sign)) if !has_remark => (key, sign, self.value_of(at)?),
            (_, Some(sign)) => (written.into(), sign, self.value_of(at)?),
            (Kind::Name(name), None) => {
                let Some(bracket) = self.opens_arguments(&name, is_head) else {
                    return Ok(Item::new(at, Kind::Name(name)));
                };
                self.pieces += PIECES_IN_A_KEY - 1;
                return call(at, name, self.list(bracket, false)?);
            }
            (kind, None) => {
                if *self.levels.first.get_or_insert(self.depth) != self.depth {
                    self.levels.change.get_or_insert(at);
                }
                return Ok(Item::new(at, kind));
            }
        };
        self.pieces += PIECES_IN_A_KEY - 1;
        Ok(Item::new(at, Kind::Pair(Box::new(Pair { key, is_quoted, sign, value }))))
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
        if let Some(block) = self.scanner.block() {
            self.pieces += PIECES_IN_A_KEY * block.text.lines().count();
            limits::PIECES.check(self.pieces).map_err(|error| Fault::new(at, error))?;
            let rows = table(block).map(|rows| Kind::List(Bracket::Curly, rows));
            return Ok(Item::new(at, rows.unwrap_or(Kind::Name(block.text.into()))));
        }
        if let Some(string) = self.scanner.string(false)? {
            return Ok(Item::new(at, Kind::Name(string)));
        }
        let word = self.scanner.word(self.decimal_commas);
        if word.is_empty() {
            if let Some(error) = spreadsheet_error(self.scanner.rest()) {
                return Err(Fault::new(at, format!("`{error}` is not a number")));
            }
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

/// The entries of a block whose every line is a name and its value, or a parent, perhaps a move,
/// and a child.
fn table(block: Span<'_>) -> Option<Vec<Item<'_>>> {
    let rows = block.text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
        let words: Vec<&str> = line.split_whitespace().take(4).collect();
        let (&[name, last] | &[name, _, last]) = &words[..] else { return None };
        let number = Number::read(last).ok()?;
        let sign = if number.is_some() && words.len() == 2 { Sign::Colon } else { Sign::Arrow };
        let last =
            Item::new(block.of(last).start, number.map_or(Kind::Name(last.into()), Kind::Number));
        Some(Item::pair(block.of(name).start, name.into(), sign, last))
    });
    rows.collect()
}

/// What `name(arguments)` stands for.
fn call<'a>(at: usize, name: Cow<'a, str>, mut arguments: Item<'a>) -> Parsed<Item<'a>> {
    if let Kind::List(Bracket::Round, items) = &mut arguments.kind {
        match &items[..] {
            [only]
                if NUMBER_MAKERS.contains(&unsigned(&name))
                    && only.as_pair().is_none()
                    && only.as_list().is_none() =>
            {
                let number = only.number()?;
                let is_negated = unsigned(&name).len() < name.len() && !name.starts_with('+');
                return Ok(Item::new(at, Kind::Number(if is_negated { -number } else { number })));
            }
            [above, below] if name == "Fraction" => {
                let fraction = format!("{}/{}", above.number()?, below.number()?).parse();
                return Ok(Item::new(
                    at,
                    Kind::Number(fraction.map_err(|error| Fault::new(at, error))?),
                ));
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
