//! A node written as an object, such as `{"name": "B", "value": 4, "children": [3, 5]}`.

use std::borrow::Cow;

use super::scanner::is_nothing;
use super::{Fault, Item, Kind, Parsed, reserved};
use crate::Number;
use crate::text::quoted;

pub struct Object<'i, 'a> {
    pub name: Option<Cow<'i, str>>,
    pub value: Option<Number>,
    pub children: &'i [Item<'a>],
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Id,
    Value,
    Children,
}

const KEYS: [(&str, Field); 7] = [
    ("name", Field::Name),
    ("label", Field::Name),
    ("id", Field::Id),
    ("value", Field::Value),
    ("score", Field::Value),
    ("utility", Field::Value),
    ("children", Field::Children),
];

fn field(key: &str) -> Option<Field> {
    KEYS.into_iter().find(|(known, _)| key.eq_ignore_ascii_case(known)).map(|(_, field)| field)
}

/// Whether a list of items is an object, and not a node with labelled children.
pub fn is_object(items: &[Item<'_>]) -> bool {
    let field = |item: &Item<'_>| field(&item.as_pair()?.key);
    items.iter().all(|item| item.as_pair().is_some())
        && items
            .iter()
            .any(|item| matches!(field(item), Some(Field::Value | Field::Children | Field::Name)))
}

impl<'i, 'a> Object<'i, 'a> {
    pub fn read(items: &'i [Item<'a>]) -> Parsed<Self> {
        let [name, id, value, children] = fields(items)?;
        let name = name.or(id).and_then(|name| match &name.kind {
            Kind::Number(number) => Some(number.to_string().into()),
            _ => name.as_name().map(Cow::from),
        });
        let children = match children {
            Some(Item { kind: Kind::List(_, children), .. }) => &children[..],
            Some(other) => return Err(Fault::new(other.at, "the children should be in a list")),
            None => &[],
        };
        Ok(Self { name, value: value.map(Item::number).transpose()?, children })
    }
}

/// The value of each [`Field`]. Other keys are passed over, unless they may hold a part of the tree.
fn fields<'i, 'a>(items: &'i [Item<'a>]) -> Parsed<[Option<&'i Item<'a>>; 4]> {
    let mut found = [None; 4];
    for (at, pair) in items.iter().filter_map(|item| Some((item.at, item.as_pair()?))) {
        let refuse = |why| Err(Fault::new(at, format!("{} {why}", quoted(&pair.key))));
        match (field(&pair.key), &pair.value.kind) {
            (Some(Field::Value | Field::Children), Kind::Name(word)) if is_nothing(word) => {}
            (Some(field), _) if found[field as usize].is_some() => return refuse("is given twice"),
            (Some(field), _) => found[field as usize] = Some(&pair.value),
            (None, Kind::List(..) | Kind::Pair(_)) => {
                return refuse("is not a key of a node: those are name, value and children");
            }
            (None, _) => reserved::key(pair, at)?,
        }
    }
    Ok(found)
}
