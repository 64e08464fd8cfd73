//! A name for every node, so that sentences can tell them apart.

use std::collections::VecDeque;

use string_interner::{DefaultSymbol, Symbol};

use super::Tree;

/// A node goes by its label, with `#1`, `#2` and so on if others have the same. Without one it
/// gets the next free letters, level by level as in a book, or in a large tree `n` and its id.
#[derive(Debug)]
pub struct Names {
    /// By id, in a small tree.
    letters: Vec<String>,
    /// How often each label is used.
    uses: Vec<u32>,
    /// By id, which of those uses a node is.
    turns: Vec<u32>,
}

/// A to Z, and AA to ZZ.
const LETTERED: usize = 26 + 26 * 26;

impl Names {
    pub fn new(tree: &Tree) -> Self {
        let mut uses = vec![0; tree.0.texts.len()];
        let turn = |label: &Option<DefaultSymbol>| {
            label.map_or(0, |label| {
                uses[label.to_usize()] += 1;
                uses[label.to_usize()]
            })
        };
        let turns = tree.0.labels.iter().map(turn).collect();
        let letters = if tree.nodes() <= LETTERED { letters(tree) } else { Vec::new() };
        Self { letters, uses, turns }
    }

    pub fn of(&self, tree: &Tree, id: usize) -> String {
        let Some(&Some(label)) = tree.0.labels.get(id) else {
            return self.letters.get(id).cloned().unwrap_or_else(|| format!("n{id}"));
        };
        let text = tree.label(id).unwrap_or_default();
        match self.uses[label.to_usize()] {
            1 => text.to_owned(),
            _ => format!("{text}#{}", self.turns[id]),
        }
    }
}

fn letters(tree: &Tree) -> Vec<String> {
    let mut free = (0..).map(spell).filter(|name| tree.0.texts.get(name).is_none());
    let mut letters = vec![String::new(); tree.nodes()];
    let mut queue = VecDeque::from([0]);
    while let Some(id) = queue.pop_front() {
        if tree.label(id).is_none() {
            letters[id] = free.next().unwrap_or_default();
        }
        queue.extend(tree.children(id));
    }
    letters
}

/// The name of a spreadsheet's column.
fn spell(index: usize) -> String {
    let mut name = if index < 26 { String::new() } else { spell(index / 26 - 1) };
    name.push(char::from(b'A' + (index % 26) as u8));
    name
}
