//! Changing a tree, and writing it out again with its labels and estimates.

use crate::text::{grouped, put};
use crate::tree::Kind;
use crate::{Error, Number, Role, Tree};

/// Shared subtrees are written out in full, so the text could otherwise be of any length.
const MOST_NODES: usize = 10_000;

/// A change at one node.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Sets a leaf's value, or an inner node's estimate.
    Value(Number),
    /// Adds a leaf as the last child. A leaf hands its value down to it.
    AddChild,
    /// Adds a leaf at the node's right.
    AddSibling,
    /// Removes the node and all beneath. A parent left childless becomes a leaf.
    Remove,
}

#[derive(Clone, Debug, PartialEq)]
struct Draft {
    label: Option<String>,
    role: Option<Role>,
    value: Option<Number>,
    children: Vec<Draft>,
}

impl Edit {
    /// The text of `tree` after this change to the node at `path`: a nested list if that says it
    /// all, or else an outline, or JSON for labels that an outline would misread.
    ///
    /// # Errors
    /// If there is no such node, the change would leave no tree, or the tree is too large.
    pub fn apply(self, tree: &Tree, path: &[usize]) -> Result<String, Error> {
        if tree.nodes() > MOST_NODES {
            let limit = grouped(MOST_NODES as u64);
            return Err(Error::refused(format!("a tree of over {limit} nodes is edited as text")));
        }
        if tree.kind() != Kind::Plain {
            return Err(Error::refused("a tree with chance or payoffs is edited as text"));
        }
        crate::stack::with_room(tree.depth(), || {
            let mut draft = Draft::of(tree, 0, false);
            self.change(&mut draft, path)?;
            let json = draft.json();
            let tree = Tree::read(&json)?;
            if draft.is_bare() {
                return Ok(tree.to_string());
            }
            let (named, mut outline) = (Draft::of(&tree, 0, true), String::new());
            named.outline(0, &mut outline);
            let is_faithful =
                Tree::read(&outline).is_ok_and(|read| Draft::of(&read, 0, false) == named);
            Ok(if is_faithful { outline } else { json })
        })
    }

    fn change(self, root: &mut Draft, path: &[usize]) -> Result<(), Error> {
        let node = root.at(path)?;
        let beside = Draft::leaf(node.last_leaf());
        match (self, path.split_last()) {
            (Self::Value(value), _) => node.value = Some(value),
            (Self::AddChild, _) => {
                node.value = node.value.filter(|_| !node.children.is_empty());
                node.children.push(beside);
            }
            (Self::AddSibling, Some((&index, above))) => {
                root.at(above)?.children.insert(index + 1, beside);
            }
            (Self::Remove, Some((&index, above))) => {
                let parent = root.at(above)?;
                parent.children.remove(index);
                if parent.children.is_empty() {
                    parent.value = parent.value.or(beside.value);
                }
            }
            (_, None) => return Err(Error::refused("a tree has exactly one root")),
        }
        Ok(())
    }
}

impl Draft {
    fn leaf(value: Option<Number>) -> Self {
        Self { label: None, role: None, value, children: Vec::new() }
    }

    /// An outline needs a label on every inner node, so `name_inner` gives those their names.
    fn of(tree: &Tree, id: usize, name_inner: bool) -> Self {
        let name = || (name_inner && tree.leaf(id).is_none()).then(|| tree.name(id));
        Self {
            label: tree.label(id).map(str::to_owned).or_else(name),
            role: tree.role(id),
            value: tree.estimate(id),
            children: tree.children(id).map(|child| Self::of(tree, child, name_inner)).collect(),
        }
    }

    fn at(&mut self, path: &[usize]) -> Result<&mut Self, Error> {
        let node = path.iter().try_fold(self, |node, &index| node.children.get_mut(index));
        node.ok_or_else(|| Error::refused("the tree has no such node"))
    }

    fn last_leaf(&self) -> Option<Number> {
        self.children.last().map_or(self.value, Self::last_leaf)
    }

    /// Whether there are no labels, roles or estimates.
    fn is_bare(&self) -> bool {
        let has_estimate = self.value.is_some() && !self.children.is_empty();
        self.label.is_none()
            && self.role.is_none()
            && !has_estimate
            && self.children.iter().all(Self::is_bare)
    }

    fn outline(&self, depth: usize, out: &mut String) {
        let parts = self.label.iter().cloned().chain(self.value.map(|value| value.to_string()));
        put!(out, "{}{}\n", "  ".repeat(depth), parts.collect::<Vec<_>>().join(" = "));
        for child in &self.children {
            child.outline(depth + 1, out);
        }
    }

    fn json(&self) -> String {
        let children: Vec<String> = self.children.iter().map(Self::json).collect();
        let value = self.value.map(|value| value.to_string());
        let list = (!children.is_empty()).then(|| format!("[{}]", children.join(", ")));
        let name = self.label.as_deref().map(|label| serde_json::Value::from(label).to_string());
        let role = self.role.map(|role| serde_json::json!(role).to_string());
        match (name, role, value, list) {
            (None, None, Some(bare), None) | (None, None, None, Some(bare)) => bare,
            (name, role, value, list) => {
                let fields = [("name", name), ("type", role), ("value", value), ("children", list)];
                let field =
                    |(key, text): (&str, Option<String>)| Some(format!("\"{key}\": {}", text?));
                format!(
                    "{{{}}}",
                    fields.into_iter().filter_map(field).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, path: &[usize], edit: Edit) -> String {
        edit.apply(&text.parse().unwrap(), path).unwrap()
    }

    #[test]
    fn a_bare_list_stays_a_list() {
        let tree = "[[3,5],[2]]";
        assert_eq!(edited(tree, &[0, 1], Edit::Value(Number::NEG_INFINITY)), "[[3,−∞],[2]]");
        assert_eq!(edited(tree, &[0, 0], Edit::AddChild), "[[[3],5],[2]]");
        assert_eq!(edited(tree, &[0], Edit::AddChild), "[[3,5,5],[2]]");
        assert_eq!(edited(tree, &[0], Edit::AddSibling), "[[3,5],5,[2]]");
        assert_eq!(edited(tree, &[0], Edit::Remove), "[[2]]");
        assert_eq!(edited(tree, &[1, 0], Edit::Remove), "[[3,5],2]");
    }

    #[test]
    fn labels_and_estimates_are_kept() {
        let outline = "top\n  B = 4\n    x = 3\n    5\n  7\n";
        let changed = edited(outline, &[1], Edit::Value(8.into()));
        assert_eq!(changed, outline.replace('7', "8"));

        let awkward = r#"{"name": "a = 1 # \"b\"", "children": [{"name": "- 2", "value": 3}, 4]}"#;
        assert_eq!(edited(awkward, &[1], Edit::Value(8.into())), awkward.replace('4', "8"));
    }

    #[test]
    fn the_root_stays_and_a_path_must_lead_somewhere() {
        let tree: Tree = "[1,2]".parse().unwrap();
        assert!(Edit::Remove.apply(&tree, &[]).is_err());
        assert!(Edit::AddSibling.apply(&tree, &[]).is_err());
        assert!(Edit::AddChild.apply(&tree, &[2]).is_err());
    }
}
