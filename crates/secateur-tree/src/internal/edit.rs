//! Changing a tree, and writing it out again with its labels and estimates.

use crate::number::Worth;
use crate::read::read;
use crate::text::{grouped, put};
use crate::tree::Kind;
use crate::{Error, Number, Role, Tree};

/// Shared subtrees are written out in full, so the text could otherwise be of any length.
const MOST_NODES: usize = 10_000;

/// A change at one node.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Sets a leaf's value, or an inner node's estimate.
    Value(Number),
    /// Sets a leaf's payoffs.
    Payoffs(Vec<Number>),
    /// Sets the probability of a chance node's child. Its siblings share the rest as before.
    Probability(Number),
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
    probability: Option<Number>,
    value: Option<Worth>,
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
        let players = tree.players();
        let is_miscounted = match &self {
            Self::Value(_) => players.is_some(),
            Self::Payoffs(payoffs) => players != Some(payoffs.len()),
            _ => false,
        };
        if is_miscounted {
            let wanted = players.map_or("one number".into(), |count| format!("{count} payoffs"));
            return Err(Error::refused(format!("a leaf of this tree has {wanted}")));
        }
        let has_plain_kind = tree.kind() == Kind::Plain;
        crate::stack::with_room(tree.depth(), || {
            let mut draft = Draft::of(tree, 0, false);
            self.change(&mut draft, path)?;
            let json = draft.json();
            let tree = read(&json, &[], players)?;
            if draft.is_bare(has_plain_kind) {
                return Ok(tree.to_string());
            }
            let (named, mut outline) = (Draft::of(&tree, 0, true), String::new());
            named.outline(0, &mut outline);
            let is_faithful =
                read(&outline, &[], players).is_ok_and(|read| Draft::of(&read, 0, false) == named);
            Ok(if is_faithful { outline } else { json })
        })
    }

    fn change(self, root: &mut Draft, path: &[usize]) -> Result<(), Error> {
        let node = root.at(path)?;
        let beside = Draft::leaf(node.last_leaf());
        match (self, path.split_last()) {
            (Self::Value(value), _) => node.value = Some(Worth::Number(value)),
            (Self::Payoffs(payoffs), _) => node.value = Some(Worth::Payoffs(payoffs)),
            (Self::Probability(share), Some((&index, above))) if node.probability.is_some() => {
                if share < Number::ZERO || share > Number::ONE {
                    return Err(Error::refused("a probability lies from 0 to 1"));
                }
                root.at(above)?.share_out(Some((index, share)));
            }
            (Self::Probability(_), _) => return Err(Error::refused("chance does not lead here")),
            (Self::AddChild, _) => {
                node.value = node.value.take().filter(|_| !node.children.is_empty());
                node.insert(node.children.len(), beside);
            }
            (Self::AddSibling, Some((&index, above))) => {
                root.at(above)?.insert(index + 1, beside);
            }
            (Self::Remove, Some((&index, above))) => {
                let parent = root.at(above)?;
                parent.children.remove(index);
                parent.share_out(None);
                if parent.children.is_empty() {
                    (parent.value, parent.role) = (parent.value.take().or(beside.value), None);
                }
            }
            (_, None) => return Err(Error::refused("a tree has exactly one root")),
        }
        Ok(())
    }
}

impl Draft {
    fn leaf(value: Option<Worth>) -> Self {
        Self { label: None, role: None, probability: None, value, children: Vec::new() }
    }

    /// Under chance, the new child is as likely as the average one.
    fn insert(&mut self, index: usize, child: Self) {
        self.children.insert(index, child);
        self.share_out(Some((index, Number::ONE.over(count(self.children.len())))));
    }

    /// Makes a chance node's probabilities sum to 1, with one of them `fixed`.
    fn share_out(&mut self, fixed: Option<(usize, Number)>) {
        if self.role != Some(Role::Chance) {
            return;
        }
        let (mut others, mut rest): (Vec<_>, _) = (self.children.iter_mut().collect(), Number::ONE);
        if let Some((index, share)) = fixed {
            others.remove(index).probability = Some(share);
            rest = rest.minus(share);
        }
        let old = |child: &Self| child.probability.unwrap_or(Number::ZERO);
        let total = others.iter().fold(Number::ZERO, |total, child| total.plus(old(child)));
        let even = count(others.len());
        for child in others {
            let part =
                if total > Number::ZERO { old(child).over(total) } else { Number::ONE.over(even) };
            child.probability = Some(rest.times(part));
        }
    }

