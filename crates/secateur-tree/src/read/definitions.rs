//! Nodes that are defined by name, in adjacency lines or a dict.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::commas::TIGHT_COMMA;
use super::object::{Object, is_object};
use super::words::{annotated, is_constructor, is_meant_as_value, states_role};
use super::{Bracket, Fault, Gap, Item, Kind, Notes, Pair, Parsed, Sign};
use crate::Number;
use crate::text::quoted;

/// Keys whose value is the name of the root.
const ROOTS: [&str; 6] = ["root", "start", "start_state", "initial", "initial_state", "root_id"];
/// Keys whose value is a dict of nodes.
const SECTIONS: [&str; 4] = ["nodes", "graph", "edges", "successors"];

/// A name and what follows it.
pub struct Definition<'a> {
    pub at: usize,
    pub name: Cow<'a, str>,
    is_bare: bool,
    pub sign: Sign,
    pub body: Vec<Item<'a>>,
}

#[derive(Default)]
pub struct Definitions<'a> {
    pub all: Vec<Definition<'a>>,
    /// The one that the text names as the root.
    pub root: Option<usize>,
    /// Whether `a = b` makes two names for one node. Beside `A = B C` it gives an only child.
    pub are_variables: bool,
    places: HashMap<Cow<'a, str>, usize>,
}

/// Whether a list is a dict from names to nodes.
pub fn is_dict(bracket: Bracket, items: &[Item<'_>]) -> bool {
    let is_entry = |item: &Item<'_>| {
        item.as_pair().is_some_and(|pair| pair.sign != Sign::Call && !pair.is_weighed())
    };
    bracket == Bracket::Curly
        && !items.is_empty()
        && items.iter().all(is_entry)
        && !is_object(items, false)
}

