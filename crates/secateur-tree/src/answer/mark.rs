//! Marking each part of an answer under one set of rules.

use std::collections::HashMap;

use secateur::textbook::Window;

use super::directory::Directory;
use super::{Answer, Part, pruned};
use crate::{Bound, Cut, Error, Explanation, Node, Number, Rules, Subject, limits};

/// The mark for one part, while the explanation is at hand.
pub struct Mark<'a> {
    pub part: Part,
    pub is_right: bool,
    pub node: Node<'a>,
    pub reason: String,
}

pub struct Marker<'a> {
    subject: &'a dyn Subject,
    explanation: Explanation,
}

impl<'a> Marker<'a> {
    pub fn new(subject: &'a dyn Subject, rules: &Rules) -> Result<Self, Error> {
        let explanation = subject.explain(&rules.all_steps(true).count_leaves(false))?;
        let nodes = explanation.tree().map_or(explanation.record.len(), crate::Tree::nodes);
        limits::MARKED_NODES.check(nodes)?;
        Ok(Self { subject, explanation })
    }

    /// The marks, in the order in which the search settles their parts.
    pub fn mark(&self, answer: &Answer) -> Result<Vec<Mark<'_>>, Error> {
        let (explanation, directory) = (&self.explanation, Directory::new(&self.explanation));
        let mut marks = Vec::new();
        if let Some(names) = &answer.pruned {
            let crossed_out = names.iter().map(|name| directory.node(name));
            marks = pruned::mark(explanation, &crossed_out.collect::<Result<_, _>>()?);
        }
        let steps = explanation.steps().into_iter().flatten();
        let windows = steps.filter_map(|step| Some((step.node(), step.window()?))).collect();
        for (name, part, number) in &answer.at_nodes {
            marks.push(at_node(directory.node(name)?, *part, *number, &windows)?);
        }
        if let Some(value) = answer.value {
            marks.push(at_node(explanation.root(), Part::Value, value, &windows)?);
        }
        let moments = moments(explanation.root());
        marks.sort_by_key(|mark| moments[&(mark.node, mark.part != Part::Pruned)]);
        if let Some(name) = &answer.best_move {
            marks.push(self.best_move(directory.root_move(name)?)?);
        }
        Ok(marks)
    }

    fn best_move<'e>(&self, node: Node<'e>) -> Result<Mark<'e>, Error> {
        // Cutting only on > with no window, every move that ties with the best gets its value.
        let Rules { root, order, depth, .. } = self.explanation.rules;
        let truth =
            self.subject.explain(&Rules { root, order, depth, ..Rules::new().cut(Cut::Gt) })?;
        let (name, value) = (node.move_name(), truth.value());
        let best = truth.best_move().map(Node::move_name).unwrap_or_default();
        let worth = truth.root().children().nth(node.index()).and_then(Node::value);

        let is_right = worth == Some(value);
        let seemed_tied = node.value().is_some_and(|seen| seen.number == value.number);
        let worth = worth.map(|worth| worth.to_string()).unwrap_or_default();
        let reason = match (is_right, seemed_tied) {
            (true, _) if name == best => format!("{name} attains {value}"),
            (true, _) => format!(
                "{name} attains {value}, though the search keeps the first such move, {best}"
            ),
            (false, true) => format!(
                "{name} returns {value} only as a bound, which is no tie: it is {worth}, and {best} attains {value}"
            ),
            (false, false) => format!("{name} is {worth}, and {best} attains {value}"),
        };
        Ok(Mark { part: Part::BestMove, is_right, node, reason })
    }
}

/// When a search that pruned nothing would come to each node (`false`), and leave it (`true`).
fn moments(root: Node<'_>) -> HashMap<(Node<'_>, bool), usize> {
    let (mut moments, mut pending) = (HashMap::new(), vec![(root, false)]);
    while let Some((node, is_leaving)) = pending.pop() {
        moments.insert((node, is_leaving), moments.len());
        if !is_leaving {
            let children: Vec<_> = if node.is_visited() {
                node.children_in_turn(0).collect()
            } else {
                node.children().collect()
            };
            pending.push((node, true));
            pending.extend(children.into_iter().rev().map(|child| (child, false)));
        }
    }
    moments
}

/// `windows` are those with which the search leaves its nodes.
fn at_node<'a>(
    node: Node<'a>,
    part: Part,
    given: Number,
    windows: &HashMap<Node<'a>, Window<Number>>,
) -> Result<Mark<'a>, Error> {
    let name = node.name();
    let Some(value) = node.value() else {
        let reason = format!("{name} is pruned, so it gets no {part}");
        return Ok(Mark { part, is_right: false, node, reason });
    };
    let window = windows.get(&node).ok_or_else(|| {
        Error::refused("alpha and beta are not kept for minimax, or past a million steps")
    });
    let left_with =
        |letter, number| (number, format!("the search leaves {name} with {letter} = {number}"));
    let (truth, mut reason) = match (part, value.bound) {
        (Part::Alpha, _) => left_with('α', window?.alpha),
        (Part::Beta, _) => left_with('β', window?.beta),
        (_, Bound::Exact) => (value.number, format!("{name} is {value}")),
        _ => (value.number, format!("{name} is {value}, so it returns {}", value.number)),
    };
    if given != truth {
        reason = format!("{reason}, not {given}");
    }
    Ok(Mark { part, is_right: given == truth, node, reason })
}
