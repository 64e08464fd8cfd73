//! From items to a tree.

use super::definitions::{Definition, Definitions, is_dict, stray};
use super::object::{Object, is_object};
use super::scanner::is_nothing;
use super::{Fault, Item, Kind, Parsed, Sign, reserved};
use crate::text::quoted;
use crate::tree::Finished;
use crate::{Number, Tree, TreeBuilder};

/// The tree that `items`, the whole text from `start` on, describe.
pub fn tree(mut items: Vec<Item<'_>>, start: usize) -> Parsed<Tree> {
    // In `tree = [...]` alone, the name is a variable's and not the root's.
    if let [only] = &items[..]
        && only.as_pair().is_some_and(|pair| pair.sign == Sign::Equals)
        && only.as_pair().is_some_and(|pair| matches!(pair.value.kind, Kind::List(..)))
        && let Some(Item { kind: Kind::Pair(pair), .. }) = items.pop()
    {
        items.push(pair.value);
    }
    match &mut items[..] {
        [] => Err(Fault::new(start, "there is no tree here: write one such as [[3,5],[2,9]]")),
        [Item { kind: Kind::List(bracket, entries), .. }] if is_dict(*bracket, entries) => {
            defined(&Definitions::new(std::mem::take(entries))?)
        }
        [Item { kind: Kind::Pair(_), .. }, ..] => defined(&Definitions::new(items)?),
        [only] => {
            let definitions = Definitions::default();
            let mut build = Build::new(&definitions);
            build.item(only)?;
            build.finish()
        }
        [first, rest @ ..] if first.is_number() && rest.iter().all(Item::is_number) => {
            let cause = "a row of leaves needs a shape: give the branching, as in --branching 2, \
                or brackets, as in [[3,5],[2,9]]";
            Err(Fault::new(first.at, cause))
        }
        [first, second, ..] => Err(stray(if first.as_name().is_some() { first } else { second })),
    }
}

/// The tree under the one definition that no other uses.
fn defined(definitions: &Definitions<'_>) -> Parsed<Tree> {
    let roots = definitions.roots();
    let root = roots.first().copied().unwrap_or_default();
    let mut build = Build::new(definitions);
    build.defined(root, definitions.all[root].at)?;

    let name = |place: usize| quoted(&definitions.all[place].name);
    if let Some(&second) = roots.get(1) {
        let (root, other) = (name(root), name(second));
        let cause =
            format!("there are two roots: neither {root} nor {other} is a child of any node");
        return Err(Fault::new(definitions.all[second].at, cause));
    }
    if let Some(unused) = build.progress.iter().position(|done| matches!(done, Progress::Waiting)) {
        let cause = format!("{} is not under the root, but in or under a cycle", name(unused));
        return Err(Fault::new(definitions.all[unused].at, cause));
    }
    build.finish()
}

#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    Building,
    Built(Finished),
}

/// A tree in the making. Its faults have their places in the text.
pub struct Build<'d, 'a> {
    builder: TreeBuilder,
    definitions: &'d Definitions<'a>,
    progress: Vec<Progress>,
}

impl<'d, 'a> Build<'d, 'a> {
    pub fn new(definitions: &'d Definitions<'a>) -> Self {
        let progress = vec![Progress::Waiting; definitions.all.len()];
        Self { builder: TreeBuilder::new(), definitions, progress }
    }

    pub fn finish(self) -> Parsed<Tree> {
        self.builder.finish().map_err(|error| Fault::new(0, error))
    }

    pub fn item(&mut self, item: &Item<'_>) -> Parsed<()> {
        match &item.kind {
            Kind::Number(value) => self.leaf(item.at, *value),
            Kind::Name(name) => match self.definitions.find(name) {
                Some(place) => self.defined(place, item.at),
                None => self.leaf(item.at, item.number().map_err(|_| undefined(name, item.at))?),
            },
            Kind::Pair(pair) => self.labelled(item.at, &pair.key, &pair.value),
            Kind::List(_, fields) if is_object(fields) => {
                self.object(item.at, &Object::read(fields)?)
            }
            Kind::List(_, items) => match self.split_label(items) {
                Some((label, [only])) if !self.has_label(only) => {
                    self.labelled(item.at, label, only)
                }
                Some((label, children)) => {
                    self.label(item.at, label)?;
                    self.inner(item.at, None, children)
                }
                None => self.inner(item.at, None, items),
            },
        }
    }

