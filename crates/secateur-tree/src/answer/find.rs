//! The node that a student means.

use crate::text::{listed, quoted};
use crate::{Error, Explanation, NodeId, Number, Tree};

pub type Path = Vec<usize>;

/// The node with this name or path, the leaf with this number or value, or the end of this edge.
pub fn node(explanation: &Explanation, text: &str) -> Result<Path, Error> {
    let text = text.trim();
    let found = match explanation.tree() {
        Some(tree) => in_tree(tree, text)?.map(|id| path_to(tree, id)),
        None => in_game(explanation, text).map(|id| explanation.path(id)),
    };
    found.ok_or_else(|| {
        let hint = match explanation.tree() {
            Some(_) => "write a name (C), an edge (C-G), a leaf's value (9), a leaf's number from 0 (#3) or a path (/1/1)",
            None => "write the legal moves that lead to it, as in `4 3`, and stop at a pruned branch",
        };
        Error::refused(format!("no node is {}: {hint}", quoted(text)))
    })
}

/// The index of the root's child with this name or index.
pub fn root_move(explanation: &Explanation, text: &str) -> Result<usize, Error> {
    let text = text.trim();
    let names: Vec<String> =
        explanation.children(NodeId::ROOT).map(|child| explanation.move_name(child)).collect();
    let index =
        text.parse().ok().filter(|&index| explanation.tree().is_some() && index < names.len());
    place_of(text, names.iter().cloned()).or(index).ok_or_else(|| {
        let moves =
            if names.is_empty() { "none".to_owned() } else { listed(names.iter().cloned(), 12) };
        Error::refused(format!("{} is not a move at the root, which has {moves}", quoted(text)))
    })
}

/// Letter case counts only where it tells names apart.
fn place_of(wanted: &str, names: impl Iterator<Item = String> + Clone) -> Option<usize> {
    let lower = wanted.to_lowercase();
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.into_iter().position(|name| name.to_lowercase() == lower))
}

fn in_tree(tree: &Tree, text: &str) -> Result<Option<usize>, Error> {
    let named = |name: &str| place_of(name.trim(), (0..tree.nodes()).map(|id| tree.name(id)));
    let mut leaves = (0..tree.nodes()).filter(|&id| tree.leaf(id).is_some());
    if let Some(id) = named(text) {
        return Ok(Some(id));
    }
    if let Some(number) = text.strip_prefix('#') {
        return Ok(number.parse().ok().and_then(|number| leaves.nth(number)));
    }
    if let Some(path) = text.strip_prefix('/') {
        let child = |id, index: &str| tree.children(id).nth(index.parse().ok()?);
        return Ok(path.split_terminator('/').try_fold(0, child));
    }
    if let Ok(value) = text.parse::<Number>() {
        let holders: Vec<usize> = leaves.filter(|&id| tree.leaf(id) == Some(value)).collect();
        if holders.len() > 1 {
            let all = listed(holders.iter().map(|&id| tree.name(id)), 8);
            return Err(Error::refused(format!(
                "the leaves {all} are all {value}: name the one you mean"
            )));
        }
        return Ok(holders.first().copied());
    }
    let ends = ["->", "→", "-", "–"].iter().find_map(|dash| text.split_once(dash));
    let ends = ends.and_then(|(parent, child)| named(parent).zip(named(child)));
    Ok(ends.and_then(|(parent, child)| tree.children(parent).find(|&id| id == child)))
}

fn path_to(tree: &Tree, target: usize) -> Path {
    let (mut path, mut id) = (Vec::new(), 0);
    let towards = |id| tree.children(id).enumerate().find(|&(_, child)| target < tree.end(child));
    while let Some((index, child)) = towards(id).filter(|_| id != target) {
        path.push(index);
        id = child;
    }
    path
}

fn in_game(explanation: &Explanation, text: &str) -> Option<NodeId> {
    if text.eq_ignore_ascii_case("root") {
        return Some(NodeId::ROOT);
    }
    text.trim_matches(['[', ']']).split_whitespace().try_fold(NodeId::ROOT, |node, name| {
        let children: Vec<NodeId> = explanation.children(node).collect();
        place_of(name, children.iter().map(|&child| explanation.move_name(child)))
            .map(|place| children[place])
    })
}
