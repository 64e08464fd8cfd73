//! Marking each part of an answer under one set of rules.

use secateur::textbook::Window;

use super::find::{self, Path};
use super::{Answer, Finding, Quantity, pruned};
use crate::explain::Spot;
use crate::{Algorithm, Bound, Cut, Error, Explanation, NodeId, Number, Rules, Subject};

pub struct Marker<'a> {
    subject: &'a dyn Subject,
    explanation: Explanation,
}

impl<'a> Marker<'a> {
    pub fn new(subject: &'a dyn Subject, rules: &Rules) -> Result<Self, Error> {
        Ok(Self { subject, explanation: subject.explain(&rules.all_steps(true))? })
    }

    pub fn mark(&self, answer: &Answer) -> Result<Vec<Finding>, Error> {
        let locate = |name: &String| find::node(&self.explanation, name);
        let mut findings = Vec::new();
        if let Some(names) = &answer.pruned {
            findings.extend(pruned::mark(
                &self.explanation,
                &names.iter().map(locate).collect::<Result<_, _>>()?,
            ));
        }
        for (name, quantity, number) in &answer.at_nodes {
            findings.push(self.at_node(locate(name)?, *quantity, *number)?);
        }
        if let Some(value) = answer.value {
            findings.push(self.at_node(Vec::new(), Quantity::Value, value)?);
        }
        findings.sort_by_cached_key(|finding| self.moment(finding));
        if let Some(name) = &answer.best_move {
            findings.push(self.best_move(find::root_move(&self.explanation, name)?)?);
        }
        Ok(findings)
    }

    fn spot(&self, path: &[usize]) -> Spot<'_> {
        path.iter()
            .fold(Spot::of(&self.explanation, NodeId::ROOT), |spot, &index| spot.children()[index])
    }

    /// A key that sorts findings as the search comes to them: pruning on the way into a node, and
    /// its numbers on the way out.
    fn moment(&self, finding: &Finding) -> Vec<usize> {
        let record = &self.explanation.record;
        let mut spot = Spot::of(&self.explanation, NodeId::ROOT);
        let mut turns = Vec::new();
        for &index in &finding.node {
            let child = spot.children()[index];
            let turn = spot
                .id
                .and_then(|id| record.children_in_turn(id).position(|id| Some(id) == child.id));
            turns.push(turn.unwrap_or(index));
            spot = child;
        }
        turns.extend((finding.part != "pruned").then_some(usize::MAX));
        turns
    }

    fn at_node(&self, node: Path, quantity: Quantity, given: Number) -> Result<Finding, Error> {
        let spot = self.spot(&node);
        let name = spot.name();
        let part = ["value", "alpha", "beta"][quantity as usize];
        let Some((id, claim)) = spot.id.and_then(|id| Some((id, self.explanation.value_of(id)?)))
        else {
            let reason = format!("{name} is pruned, so it gets no {part}");
            return Ok(Finding { part, is_right: false, node, reason });
        };
        let left_with =
            |letter, number| (number, format!("the search leaves {name} with {letter} = {number}"));
        let (truth, mut reason) = match (quantity, claim.bound) {
            (Quantity::Value, Bound::Exact) => (claim.number, format!("{name} is {claim}")),
            (Quantity::Value, _) => {
                (claim.number, format!("{name} is {claim}, so it returns {}", claim.number))
            }
            (Quantity::Alpha, _) => left_with('α', self.last_window(id)?.alpha),
            (Quantity::Beta, _) => left_with('β', self.last_window(id)?.beta),
        };
        if given != truth {
            reason = format!("{reason}, not {given}");
        }
        Ok(Finding { part, is_right: given == truth, node, reason })
    }

    fn last_window(&self, node: NodeId) -> Result<Window<Number>, Error> {
        let last =
            self.explanation.steps().and_then(|steps| steps.iter().rfind(|step| step.node == node));
        let refuse =
            || Error::refused("alpha and beta are not kept for minimax, or past a million steps");
        last.and_then(|step| step.window).ok_or_else(refuse)
    }

    fn best_move(&self, index: usize) -> Result<Finding, Error> {
        // Cutting only on > with no window, every move that ties with the best gets its value.
        let Rules { root, order, depth, .. } = self.explanation.rules;
        let rules =
            Rules::new().algorithm(Algorithm::AlphaBeta).cut(Cut::Strict).root(root).order(order);
        let truth = self.subject.explain(&Rules { depth, ..rules })?;
        let claim_in = |explanation: &Explanation| {
            explanation.value_of(explanation.children(NodeId::ROOT).nth(index)?)
        };
        let name = truth
            .children(NodeId::ROOT)
            .nth(index)
            .map(|node| truth.move_name(node))
            .unwrap_or_default();
        let best = truth.best_move().map(|node| truth.move_name(node)).unwrap_or_default();
        let value = truth.value();

        let is_right = claim_in(&truth) == Some(value);
        let seemed_tied =
            claim_in(&self.explanation).is_some_and(|claim| claim.number == value.number);
        let worth = claim_in(&truth).map(|claim| claim.to_string()).unwrap_or_default();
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
        Ok(Finding { part: "move", is_right, node: vec![index], reason })
    }
}
