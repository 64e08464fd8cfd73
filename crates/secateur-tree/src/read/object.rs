//! A node written as an object, such as `{"name": "B", "value": 4, "children": [3, 5]}`, or as a
//! constructor's arguments.

use std::borrow::Cow;

use super::words::{is_constructor, is_meant_as_value, role_of_type, states_role};
use super::{Fault, Item, Kind, Notes, Pair, Parsed, Sign};
use crate::text::quoted;
use crate::{Number, Role};

/// All that the text says about a node, in whichever notation.
#[derive(Default)]
pub struct Object<'i, 'a> {
    pub name: Option<Cow<'i, str>>,
    pub role: Option<Role>,
    pub probability: Option<Number>,
    /// A leaf's value or payoffs, or an inner node's estimate.
    pub value: Option<&'i Item<'a>>,
    pub children: Vec<&'i Item<'a>>,
    /// Those of the children, where they are listed apart from them.
    pub probabilities: Option<&'i Item<'a>>,
    /// The node itself, where the object is only the edge to it.
    pub target: Option<&'i Item<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    Value,
    Children,
    Id,
    OtherValue,
    OtherChildren,
    Left,
    Middle,
    Right,
    Target,
    Probability,
    Probabilities,
    Role,
    IsMax,
    IsMin,
    IsChance,
    /// Says nothing about the search.
    Harmless,
}

/// Keys are compared in lower case, without `_`.
fn field(key: &str) -> Option<Field> {
    let mut lower = [0; 16];
    let bytes = key.bytes().filter(|&byte| byte != b'_');
    let length =
        lower.iter_mut().zip(bytes).map(|(to, byte)| *to = byte.to_ascii_lowercase()).count();
    Some(match str::from_utf8(&lower[..length]).ok()? {
        "name" | "label" => Field::Name,
        "value" | "score" | "utility" => Field::Value,
        "children" => Field::Children,
        "id" => Field::Id,
        "val" | "payoff" | "payoffs" | "utilities" => Field::OtherValue,
        "kids" | "branches" | "successors" | "outcomes" => Field::OtherChildren,
        "left" => Field::Left,
        "middle" | "mid" => Field::Middle,
        "right" => Field::Right,
        "node" | "child" | "subtree" | "tree" => Field::Target,
        "p" | "prob" | "probability" | "weight" => Field::Probability,
        "probs" | "probabilities" | "weights" => Field::Probabilities,
        "type" | "kind" | "nodetype" | "role" | "player" | "side" | "turn" | "tomove" => {
            Field::Role
        }
        "ismax" | "ismaxnode" | "ismaximizing" | "ismaximizer" | "maximizing"
        | "maximizingplayer" => Field::IsMax,
        "ismin" | "isminnode" | "isminimizing" | "minimizing" => Field::IsMin,
        "chance" | "ischance" => Field::IsChance,
        "x" | "y" | "color" | "colour" | "depth" | "level" | "comment" | "description" | "move"
        | "action" | "isleaf" | "isterminal" => Field::Harmless,
        _ => return None,
    })
}

/// Whether a list of items is an object, and not a node with labelled children.
pub fn is_object(items: &[Item<'_>], is_under_chance: bool) -> bool {
    let is_telling = |pair: &Pair<'_>| match field(&pair.key) {
        Some(Field::Name | Field::Value | Field::Children) => !pair.key.contains('_'),
        Some(Field::Probability) => is_under_chance || pair.key.starts_with("prob"),
        Some(Field::Role) => pair.value.as_name().is_some_and(states_role),
        _ => false,
    };
    items.iter().all(|item| item.as_pair().is_some())
        && items.iter().filter_map(Item::as_pair).any(is_telling)
}

