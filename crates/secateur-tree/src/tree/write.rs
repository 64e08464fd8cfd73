//! A tree as text that reads back, without its labels and estimates.

use std::fmt::{self, Write};

use super::Tree;
use crate::number::Worth;
use crate::role::Turn;
use crate::{Number, Role};

/// How a notation writes the parts of a node.
struct Notation {
    /// What comes before and after a node's children, and what parts them.
    inner: fn(Head, bool) -> (String, &'static str, &'static str),
    leaf: fn(&mut dyn Write, Option<Number>, &Worth) -> fmt::Result,
}

/// A node's probability, and its role unless that goes without saying.
type Head = (Option<Number>, Option<Role>);

const LISTS: Notation = Notation {
    inner: |(probability, role), has_one_child| {
        let weight = probability.map(|p| format!("{p}: ")).unwrap_or_default();
        let name = role.map(Role::word);
        match name {
            None => (weight + "[", "]", ","),
            // `min([3, 5])` is read as Python reads it.
            Some(name) if has_one_child => (format!("{weight}{name}["), "]", ""),
            Some(name) => (format!("{weight}{name}("), ")", ", "),
        }
    },
    leaf: |out, probability, worth| match probability {
        Some(p) => write!(out, "{p}: {worth}"),
        None => write!(out, "{worth}"),
    },
};

const JSON: Notation = Notation {
    inner: |head, _| match head {
        (None, None) => ("[".to_owned(), "]", ","),
        (p, role) => {
            let fields = field("p", p) + &field("type", role);
            (format!("{{{fields}\"children\":["), "]}", ",")
        }
    },
    leaf: |out, probability, worth| match (probability, worth) {
        (None, Worth::Number(value)) => write!(out, "{value}"),
        _ => write!(out, "{{{}\"value\":{}}}", field("p", probability), serde_json::json!(worth)),
    },
};

fn field(key: &str, value: Option<impl serde::Serialize>) -> String {
    value.map(|value| format!("\"{key}\":{},", serde_json::json!(value))).unwrap_or_default()
}

impl Tree {
    /// The tree as JSON, if its leaves are finite: nested lists where those say it all.
    pub(crate) fn json(&self) -> String {
        let mut out = String::new();
        let _ = self.write(&mut out, &JSON);
        out
    }

    fn write(&self, out: &mut dyn Write, notation: &Notation) -> fmt::Result {
        // For each open node: where it ends, its turn, and how it closes and parts its children.
        let mut open: Vec<(usize, Turn, &str, &str)> = Vec::new();
        for id in 0..self.nodes() {
            let probability = self.probability(id);
            let Some(worth) = self.leaf(id).and_then(|_| self.worth(id)) else {
                let players = self.players().unwrap_or(2);
                let due = open.last().map_or(Turn::default(), |parent| parent.1.next(players));
                let turn = due.unless_stated(self.role(id));
                let role = (turn != due).then(|| turn.role(self.players().is_some()));
                let has_one_child = self.end(id + 1) == self.end(id);
                let (start, close, comma) = (notation.inner)((probability, role), has_one_child);
                out.write_str(&start)?;
                open.push((self.end(id), turn, close, comma));
                continue;
            };
            (notation.leaf)(out, probability, &worth)?;
            while let Some((_, _, close, _)) = open.pop_if(|(end, ..)| *end == id + 1) {
                out.write_str(close)?;
            }
            out.write_str(open.last().map_or("", |parent| parent.3))?;
        }
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &LISTS)
    }
}
