//! From items to nodes and edges.

use super::assembly::Assembly;
use super::definitions::{Definition, Definitions, is_dict, stray};
use super::edges::{self, Edge};
use super::object::{Object, is_object};
use super::words::{Says, is_constructor, is_meant_as_value, role_in, states_role};
use super::{Bracket, Fault, Item, Kind, Pair, Parsed, Sign, doubts};
use crate::number::Worth;
use crate::text::quoted;
use crate::tree::Finished;
use crate::{Number, Role, Tree, limits};

/// The tree that `items`, the whole text from `start` on, describe.
pub fn tree(mut items: Vec<Item<'_>>, start: usize, out: Assembly<'_>) -> Parsed<Tree> {
    // In `tree = [...]` alone, the name is a variable's and not the root's.
    if let [only] = &items[..]
        && only.as_pair().is_some_and(|pair| {
            pair.sign == Sign::Equals && pair.value.as_list().is_some() && !states_role(&pair.key)
        })
        && let Some(Item { kind: Kind::Pair(pair), .. }) = items.pop()
    {
        items.push(pair.value);
    }
    let is_statement = |item: &Item<'_>| item.as_pair().is_some_and(|pair| pair.sign != Sign::Call);
    match &mut items[..] {
        [] => Err(Fault::new(start, "there is no tree here: write one such as [[3,5],[2,9]]")),
        [Item { kind: Kind::List(bracket, entries), .. }] if is_dict(*bracket, entries) => {
            defined(&Definitions::new(std::mem::take(entries), out.notes)?, out)
        }
        [only] if !is_statement(only) => {
            let definitions = Definitions::default();
            let mut build = Build::new(&definitions, out);
            build.item(only)?;
            build.out.finish()
        }
        [Item { kind: Kind::Pair(_), .. }, ..] => {
            defined(&Definitions::new(items, out.notes)?, out)
        }
        [first, rest @ ..] if first.is_number() && rest.iter().all(Item::is_number) => {
            let cause = "a row of leaves needs a shape: give the branching, as in --branching 2, \
                or brackets, as in [[3,5],[2,9]]";
            Err(Fault::new(first.at, cause))
        }
        [first, rest @ ..] => {
            Err(stray(rest.first().filter(|_| first.as_name().is_none()).unwrap_or(first)))
        }
    }
}

/// The tree under the definition that the text names as its root, or that no other uses.
fn defined(definitions: &Definitions<'_>, out: Assembly<'_>) -> Parsed<Tree> {
    let roots = definitions.root.map_or_else(|| definitions.roots(), |root| vec![root]);
    let root = roots.first().copied().unwrap_or_default();
    let mut build = Build::new(definitions, out);
    build.defined(root, definitions.all[root].at)?;

    let name = |place: usize| quoted(&definitions.all[place].name);
    if let Some(&second) = roots.get(1) {
        let (root, other) = (name(root), name(second));
        let cause = format!(
            "there are two roots: neither {root} nor {other} is a child of any node, so give them a parent"
        );
        return Err(Fault::new(definitions.all[second].at, cause));
    }
    for unused in
        (0..build.progress.len()).filter(|&at| matches!(build.progress[at], Progress::Waiting))
    {
        let (name, at) = (name(unused), definitions.all[unused].at);
        if definitions.root.is_none() {
            return Err(Fault::new(
                at,
                format!("{name} is not under the root, but in or under a cycle"),
            ));
        }
        build
            .out
            .notes
            .add(&name, at, || format!("{name} is not under the root, and is passed over"));
    }
    build.out.finish()
}

#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    Building,
    Built(Finished),
}

/// Finds what each item says of a node, and hands that to the assembly.
pub struct Build<'d, 'a, 'n> {
    pub out: Assembly<'n>,
    definitions: &'d Definitions<'a>,
    progress: Vec<Progress>,
    /// How many definitions are being built.
    building: usize,
}

impl<'d, 'a, 'n> Build<'d, 'a, 'n> {
    pub fn new(definitions: &'d Definitions<'a>, out: Assembly<'n>) -> Self {
        let progress = vec![Progress::Waiting; definitions.all.len()];
        Self { out, definitions, progress, building: 0 }
    }

    pub fn item(&mut self, item: &Item<'_>) -> Parsed<()> {
        let at = item.at;
        match &item.kind {
            Kind::Number(value) => self.out.leaf(at, &Worth::Number(*value)),
            Kind::Name(name) => {
                if let Some(place) = self.definitions.find(name) {
                    return self.defined(place, at);
                }
                let value = item.number().map_err(|_| undefined(name, at))?;
                self.out.leaf(at, &Worth::Number(value))
            }
            Kind::Pair(pair) => self.pair(at, pair),
            Kind::List(_, fields) if self.is_object(fields) => {
                let object = Object::read(fields, self.out.notes)?;
                self.node(at, object)
            }
            Kind::List(_, items) => match self.definitions.split_label(items) {
                Some((label, rest)) => self.labelled_list(items[0].at, label, rest),
                None => self.node(at, Object::with_children(items)),
            },
        }
    }