impl<'a> Definitions<'a> {
    /// Groups a row such as `A: B C` `B: 3 5`, which starts with a pair, into definitions.
    pub fn new(row: Vec<Item<'a>>, notes: &mut Notes) -> Parsed<Self> {
        let mut statements: Vec<Definition<'a>> = Vec::new();
        for item in row {
            let on_new_line = matches!(item.gap, Gap::Line | Gap::CommaAndLine | Gap::Semicolon);
            match (statements.last_mut(), item.as_pair()) {
                (Some(last), Some(pair))
                    if !on_new_line && (pair.sign != last.sign || pair.is_weighed()) =>
                {
                    last.body.push(item);
                }
                (_, Some(_)) => statements.extend(Definition::of(item)),
                (Some(last), None) if item.gap != Gap::Line => last.body.push(item),
                _ => return Err(stray(&item)),
            }
        }
        let are_variables =
            statements.iter().all(|each| each.sign != Sign::Equals || each.body.len() == 1);
        let mut definitions = Self { are_variables, ..Self::default() };
        drop_calls(&mut statements, notes);
        let pointer = take_pointer(&mut statements);
        let is_named_section = |each: &Definition<'_>| {
            SECTIONS.contains(&&*each.name)
                && each.is_section()
                && (statements.len() > 1 || has_links(&each.body[0]))
        };
        let has_sections = pointer.is_some() || statements.iter().any(is_named_section);
        for statement in statements {
            definitions.add_statement(statement, has_sections)?;
        }
        definitions.name_numbers()?;
        if let Some(pointer) = pointer {
            let name = pointer
                .as_name()
                .map(str::to_owned)
                .or_else(|| Some(pointer.number().ok()?.to_string()));
            let refuse = || Fault::new(pointer.at, "this root is not defined");
            definitions.root =
                Some(name.and_then(|name| definitions.find(&name)).ok_or_else(refuse)?);
        }
        Ok(definitions)
    }

    /// A variable or a section that holds a dict is no node: its entries are.
    fn add_statement(&mut self, mut statement: Definition<'a>, has_sections: bool) -> Parsed<()> {
        let is_section = statement.is_section() && (has_sections || statement.sign == Sign::Equals);
        match (statement.sign, &mut statement.body[..]) {
            (_, [Item { kind: Kind::List(_, entries), .. }]) if is_section => {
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
        // `B (MIN)` is used as `B`.
        let short = annotated(&new.name).map(|(name, _)| name.to_owned());
        let known = short.as_deref().filter(|_| new.is_edges()).and_then(|name| self.find(name));
        let Some(place) = self.find(&new.name).or(known) else {
            self.places.insert(new.name.clone(), self.all.len());
            if let Some(short) = short {
                self.places.entry(short.into()).or_insert(self.all.len());
            }
            self.all.push(new);
            return Ok(());
        };
        let old = &mut self.all[place];
        if old.name.len() > new.name.len() && !new.is_edges() {
            self.places.insert(new.name.clone(), self.all.len());
            self.all.push(new);
            return Ok(());
        }
        match (&old.body[..], &new.body[..]) {
            // A list of edges: `A -> B`, then `A -> C`.
            (_, [_]) if old.is_edges() && new.is_edges() => old.body.extend(new.body),
            // One dict lists a leaf without children, and another gives its value.
            ([Item { kind: Kind::List(_, none), .. }], [_]) if none.is_empty() => *old = new,
            _ => return Err(Fault::new(new.at, format!("{} is defined twice", quoted(&new.name)))),
        }
        Ok(())
    }

    /// Where nodes are named by numbers, a number among the children is a name too.
    fn name_numbers(&mut self) -> Parsed<()> {
        let is_number = |name: &str| name.parse::<u32>().is_ok();
        let is_numbered = self.all.iter().any(|each| each.is_bare && is_number(&each.name))
            || (self.all.len() > 1
                && self.all.iter().all(|each| is_number(&each.name))
                && self.roots().len() == self.all.len());
        for definition in self.all.iter_mut().filter(|_| is_numbered) {
            let children = match &mut definition.body[..] {
                [Item { kind: Kind::List(_, children), .. }] => &mut children[..],
                [_] if definition.sign != Sign::Arrow => &mut [],
                children => children,
            };
            for child in children {
                let Kind::Number(number) = child.kind else { continue };
                let name = number.to_string();
                if !self.places.contains_key(name.as_str()) {
                    return Err(Fault::new(
                        child.at,
                        format!(
                            "numbers name the nodes here, so `{name}` could be a node or a value: define \
                         every leaf, as in `{name} = 12`, or start the names with a letter"
                        ),
                    ));
                }
                child.kind = Kind::Name(name.into());
            }
        }
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// Whether `name` is one of several definitions.
    pub fn has_others(&self, name: &str) -> bool {
        self.all.len() > 1 && self.find(name).is_some()
    }

    /// The label and the rest of a list such as `['B', 3, 5]`. Among definitions a word is the name
    /// of a node, but for a role and for the move in `('up', 'B')`.
    pub fn split_label<'i, 't>(&self, items: &'i [Item<'t>]) -> Option<(&'i str, &'i [Item<'t>])> {
        let (first, rest) = items.split_first()?;
        let is_number = |word: &str| matches!(Number::read(word.trim()), Ok(Some(_)));
        let label = first.as_name().filter(|word| !rest.is_empty() && !is_number(word))?;
        let is_move =
            || matches!(rest, [node] if node.as_name().is_some_and(|node| self.has_others(node)));
        let is_name = || !is_meant_as_value(label) && (self.all.len() <= 1 || is_move());
        (!self.has_others(label) && (states_role(label) || is_name())).then_some((label, rest))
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
                Kind::List(_, fields) if is_object(fields, false) => {
                    let object = Object::read(fields, &mut Notes::default()).unwrap_or_default();
                    pending.extend(object.children.into_iter().chain(object.target));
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
        let Pair { key, is_quoted, sign, value } = *pair;
        Some(Self { at: item.at, name: key, is_bare: !is_quoted, sign, body: vec![value] })
    }

    fn is_section(&self) -> bool {
        matches!(&self.body[..], [Item { kind: Kind::List(bracket, entries), .. }] if is_dict(*bracket, entries))
    }

    /// Whether every child so far came after an arrow of its own.
    fn is_edges(&self) -> bool {
        self.sign == Sign::Arrow && self.body.last().is_some_and(|last| last.gap == Gap::Other)
    }
}

/// Whether an entry of a dict names another. If none does, they are the children of one node.
fn has_links(dict: &Item<'_>) -> bool {
    let entries = || dict.as_list().into_iter().flatten().filter_map(Item::as_pair);
    let keys: HashSet<&str> = entries().map(|entry| &*entry.key).collect();
    let mut pending: Vec<&Item<'_>> = entries().map(|entry| &entry.value).collect();
    while let Some(item) = pending.pop() {
        match &item.kind {
            Kind::Name(name) if keys.contains(&**name) => return true,
            Kind::Number(number) if keys.contains(&*number.to_string()) => return true,
            Kind::List(_, items) => pending.extend(items),
            Kind::Pair(pair) => pending.push(&pair.value),
            _ => {}
        }
    }
    false
}

/// Passes over what a program does with its tree, such as `print(minimax(tree))`.
fn drop_calls(statements: &mut Vec<Definition<'_>>, notes: &mut Notes) {
    let is_call = |each: &Definition<'_>| {
        each.sign == Sign::Call && !is_constructor(&each.name) && !states_role(&each.name)
    };
    if statements.iter().any(|each| each.sign == Sign::Equals && !each.body[0].is_number()) {
        for call in statements.extract_if(.., |each| is_call(each) && (each.name.len() > 2)) {
            notes.add("call", call.at, || {
                format!("the call of {} is passed over", quoted(&call.name))
            });
        }
    }
}

/// Takes out `root: "A"`, where it stands beside a dict of nodes.
fn take_pointer<'a>(statements: &mut Vec<Definition<'a>>) -> Option<Item<'a>> {
    let is_pointer = |each: &Definition<'_>| {
        let is_top = |name| statements.iter().any(|other| other.name == name);
        ROOTS.contains(&&*each.name)
            && matches!(&each.body[..], [only] if only.is_number() || only.as_name().is_some_and(|name| !is_top(name)))
    };
    let place = statements.iter().position(is_pointer)?;
    let holds = |each: &Definition<'_>| {
        each.is_section()
            && (each.sign == Sign::Equals
                || !statements[place].body[0].is_number()
                || SECTIONS.contains(&&*each.name))
    };
    statements.iter().any(holds).then(|| statements.remove(place).body.remove(0))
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
