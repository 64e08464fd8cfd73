//! Marking what a student has crossed out.

use std::collections::HashSet;

use super::Finding;
use super::find::Path;
use crate::explain::Spot;
use crate::text::{counted, listed};
use crate::{Explanation, NodeId};

/// The mistakes listed. Those after the first mostly follow from it.
const MOST: usize = 20;

/// A finding for each branch that is wrongly crossed out or wrongly kept, or one that all is right.
pub fn mark(explanation: &Explanation, crossed_out: &HashSet<Path>) -> Vec<Finding> {
    let (mut mistakes, mut pruned) = (Vec::new(), Vec::new());
    let mut pending = vec![(NodeId::ROOT, Path::new())];
    while let Some((id, path)) = pending.pop().filter(|_| mistakes.len() < MOST) {
        let spot = Spot::of(explanation, id);
        let mistake =
            |reason| Finding { part: "pruned", is_right: false, node: path.clone(), reason };
        if !spot.is_visited() {
            pruned.push(spot);
            let kept = first_kept(spot, &path, crossed_out);
            mistakes.extend(kept.map(|kept| mistake(why_pruned(explanation, id, kept))));
        } else if crossed_out.contains(&path) {
            mistakes.push(mistake(why_searched(explanation, id)));
        } else {
            let children: Vec<NodeId> = explanation.record.children_in_turn(id).collect();
            let with_path =
                |child| (child, [&path[..], &[explanation.record.index(child)]].concat());
            pending.extend(children.into_iter().rev().map(with_path));
        }
    }
    if !mistakes.is_empty() {
        return mistakes;
    }
    let reason = match pruned.len() {
        0 => "nothing is pruned".to_owned(),
        count => {
            let titles = listed(pruned.iter().map(|spot| spot.title()), 8);
            format!("the search skips {}: {titles}", counted(count as u64, "branch", "branches"))
        }
    };
    vec![Finding { part: "pruned", is_right: true, node: Path::new(), reason }]
}

/// The leftmost leaf at or under `top` that is not crossed out, alone or with its branch.
fn first_kept<'a>(top: Spot<'a>, path: &Path, crossed_out: &HashSet<Path>) -> Option<Spot<'a>> {
    let mut pending = vec![(top, path.clone())];
    while let Some((spot, path)) = pending.pop() {
        if crossed_out.contains(&path) {
            continue;
        }
        let children = spot.children();
        if children.is_empty() {
            return Some(spot);
        }
        let with_path = |(index, child)| (child, [&path[..], &[index]].concat());
        pending.extend(children.into_iter().enumerate().rev().map(with_path));
    }
    None
}

fn why_pruned(explanation: &Explanation, branch: NodeId, kept: Spot<'_>) -> String {
    let parent = explanation.record.parent(branch);
    let cutoff = explanation.cutoffs().iter().rfind(|cutoff| Some(cutoff.node) == parent);
    let proof = cutoff.map(|cutoff| explanation.proof(cutoff)).unwrap_or_default();
    if kept.id == Some(branch) {
        format!("{} is pruned: {proof}", kept.title())
    } else {
        format!("{} is pruned, with all of {}: {proof}", kept.title(), explanation.name(branch))
    }
}

fn why_searched(explanation: &Explanation, node: NodeId) -> String {
    let mut reason = format!("{} is not pruned", Spot::of(explanation, node).title());
    let arrival = explanation.record.steps.iter().find(|step| step.node == node);
    if let Some(window) = arrival.and_then(|step| step.window) {
        let (alpha, beta, test) = (window.alpha, window.beta, explanation.rules.test());
        reason = format!(
            "{reason}: the search comes to it with α = {alpha} and β = {beta}, so {test} does not hold"
        );
    }
    if explanation.cutoffs().iter().any(|cutoff| cutoff.node == node && cutoff.skipped > 0) {
        reason.push_str("; only its later children are pruned");
    }
    reason
}