    /// An outline needs a label on every inner node, so `name_inner` gives those their names.
    fn of(tree: &Tree, id: usize, name_inner: bool) -> Self {
        let name = || (name_inner && tree.leaf(id).is_none()).then(|| tree.name(id));
        Self {
            label: tree.label(id).map(str::to_owned).or_else(name),
            role: tree.role(id),
            probability: tree.probability(id),
            value: tree.worth(id),
            children: tree.children(id).map(|child| Self::of(tree, child, name_inner)).collect(),
        }
    }

    fn at(&mut self, path: &[usize]) -> Result<&mut Self, Error> {
        let node = path.iter().try_fold(self, |node, &index| node.children.get_mut(index));
        node.ok_or_else(|| Error::refused("the tree has no such node"))
    }

    fn last_leaf(&self) -> Option<Worth> {
        self.children.last().map_or_else(|| self.value.clone(), Self::last_leaf)
    }

    /// Whether there are no labels or estimates, nor roles if those count.
    fn is_bare(&self, roles_count: bool) -> bool {
        let has_estimate = self.value.is_some() && !self.children.is_empty();
        self.label.is_none()
            && !(roles_count && self.role.is_some())
            && !has_estimate
            && self.children.iter().all(|child| child.is_bare(roles_count))
    }

    fn outline(&self, depth: usize, out: &mut String) {
        let parts = self.label.iter().cloned().chain(self.value.iter().map(Worth::to_string));
        put!(out, "{}{}\n", "  ".repeat(depth), parts.collect::<Vec<_>>().join(" = "));
        for child in &self.children {
            child.outline(depth + 1, out);
        }
    }

    fn json(&self) -> String {
        let children: Vec<String> = self.children.iter().map(Self::json).collect();
        let value =
            self.value.as_ref().map(|value| value.to_string().replace('(', "[").replace(')', "]"));
        let p = self.probability.map(|p| format!("\"{p}\""));
        let is_tuple = matches!(self.value, Some(Worth::Payoffs(_)));
        let list = (!children.is_empty()).then(|| format!("[{}]", children.join(", ")));
        let name = self.label.as_deref().map(|label| serde_json::Value::from(label).to_string());
        let role = self.role.map(|role| serde_json::json!(role).to_string());
        match (name, role, value, list) {
            (None, None, Some(bare), None) | (None, None, None, Some(bare))
                if p.is_none() && !is_tuple =>
            {
                bare
            }
            (name, role, value, list) => {
                let fields = [
                    ("name", name),
                    ("type", role),
                    ("p", p),
                    ("value", value),
                    ("children", list),
                ];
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

fn count(count: usize) -> Number {
    (count as i64).into()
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
    fn probabilities_keep_their_sum() {
        let tree = "max(chance(1/2: 3, 1/4: 5, 1/4: 7), 2)";
        let shares = |path: &[usize], edit| {
            let tree: Tree = edited(tree, path, edit).parse().unwrap();
            tree.children(1)
                .map(|id| tree.probability(id).unwrap().to_f64().unwrap())
                .collect::<Vec<_>>()
        };
        assert_eq!(shares(&[0], Edit::AddChild), [0.375, 0.1875, 0.1875, 0.25]);
        assert_eq!(shares(&[0, 0], Edit::Remove), [0.5, 0.5]);
        assert_eq!(shares(&[0, 0], Edit::AddChild), [0.5, 0.25, 0.25]);
        assert_eq!(
            shares(&[0, 0], Edit::Probability("0.75".parse().unwrap())),
            [0.75, 0.125, 0.125]
        );
    }

    #[test]
    fn payoffs_are_set_together() {
        let tree = Tree::read_payoffs("[[(1,2,6),(4,3,2)],(3,3,3)]", 3).unwrap();
        let payoffs = |all: &[i32]| Edit::Payoffs(all.iter().map(|&each| each.into()).collect());
        let text = payoffs(&[9, 0, 0]).apply(&tree, &[1]).unwrap();
        assert_eq!(text, "[[(1, 2, 6),(4, 3, 2)],(9, 0, 0)]");
        assert!(payoffs(&[9, 0]).apply(&tree, &[1]).is_err());
        assert!(Edit::Value(9.into()).apply(&tree, &[1]).is_err());
    }

    #[test]
    fn the_root_stays_and_a_path_must_lead_somewhere() {
        let tree: Tree = "[1,2]".parse().unwrap();
        assert!(Edit::Remove.apply(&tree, &[]).is_err());
        assert!(Edit::AddSibling.apply(&tree, &[]).is_err());
        assert!(Edit::AddChild.apply(&tree, &[2]).is_err());
    }
}
