//! Marking what a student has crossed out.

use std::collections::HashSet;
use std::iter;

use super::Part;
use super::mark::Mark;
use crate::text::{counted, listed};
use crate::{Cutoff, Explanation, Node, Step};

/// The mistakes listed. Those after the first mostly follow from it.
const MOST: usize = 20;

/// A mark for each branch that is wrongly crossed out or wrongly kept, or one that all is right.
pub fn mark<'a>(explanation: &'a Explanation, crossed_out: &HashSet<Node<'a>>) -> Vec<Mark<'a>> {
    let (mut mistakes, mut pruned) = (Vec::new(), Vec::new());
    let mut pending = vec![explanation.root()];
    while let Some(node) = pending.pop().filter(|_| mistakes.len() < MOST) {
        let mistake = |reason| Mark { part: Part::Pruned, is_right: false, node, reason };
        if !node.is_visited() {
            pruned.push(node);
            let kept = first_kept(node, crossed_out);
            mistakes.extend(kept.map(|kept| mistake(why_pruned(explanation, node, kept))));
        } else if crossed_out.contains(&node) {
            mistakes.push(mistake(why_searched(explanation, node)));
        } else {
            pending.extend(node.children_in_turn(0).rev());
        }
    }
    if !mistakes.is_empty() {
        return mistakes;
    }
    let reason = match pruned.len() {
        0 => "nothing is pruned".to_owned(),
        count => {
            let titles = listed(pruned.into_iter().map(Node::title), 8);
            format!("the search skips {}: {titles}", counted(count as u64, "branch", "branches"))
        }
    };
    vec![Mark { part: Part::Pruned, is_right: true, node: explanation.root(), reason }]
}

/// The leftmost leaf at or under `top` that is not crossed out, alone or with its branch.
fn first_kept<'a>(top: Node<'a>, crossed_out: &HashSet<Node<'a>>) -> Option<Node<'a>> {
    let mut pending = vec![top];
    while let Some(node) = pending.pop() {
        if crossed_out.contains(&node) {
            continue;
        }
        let children: Vec<Node<'a>> = node.children().collect();
        if children.is_empty() {
            return Some(node);
        }
        pending.extend(children.into_iter().rev());
    }
    None
}

fn why_pruned(explanation: &Explanation, branch: Node<'_>, kept: Node<'_>) -> String {
    // Under a node that Star2 only probes, the cutoff is further up.
    let mut above = iter::successors(branch.parent(), |node| node.parent());
    let cutoff = above.find_map(|node| explanation.cutoffs().rfind(|cutoff| cutoff.node() == node));
    let proof = cutoff.map(Cutoff::proof).unwrap_or_default();
    if kept == branch {
        format!("{} is pruned: {proof}", kept.title())
    } else {
        format!("{} is pruned, with all of {}: {proof}", kept.title(), branch.name())
    }
}

fn why_searched(explanation: &Explanation, node: Node<'_>) -> String {
    let mut reason = format!("{} is not pruned", node.title());
    let arrival = explanation.steps().into_iter().flatten().find(|step| step.node() == node);
    if let Some(window) = arrival.and_then(Step::window).filter(|_| node.probability().is_none()) {
        let (alpha, beta, test) = (window.alpha, window.beta, explanation.rules.test());
        reason = format!(
            "{reason}: the search comes to it with α = {alpha} and β = {beta}, so {test} does not hold"
        );
    }
    if explanation.cutoffs().any(|cutoff| cutoff.node() == node && cutoff.skipped().len() > 0) {
        reason.push_str("; only its later children are pruned");
    }
    reason
}
