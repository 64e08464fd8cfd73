//! Nodes that are defined by name, in adjacency lines or a dict.

use std::borrow::Cow;
use std::collections::HashMap;

use super::commas::TIGHT_COMMA;
use super::object::{Object, is_object};
use super::{Bracket, Fault, Gap, Item, Kind, Pair, Parsed, Sign};
use crate::text::quoted;

/// A name and what follows it.
pub struct Definition<'a> {
    pub at: usize,
    pub name: Cow<'a, str>,
    pub sign: Sign,
    pub body: Vec<Item<'a>>,
}

#[derive(Default)]
pub struct Definitions<'a> {
    pub all: Vec<Definition<'a>>,
    places: HashMap<Cow<'a, str>, usize>,
}

/// Whether a list is a dict from names to nodes.
pub fn is_dict(bracket: Bracket, items: &[Item<'_>]) -> bool {
    let is_entry = |item: &Item<'_>| item.as_pair().is_some_and(|pair| pair.sign != Sign::Call);
    bracket == Bracket::Curly
        && !items.is_empty()
        && items.iter().all(is_entry)
        && !is_object(items)
}

impl<'a> Definitions<'a> {
    /// Groups a row such as `A: B C` `B: 3 5`, which starts with a pair, into definitions.
    pub fn new(row: Vec<Item<'a>>) -> Parsed<Self> {
        let mut statements: Vec<Definition<'a>> = Vec::new();
        for item in row {
            let on_new_line = matches!(item.gap, Gap::Line | Gap::CommaAndLine | Gap::Semicolon);
            match (statements.last_mut(), item.as_pair()) {
                (Some(last), Some(pair)) if !on_new_line && pair.sign != last.sign => {
                    last.body.push(item);
                }
                (_, Some(_)) => statements.extend(Definition::of(item)),
                (Some(last), None) if item.gap != Gap::Line => last.body.push(item),
                _ => return Err(stray(&item)),
            }
        }
        let mut definitions = Self::default();
        for statement in statements {
            definitions.add_statement(statement)?;
        }
        Ok(definitions)
    }

    /// A variable that holds a dict is no node: its entries are.
    fn add_statement(&mut self, mut statement: Definition<'a>) -> Parsed<()> {
        match (statement.sign, &mut statement.body[..]) {
            (Sign::Equals, [Item { kind: Kind::List(bracket, entries), .. }])
                if is_dict(*bracket, entries) =>
            {
                entries.drain(..).filter_map(Definition::of).try_for_each(|entry| self.add(entry))
            }
            (Sign::Equals, [first, second])
                if first.is_number() && second.gap == Gap::TightComma =>
            {
                Err(Fault::new(second.at - 1, TIGHT_COMMA))
            }
            _ => self.add(statement),
        }
    }

    fn add(&mut self, new: Definition<'a>) -> Parsed<()> {
        let Some(place) = self.find(&new.name) else {
            self.places.insert(new.name.clone(), self.all.len());
            self.all.push(new);
            return Ok(());
        };
        let old = &mut self.all[place];
        match (&old.body[..], &new.body[..]) {
            // A list of edges: `A -> B`, then `A -> C`.
            (_, [_]) if old.is_edges() && new.is_edges() => old.body.extend(new.body),
            // One dict lists a leaf without children, and another gives its value.
            ([Item { kind: Kind::List(_, none), .. }], [_]) if none.is_empty() => *old = new,
            _ => return Err(Fault::new(new.at, format!("{} is defined twice", quoted(&new.name)))),
        }
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// The definitions that no other uses.
    pub fn roots(&self) -> Vec<usize> {
        let mut used = vec![false; self.all.len()];
        let mut pending: Vec<&Item<'_>> = self.all.iter().flat_map(|each| &each.body).collect();
        while let Some(item) = pending.pop() {
            match &item.kind {
                Kind::Name(name) => {
                    if let Some(place) = self.find(name) {
                        used[place] = true;
                    }
                }
                Kind::List(_, fields) if is_object(fields) => {
                    pending.extend(Object::read(fields).map_or(&[][..], |object| object.children));
                }
                Kind::List(_, items) => pending.extend(items),
                Kind::Pair(pair) => pending.push(&pair.value),
                Kind::Number(_) => {}
            }
        }
        (0..self.all.len()).filter(|&place| !used[place]).collect()
    }
}

impl<'a> Definition<'a> {
    fn of(item: Item<'a>) -> Option<Self> {
        let Kind::Pair(pair) = item.kind else { return None };
        let Pair { key, sign, value } = *pair;
        Some(Self { at: item.at, name: key, sign, body: vec![value] })
    }

    /// Whether every child so far came after an arrow of its own.
    fn is_edges(&self) -> bool {
        self.sign == Sign::Arrow && self.body.last().is_some_and(|last| last.gap == Gap::Other)
    }
}

/// The fault of an item that is outside the tree.
pub fn stray(item: &Item<'_>) -> Fault {
    let cause = match &item.kind {
        Kind::Name(word) => {
            format!("{} is not part of a tree: start a comment with #", quoted(word))
        }
        Kind::Pair(pair) => format!("{} comes after the tree has ended", quoted(&pair.key)),
        _ => "this comes after the tree has ended: one pair of brackets must hold it all".into(),
    };
    Fault::new(item.at, cause)
}