    /// The node that `label` names, as in `D = 3` or `B: [3, 5]`. What has a name of its own
    /// becomes its only child.
    pub fn labelled(&mut self, at: usize, label: &str, value: &Item<'_>) -> Parsed<()> {
        self.label(at, label)?;
        match &value.kind {
            Kind::List(_, items) if !is_object(items) => self.inner(value.at, None, items),
            Kind::List(..) => self.item(value),
            _ if self.has_label(value) => self.inner(value.at, None, std::slice::from_ref(value)),
            _ => self.item(value),
        }
    }

    fn has_label(&self, item: &Item<'_>) -> bool {
        match &item.kind {
            Kind::Pair(_) => true,
            Kind::Name(name) => self.definitions.find(name).is_some(),
            Kind::List(_, items) => is_object(items) || self.split_label(items).is_some(),
            Kind::Number(_) => false,
        }
    }

    /// The label and the rest of a list such as `['B', 3, 5]`.
    fn split_label<'i, 't>(&self, items: &'i [Item<'t>]) -> Option<(&'i str, &'i [Item<'t>])> {
        let (first, rest) = items.split_first()?;
        let label = first.as_name()?;
        let is_label = self.definitions.all.len() <= 1
            && !rest.is_empty()
            && !is_meant_as_value(label)
            && first.number().is_err();
        is_label.then_some((label, rest))
    }

    fn object(&mut self, at: usize, object: &Object<'_, '_>) -> Parsed<()> {
        self.label(at, object.name.as_deref().unwrap_or_default())?;
        match object.value {
            Some(value) if object.children.is_empty() => self.leaf(at, value),
            estimate => self.inner(at, estimate, object.children),
        }
    }

    /// A use, at `at`, of a definition.
    fn defined(&mut self, place: usize, at: usize) -> Parsed<()> {
        let Definition { at: written_at, name, sign, body } = &self.definitions.all[place];
        match std::mem::replace(&mut self.progress[place], Progress::Building) {
            Progress::Waiting => {}
            Progress::Building => {
                return Err(Fault::new(at, format!("a cycle: {} lies under itself", quoted(name))));
            }
            Progress::Built(subtree) => {
                self.progress[place] = Progress::Built(subtree);
                return self.builder.repeat(subtree).map_err(|error| Fault::new(at, error));
            }
        }
        let id = self.builder.next_id();
        match &body[..] {
            [only] if *sign != Sign::Arrow || !only.is_number() => {
                self.labelled(*written_at, name, only)?;
            }
            children => {
                self.label(*written_at, name)?;
                self.inner(at, None, children)?;
            }
        }
        self.progress[place] = Progress::Built(self.builder.just_added(id));
        Ok(())
    }

    pub fn inner(
        &mut self,
        at: usize,
        estimate: Option<Number>,
        children: &[Item<'_>],
    ) -> Parsed<()> {
        self.open(at, estimate)?;
        for child in children {
            self.item(child)?;
        }
        self.close(at)
    }

    pub fn label(&mut self, at: usize, label: &str) -> Parsed<()> {
        self.builder.label(label).map_err(|error| Fault::new(at, error))?;
        reserved::label(label, at)
    }

    pub fn open(&mut self, at: usize, estimate: Option<Number>) -> Parsed<()> {
        self.builder.open(estimate).map_err(|error| Fault::new(at, error))
    }

    pub fn close(&mut self, at: usize) -> Parsed<()> {
        self.builder.close().map_err(|error| Fault::new(at, error))
    }

    fn leaf(&mut self, at: usize, value: Number) -> Parsed<()> {
        self.builder.leaf(value).map_err(|error| Fault::new(at, error))
    }
}

/// Whether a word is a failed attempt at a value, such as `nan`, `1/2` or `3..5`.
fn is_meant_as_value(word: &str) -> bool {
    let last = word.rsplit(['.', ':']).next().unwrap_or(word);
    word.starts_with(|c: char| c.is_numeric() || "+-−–—.…?".contains(c))
        || is_nothing(word)
        || ["nan", "n/a", "#n/a", "true", "false"]
            .iter()
            .any(|value| last.eq_ignore_ascii_case(value))
        || ["inf", "max_", "min_", "maxsize"].iter().any(|part| is_constant(word, part))
}

/// Whether `word` is a program's constant with `part` in it, such as `Integer.MAX_VALUE`.
fn is_constant(word: &str, part: &str) -> bool {
    let mut pieces = word.as_bytes().windows(part.len());
    word.contains(['.', '_']) && pieces.any(|piece| piece.eq_ignore_ascii_case(part.as_bytes()))
}

fn undefined(name: &str, at: usize) -> Fault {
    let why = if is_meant_as_value(name) {
        "is not a number"
    } else {
        "is not defined: it needs a value or children"
    };
    Fault::new(at, format!("{} {why}", quoted(name)))
}
