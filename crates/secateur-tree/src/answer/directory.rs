//! The node that a student means.

use std::collections::{BTreeMap, HashMap};

use super::written::{self, says_none};
use crate::read::annotated;
use crate::text::{listed, quoted};
use crate::{Error, Explanation, Node, Number, Tree};

/// The nodes of a search, by all that a student may call them.
pub struct Directory<'a> {
    explanation: &'a Explanation,
    /// The rest is empty for a game.
    by_name: HashMap<String, Node<'a>>,
    by_lower_case: HashMap<String, Node<'a>>,
    leaves: Vec<Node<'a>>,
    by_value: BTreeMap<Vec<Number>, Vec<Node<'a>>>,
}

impl<'a> Directory<'a> {
    pub fn new(explanation: &'a Explanation) -> Self {
        let (mut by_name, mut by_lower_case) = (HashMap::new(), HashMap::new());
        let (mut leaves, mut by_value) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let mut short_names = vec![("root".to_owned(), explanation.root())];
        let mut pending = Vec::from_iter(explanation.named_tree().map(|_| explanation.root()));
        while let Some(node) = pending.pop() {
            let name = node.name();
            by_lower_case.entry(name.to_lowercase()).or_insert(node);
            // `B (MIN)` is also `B`.
            short_names.extend(annotated(&name).map(|(short, _)| (short.to_lowercase(), node)));
            by_name.entry(name).or_insert(node);
            if let Some(value) = node.leaf() {
                leaves.push(node);
                by_value.entry(value.numbers().to_vec()).or_default().push(node);
            }
            pending.extend(node.children().collect::<Vec<_>>().into_iter().rev());
        }
        for (name, node) in short_names {
            by_lower_case.entry(name).or_insert(node);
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
        let (found, hint) = match self.explanation.named_tree() {
            Some(_) => (self.in_tree(text)?, IN_A_TREE),
            None => (self.in_game(text), IN_A_GAME),
        };
        found.ok_or_else(|| Error::refused(format!("no node is {}: {hint}", quoted(text))))
    }

    /// The nodes that one entry of a list means: one, none for `-`, or several for `G and K`.
    pub fn nodes(&self, text: &str) -> Result<Vec<Node<'a>>, Error> {
        self.node(text).map(|node| vec![node]).or_else(|error| {
            if says_none(text) && !self.by_value.contains_key(&Vec::from_iter(text.parse().ok())) {
                return Ok(Vec::new());
            }
            let words = text.split(|c: char| c.is_whitespace() || ";,&+{}[]()".contains(c));
            let words = words
                .map(|word| word.trim_end_matches('.'))
                .filter(|word| !word.is_empty() && *word != "and");
            words.map(|word| self.node(word)).collect::<Result<_, _>>().map_err(|_| error)
        })
    }

    /// The root's child with this name or index, at the end of this edge, or on this side.
    pub fn root_move(&self, text: &str) -> Result<Node<'a>, Error> {
        let (text, root) = (text.trim(), self.explanation.root());
        let by_index = || root.children().nth(text.parse().ok()?);
        let by_edge = || {
            let node =
                self.node(text).ok().or_else(|| self.called(text.rsplit([' ', '=']).next()?));
            node.filter(|node| node.parent() == Some(root) && text.parse::<Number>().is_err())
        };
        let by_side = || match (text.to_lowercase().as_str(), root.children().count()) {
            ("left", _) => root.children().next(),
            ("middle", 3) => root.children().nth(1),
            ("right", _) => root.children().last(),
            _ => None,
        };
        let is_written = self.explanation.named_tree().is_some();
        let otherwise = || is_written.then(|| by_index().or_else(by_edge).or_else(by_side))?;
        child_called(root, text).or_else(otherwise).ok_or_else(|| {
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
            return self.leaf_worth(&[value]);
        }
        if let Some(payoffs) = written::payoffs(text)
            .filter(|_| self.explanation.tree().and_then(Tree::players).is_some())
        {
            return self.leaf_worth(&payoffs.iter().map(|claim| claim.number).collect::<Vec<_>>());
        }
        // `G = 9` and `G (9)`.
        let valued = written::named(text).or_else(|| annotated(text));
        if let Some(node) = valued
            .filter(|(_, value)| written::payoffs(value).is_some())
            .and_then(|(name, _)| self.called(name))
        {
            return Ok(Some(node));
        }
        let ends = ["->", "→", "-", "–", " to "].iter().find_map(|dash| text.split_once(dash));
        let ends = ends.and_then(|(parent, child)| self.called(parent).zip(self.called(child)));
        Ok(ends.and_then(|(parent, child)| parent.children().find(|&node| node == child)))
    }

    fn leaf_worth(&self, value: &[Number]) -> Result<Option<Node<'a>>, Error> {
        let holders = self.by_value.get(value).map_or(&[][..], Vec::as_slice);
        if let [first, _, ..] = holders {
            let value = first.leaf().map(|worth| worth.to_string()).unwrap_or_default();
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