    /// A name or a probability, and what it stands before.
    fn pair(&mut self, at: usize, pair: &Pair<'_>) -> Parsed<()> {
        let Pair { key, sign, value, .. } = pair;
        if (self.out.builder.is_under_chance() || pair.is_weighed())
            && let Some(probability) = Number::read_probability(key)
        {
            self.out.probability(at, probability)?;
            return self.item(value);
        }
        match &value.kind {
            Kind::List(_, arguments) if *sign == Sign::Call && self.is_made_by(key, arguments) => {
                if let Says::Role(role) = role_in(key, false) {
                    self.out.role(at, role);
                }
                let is_node = |name: &str| self.definitions.find(name).is_some();
                let object = Object::arguments(arguments, is_node, self.out.notes)?;
                self.node(at, object)
            }
            Kind::Name(name) if self.definitions.find(name).is_some() => {
                doubts::move_name(key, name, at, self.out.notes);
                self.item(value)
            }
            _ => self.labelled(at, key, *sign, value),
        }
    }

    /// Whether `name(arguments)` is a call of a constructor, whose arguments are not all children.
    fn is_made_by(&self, name: &str, arguments: &[Item<'_>]) -> bool {
        is_constructor(name)
            || (states_role(name)
                && self
                    .definitions
                    .split_label(arguments)
                    .is_some_and(|(_, rest)| matches!(rest, [only] if only.as_list().is_some())))
    }

    /// The node that `label` names, as in `D = 3` or `B: [3, 5]`. What has a name of its own
    /// becomes its only child, unless it is the same node by another name.
    pub fn labelled(&mut self, at: usize, label: &str, sign: Sign, value: &Item<'_>) -> Parsed<()> {
        self.out.label(at, label)?;
        let has_role = self.out.builder.next_role().is_some();
        let is_same = match &value.kind {
            Kind::List(_, items) if !self.is_object(items) => {
                return self.node(
                    if sign == Sign::Call { at } else { value.at },
                    Object::with_children(items),
                );
            }
            Kind::Pair(pair) if pair.sign == Sign::Call => {
                let gives_role =
                    matches!(role_in(&pair.key, self.out.players.is_some()), Says::Role(_));
                sign != Sign::Arrow
                    && if gives_role {
                        !has_role
                    } else {
                        sign == Sign::Equals || is_constructor(&pair.key)
                    }
            }
            Kind::Name(other) if self.has_label(value) => {
                let is_alias = sign == Sign::Equals && self.definitions.are_variables;
                if is_alias {
                    doubts::alias(label, other, at, self.out.notes);
                }
                is_alias
            }
            Kind::Pair(_) => false,
            _ => true,
        };
        if is_same {
            self.item(value)
        } else {
            self.node(value.at, Object::with_children(std::slice::from_ref(value)))
        }
    }

    /// `['B', 3, 5]`, `('D', 3)`, or with slots that are left empty, `('B', None, [3, 5])`.
    fn labelled_list(&mut self, at: usize, label: &str, rest: &[Item<'_>]) -> Parsed<()> {
        let is_empty =
            |item: &Item<'_>| item.is_nothing() || item.as_list().is_some_and(<[_]>::is_empty);
        let filled = match rest {
            [slot, filled @ ..] if slot.is_nothing() && !filled.is_empty() => filled,
            [value, slots @ ..] if value.is_number() && slots.iter().all(is_empty) => &rest[..1],
            _ => rest,
        };
        doubts::label(label, at, self.out.notes);
        match filled {
            [only @ Item { kind: Kind::Name(node), .. }] if self.definitions.has_others(node) => {
                doubts::move_name(label, node, at, self.out.notes);
                self.item(only)
            }
            [only] if !self.has_label(only) => self.labelled(at, label, Sign::Colon, only),
            children => {
                if let [value, Item { kind: Kind::List(Bracket::Square, below), .. }] = children
                    && value.is_number()
                    && below.iter().all(|child| self.has_label(child))
                {
                    self.out.notes.add("slot", value.at, || doubts::SLOT.to_owned());
                }
                self.out.label(at, label)?;
                self.node(at, Object::with_children(children))
            }
        }
    }

    fn is_object(&self, items: &[Item<'_>]) -> bool {
        is_object(items, self.out.builder.is_under_chance())
    }

    fn has_label(&self, item: &Item<'_>) -> bool {
        match &item.kind {
            Kind::Pair(_) => true,
            Kind::Name(name) => self.definitions.find(name).is_some(),
            Kind::List(_, items) => {
                self.is_object(items) || self.definitions.split_label(items).is_some()
            }
            Kind::Number(_) => false,
        }
    }

    /// A use, at `at`, of a definition.
    fn defined(&mut self, place: usize, at: usize) -> Parsed<()> {
        let Definition { at: written_at, name, sign, body, .. } = &self.definitions.all[place];
        match std::mem::replace(&mut self.progress[place], Progress::Building) {
            Progress::Waiting => {}
            Progress::Building => {
                return Err(Fault::new(at, format!("a cycle: {} lies under itself", quoted(name))));
            }
            Progress::Built(subtree) => {
                self.progress[place] = Progress::Built(subtree);
                return self.out.builder.repeat(subtree).map_err(|error| Fault::new(at, error));
            }
        }
        limits::DEPTH.check(self.building).map_err(|error| Fault::new(at, error))?;
        self.building += 1;
        let id = self.out.builder.next_id();
        match &body[..] {
            [only] if *sign != Sign::Arrow || !only.is_number() => {
                self.labelled(*written_at, name, *sign, only)?;
            }
            children => {
                self.out.label(*written_at, name)?;
                self.node(*written_at, Object::with_children(children))?;
            }
        }
        self.building -= 1;
        self.progress[place] = Progress::Built(self.out.builder.just_added(id));
        Ok(())
    }

    /// Adds a node and all beneath it. Every notation ends here.
    pub fn node(&mut self, at: usize, mut node: Object<'_, '_>) -> Parsed<()> {
        self.out.label(at, node.name.as_deref().unwrap_or_default())?;
        if let Some(role) = node.role.or_else(|| self.leading_role(&mut node.children)) {
            self.out.role(at, role);
        }
        // A class of nodes may give every node a probability of 1.
        if let Some(probability) = node.probability
            && (probability != Number::ONE || self.out.builder.is_under_chance())
        {
            self.out.probability(at, probability)?;
        }
        if let Some(target) = node.target {
            return self.item(target);
        }
        let is_payoff = |child: &&Item<'_>| child.is_number();
        if self.out.players.is_some()
            && !node.children.is_empty()
            && node.children.iter().all(is_payoff)
        {
            let payoffs = node.children.iter().map(|payoff| payoff.number());
            return self.out.leaf(at, &Worth::Payoffs(payoffs.collect::<Parsed<_>>()?));
        }
        let worth = node.value.map(worth).transpose()?;
        if let (Some(worth), true) = (&worth, node.children.is_empty()) {
            return self.out.leaf(at, worth);
        }
        let edges = self.edges(&node)?;
        self.out.open(at, worth.as_ref())?;
        if let Some(edges) = edges {
            for (probability, child) in edges {
                self.out.probability(probability.at, probability.probability()?)?;
                self.item(child)?;
            }
        } else {
            let is_labelled = |list: &[Item<'_>]| self.definitions.split_label(list).is_some();
            doubts::siblings(&node.children, is_labelled, self.out.notes);
            node.children.iter().try_for_each(|child| self.item(child))?;
        }
        self.out.close(at)
    }

    /// Takes the role out of `A: MAX B C`.
    fn leading_role(&self, children: &mut Vec<&Item<'_>>) -> Option<Role> {
        let word =
            children.first()?.as_name().filter(|word| self.definitions.find(word).is_none())?;
        let Says::Role(role) = role_in(word, self.out.players.is_some()) else { return None };
        children.remove(0);
        Some(role)
    }

    /// The children with their probabilities, if those stand apart from them.
    fn edges<'i, 't>(&mut self, node: &Object<'i, 't>) -> Parsed<Option<Vec<Edge<'i, 't>>>> {
        if self.out.builder.next_role() == Some(Role::Chance)
            && node.probabilities.is_none()
            && let Some(pairs) = edges::paired(&node.children)
            && let Some((first, child)) = pairs.first()
            // Two numbers are the payoffs of two players.
            && !(self.out.players.is_some() && child.is_number())
        {
            self.out.notes.add("pairs", first.at, || doubts::PAIR.to_owned());
            return Ok(Some(pairs));
        }
        edges::listed(node)
    }
}

/// A value, or a list of payoffs.
pub fn worth(item: &Item<'_>) -> Parsed<Worth> {
    match item.as_list().filter(|payoffs| !payoffs.is_empty()) {
        Some(payoffs) => {
            payoffs.iter().map(Item::number).collect::<Parsed<_>>().map(Worth::Payoffs)
        }
        None => item.number().map(Worth::Number),
    }
}

fn undefined(name: &str, at: usize) -> Fault {
    let why = if name.starts_with(['<', '⟨']) || name.ends_with(['>', '⟩']) {
        "is not a number: write payoffs as (1, 2, 6), and give --players"
    } else if name.contains(['*', '×']) && is_meant_as_value(name) {
        "is not a number: write a chance node as chance(0.5: 3, 0.5: 5)"
    } else if is_meant_as_value(name) {
        "is not a number"
    } else {
        "is not defined: it needs a value or children"
    };
    Fault::new(at, format!("{} {why}", quoted(name)))
}
