//! The node that a student means.

use std::collections::{BTreeMap, HashMap};

use crate::text::{listed, quoted};
use crate::{Error, Explanation, Node, Number};

/// The nodes of a search, by all that a student may call them.
pub struct Directory<'a> {
    explanation: &'a Explanation,
    /// The rest is empty for a game.
    by_name: HashMap<String, Node<'a>>,
    by_lower_case: HashMap<String, Node<'a>>,
    leaves: Vec<Node<'a>>,
    by_value: BTreeMap<Number, Vec<Node<'a>>>,
}

impl<'a> Directory<'a> {
    pub fn new(explanation: &'a Explanation) -> Self {
        let (mut by_name, mut by_lower_case) = (HashMap::new(), HashMap::new());
        let (mut leaves, mut by_value) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let mut pending = Vec::from_iter(explanation.tree().map(|_| explanation.root()));
        while let Some(node) = pending.pop() {
            let name = node.name();
            by_lower_case.entry(name.to_lowercase()).or_insert(node);
            by_name.entry(name).or_insert(node);
            if let Some(value) = node.leaf() {
                leaves.push(node);
                by_value.entry(value).or_default().push(node);
            }
            pending.extend(node.children().collect::<Vec<_>>().into_iter().rev());
        }
        Self { explanation, by_name, by_lower_case, leaves, by_value }
    }

    /// The node with this name or path, the leaf with this number or value, or the end of this edge.
    pub fn node(&self, text: &str) -> Result<Node<'a>, Error> {
        const IN_A_TREE: &str = "write a name (C), an edge (C-G), a leaf's value (9), \
            a leaf's number from 0 (#3) or a path (/1/1)";
        const IN_A_GAME: &str =
            "write the legal moves that lead to it, as in `4 3`, and stop at a pruned branch";
        let text = text.trim();
        let (found, hint) = match self.explanation.tree() {
            Some(_) => (self.in_tree(text)?, IN_A_TREE),
            None => (self.in_game(text), IN_A_GAME),
        };
        found.ok_or_else(|| Error::refused(format!("no node is {}: {hint}", quoted(text))))
    }

    /// The root's child with this name or index.
    pub fn root_move(&self, text: &str) -> Result<Node<'a>, Error> {
        let (text, root) = (text.trim(), self.explanation.root());
        let by_index = || self.explanation.tree().and(root.children().nth(text.parse().ok()?));
        child_called(root, text).or_else(by_index).ok_or_else(|| {
            let names: Vec<String> = root.children().map(Node::move_name).collect();
            let moves =
                if names.is_empty() { "none".into() } else { listed(names.into_iter(), 12) };
            Error::refused(format!("{} is not a move at the root, which has {moves}", quoted(text)))
        })
    }

    /// Letter case counts only where it tells names apart.
    fn called(&self, name: &str) -> Option<Node<'a>> {
        let name = name.trim();
        self.by_name.get(name).or_else(|| self.by_lower_case.get(&name.to_lowercase())).copied()
    }

    fn in_tree(&self, text: &str) -> Result<Option<Node<'a>>, Error> {
        if let Some(node) = self.called(text) {
            return Ok(Some(node));
        }
        if let Some(number) = text.strip_prefix('#') {
            return Ok(number
                .parse()
                .ok()
                .and_then(|number: usize| self.leaves.get(number).copied()));
        }
        if let Some(path) = text.strip_prefix('/') {
            let child = |node: Node<'a>, index: &str| node.children().nth(index.parse().ok()?);
            return Ok(path.split_terminator('/').try_fold(self.explanation.root(), child));
        }
        if let Ok(value) = text.parse() {
            return self.leaf_worth(value);
        }
        let ends = ["->", "→", "-", "–"].iter().find_map(|dash| text.split_once(dash));
        let ends = ends.and_then(|(parent, child)| self.called(parent).zip(self.called(child)));
        Ok(ends.and_then(|(parent, child)| parent.children().find(|&node| node == child)))
    }

    fn leaf_worth(&self, value: Number) -> Result<Option<Node<'a>>, Error> {
        let holders = self.by_value.get(&value).map_or(&[][..], Vec::as_slice);
        if holders.len() > 1 {
            let all = listed(holders.iter().map(|leaf| leaf.name()), 8);
            let cause = format!("the leaves {all} are all {value}: name the one you mean");
            return Err(Error::refused(cause));
        }
        Ok(holders.first().copied())
    }

    fn in_game(&self, text: &str) -> Option<Node<'a>> {
        let moves = if text.eq_ignore_ascii_case("root") { "" } else { text };
        moves
            .trim_matches(['[', ']'])
            .split_whitespace()
            .try_fold(self.explanation.root(), child_called)
    }
}

fn child_called<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    let lower = name.to_lowercase();
    let exact = node.children().find(|child| child.move_name() == name);
    exact.or_else(|| node.children().find(|child| child.move_name().to_lowercase() == lower))
}