impl<'i, 'a> Object<'i, 'a> {
    pub fn with_children(children: &'i [Item<'a>]) -> Self {
        Self { children: children.iter().collect(), ..Self::default() }
    }

    /// Reads keys and their values.
    pub fn read(items: &'i [Item<'a>], notes: &mut Notes) -> Parsed<Self> {
        let (mut object, mut found) = (Self::default(), [None; Field::Role as usize]);
        for (at, pair) in items.iter().filter_map(|item| Some((item.at, item.as_pair()?))) {
            let (key, value) = (|| quoted(&pair.key), &pair.value);
            match field(&pair.key) {
                Some(Field::Role) => object.role = role(pair, at, notes)?.or(object.role),
                Some(Field::IsMax) => object.set_flag(Role::Max, pair, at)?,
                Some(Field::IsMin) => object.set_flag(Role::Min, pair, at)?,
                Some(Field::IsChance) => object.set_flag(Role::Chance, pair, at)?,
                Some(Field::Harmless) => {}
                field if value.is_nothing() && field != Some(Field::Name) => {}
                Some(field) => {
                    if found[field as usize].replace(value).is_some() {
                        return Err(Fault::new(at, format!("{} is given twice", key())));
                    }
                }
                None if value.as_list().is_some() || value.as_pair().is_some() => {
                    let known = "name, value, children, type and p";
                    let cause = format!("{} is not a key of a node: those are {known}", key());
                    return Err(Fault::new(at, cause));
                }
                None => notes.add(&pair.key, at, || format!("the key {} is passed over", key())),
            }
        }
        let mut take = |field: Field| found[field as usize].take();
        let (name, id) = (take(Field::Name), take(Field::Id));
        object.name = name.or(id).and_then(|name| match &name.kind {
            Kind::Number(number) => Some(number.to_string().into()),
            _ => name.as_name().map(Cow::from),
        });
        if let Some(list) = take(Field::Children).or_else(|| take(Field::OtherChildren)) {
            let refuse = || Fault::new(list.at, "the children should be in a list");
            object.children.extend(list.as_list().ok_or_else(refuse)?);
        }
        if object.children.is_empty() {
            object.children.extend(
                [Field::Left, Field::Middle, Field::Right].into_iter().filter_map(&mut take),
            );
            if let [only] = object.children[..]
                && only.is_number()
            {
                notes.add("side", only.at, || "this number is read as the only child".to_owned());
            }
        }
        let probability = take(Field::Probability).map(Item::probability).transpose()?;
        object.probability = probability.or(object.probability);
        object.probabilities = take(Field::Probabilities);
        object.value = take(Field::Value).or_else(|| take(Field::OtherValue));
        if object.value.is_none() && object.children.is_empty() {
            object.target = take(Field::Target);
        }
        if let Some(rest) = found.into_iter().flatten().next() {
            let words = "this is passed over, since another key gives the node's value or children";
            notes.add("twice", rest.at, || words.to_owned());
        }
        Ok(object)
    }

    /// Reads arguments such as `"B", None, [3, 5]` or `"B", children=[3, 5]`. Only the name of no
    /// node can be a label.
    pub fn arguments(
        items: &'i [Item<'a>],
        is_node: impl Fn(&str) -> bool,
        notes: &mut Notes,
    ) -> Parsed<Self> {
        let is_keyword = |item: &Item<'_>| {
            item.as_pair()
                .is_some_and(|pair| pair.sign == Sign::Equals && field(&pair.key).is_some())
        };
        let (places, keywords) =
            items.split_at(items.iter().position(is_keyword).unwrap_or(items.len()));
        let mut object = Self::read(keywords, notes)?;
        let mut rest = Vec::new();
        for item in places.iter().filter(|item| !item.is_nothing()) {
            match item.as_name() {
                Some(word)
                    if !is_node(word)
                        && item.number().is_err()
                        && !is_meant_as_value(word)
                        && rest.is_empty() =>
                {
                    match role_of_type(word, false).filter(|_| object.name.is_some()) {
                        Some(role) => object.role = Some(role),
                        None if object.name.is_none() => object.name = Some(word.into()),
                        None => rest.push(item),
                    }
                }
                _ => rest.push(item),
            }
        }
        let is_made = |item: &&Item<'_>| {
            item.as_pair().is_some_and(|pair| is_constructor(&pair.key))
                || item.as_name().is_some_and(&is_node)
        };
        if let [first, others @ ..] = &rest[..]
            && first.is_number()
            && (others.iter().all(is_made) || matches!(others, [only] if only.as_list().is_some()))
        {
            if !others.is_empty() && others[0].as_list().is_none_or(|list| !list.is_empty()) {
                notes.add("estimate", first.at, || {
                    "this number is read as the node's estimate, and not as a child".to_owned()
                });
            }
            object.value = Some(rest.remove(0));
        }
        match rest[..] {
            [Item { kind: Kind::List(_, children), .. }] => object.children.extend(children),
            _ => object.children.extend(rest),
        }
        Ok(object)
    }

    /// Reads `is_max: false` and the like.
    fn set_flag(&mut self, role: Role, pair: &Pair<'_>, at: usize) -> Parsed<()> {
        let word = pair.value.as_name().map(str::to_ascii_lowercase);
        let number = pair.value.number().ok();
        let is_set = match (word.as_deref(), number) {
            (_, Some(share)) if role == Role::Chance && share.is_share() => {
                self.probability = Some(share);
                return Ok(());
            }
            (Some("true"), _) => true,
            (Some("false"), _) => false,
            (_, Some(number)) => number != Number::ZERO,
            _ if pair.value.is_nothing() => return Ok(()),
            _ => {
                return Err(Fault::new(
                    at,
                    format!("{} should be true or false", quoted(&pair.key)),
                ));
            }
        };
        self.role = match (role, is_set) {
            _ if self.role == Some(Role::Chance) => self.role,
            (_, true) => Some(role),
            (Role::Max, false) => Some(Role::Min),
            (Role::Min, false) => Some(Role::Max),
            _ => self.role,
        };
        Ok(())
    }
}

/// The role after `type` or `player`.
fn role(pair: &Pair<'_>, at: usize, notes: &mut Notes) -> Parsed<Option<Role>> {
    const NO_ROLE: [&str; 7] =
        ["leaf", "terminal", "root", "inner", "internal", "decision", "node"];
    let word = pair.value.as_name().unwrap_or_default().to_ascii_lowercase();
    let starts = |start: &&str| word.starts_with(start);
    let stated = pair.value.as_name().and_then(|word| role_of_type(word, true));
    Ok(Some(match pair.value.number().ok().and_then(Number::whole) {
        Some(-1) => Role::Min,
        Some(number @ 0..=100) => Role::Player(number as u8),
        _ if pair.value.is_nothing() || NO_ROLE.iter().any(starts) => return Ok(None),
        _ if stated.is_some() => return Ok(stated),
        _ if starts(&"max") => Role::Max,
        _ if starts(&"min") => Role::Min,
        _ if pair.key.eq_ignore_ascii_case("role") => {
            notes.add("role", at, || "the key `role` is passed over".to_owned());
            return Ok(None);
        }
        _ => {
            let key = quoted(&pair.key);
            return Err(Fault::new(
                at,
                format!("{key} should be max, min, chance or a player's number"),
            ));
        }
    }))
}
