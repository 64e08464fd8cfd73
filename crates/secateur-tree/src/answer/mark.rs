//! Marking each part of an answer under one set of rules.

use std::collections::HashMap;

use secateur::textbook::Window;

use super::directory::Directory;
use super::written::{self, Claim};
use super::{Answer, Part, pruned};
use crate::number::tuple;
use crate::text::{plain, quoted, shorten};
use crate::tree::Kind;
use crate::{
    Algorithm, Bound, Cut, Error, Explanation, Node, NodeValue, Number, Role, Rules, Subject,
    limits,
};

/// The mark for one part, while the explanation is at hand.
pub struct Mark<'a> {
    pub part: Part,
    pub is_right: bool,
    pub node: Node<'a>,
    pub reason: String,
}

pub struct Marker<'a> {
    subject: &'a dyn Subject,
    pub explanation: Explanation,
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
        // What cannot be understood is wrong, and costs no other part.
        let unclear = |part, error: Error| Mark {
            part,
            is_right: false,
            node: explanation.root(),
            reason: error.reason(),
        };
        let mut marks = Vec::new();
        if let Some(names) = &answer.pruned {
            marks =
                match names.iter().map(|name| directory.nodes(name)).collect::<Result<Vec<_>, _>>()
                {
                    Ok(nodes) => pruned::mark(explanation, &nodes.into_iter().flatten().collect()),
                    Err(error) => vec![unclear(Part::Pruned, error)],
                };
        }
        let steps = explanation.steps().into_iter().flatten();
        let windows = steps.filter_map(|step| Some((step.node(), step.window()?))).collect();
        for (name, part, text) in &answer.at_nodes {
            marks.push(match directory.node(name) {
                Ok(node) => at_node(explanation, node, *part, text, &windows)?,
                Err(error) => unclear(*part, error),
            });
        }
        if let Some(text) = &answer.value {
            // In `A = 11` and `value: 11` the name says nothing more.
            let is_root =
                |name| directory.node(name).ok().is_none_or(|node| node == explanation.root());
            let text = written::named(text)
                .filter(|(name, _)| is_root(name))
                .map_or(&**text, |(_, value)| value);
            let mut mark = at_node(explanation, explanation.root(), Part::Value, text, &windows)?;
            // In negamax a MIN root returns its own number, but the result is given for MAX.
            let result = explanation.value();
            if mark.node.is_negated()
                && Claim::read(text)
                    .is_some_and(|claim| claim.number == result.number && claim.bound.is_none())
            {
                (mark.is_right, mark.reason) = (true, format!("the result is {result} for MAX"));
            }
            marks.push(mark);
        }
        let moments = moments(explanation.root());
        marks.sort_by_key(|mark| moments[&(mark.node, mark.part != Part::Pruned)]);
        if let Some(name) = &answer.best_move {
            let has_no_move = explanation.root().role() == Role::Chance;
            marks.push(match directory.root_move(name) {
                _ if has_no_move => Mark {
                    is_right: written::says_none(name),
                    ..unclear(
                        Part::BestMove,
                        Error::refused("chance decides at the root, so there is no best move"),
                    )
                },
                Ok(node) => self.best_move(node)?,
                Err(error) => unclear(Part::BestMove, error),
            });
        }
        Ok(marks)
    }

    fn best_move<'e>(&self, node: Node<'e>) -> Result<Mark<'e>, Error> {
        // Cutting only on > with no window, every move that ties with the best gets its value.
        let Rules { root, order, depth, algorithm, .. } = self.explanation.rules;
        let mut rules = Rules { root, order, depth, ..Rules::new().cut(Cut::Gt) };
        if algorithm == Algorithm::Paranoid {
            rules = rules.algorithm(algorithm);
        }
        let truth = self.subject.explain(&rules)?;
        let (name, mover) = (node.move_name(), truth.root().player());
        let best = truth.best_move().map(Node::move_name).unwrap_or_default();
        let for_the_mover = |node: Node<'_>| {
            let exactly =
                |payoffs: &[Number]| NodeValue { number: payoffs[mover], bound: Bound::Exact };
            node.payoffs().map(exactly).or(node.value())
        };
        let (value, worth) =
            (truth.value(), truth.root().children().nth(node.index()).and_then(for_the_mover));

        let is_right = worth == Some(value);
        let seen = for_the_mover(node)
            .map(|seen| if node.is_negated() { -seen.number } else { seen.number });
        let seemed_tied = seen == Some(value.number);
        let whose = if self.explanation.tree().is_some_and(|tree| tree.kind() == Kind::Payoffs) {
            format!(" for {}", truth.root().role())
        } else {
            String::new()
        };
        let [value, worth] = [Some(value), worth]
            .map(|each| each.map(|each| format!("{each}{whose}")).unwrap_or_default());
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
    explanation: &Explanation,
    node: Node<'a>,
    part: Part,
    given: &str,
    windows: &HashMap<Node<'a>, Window<Number>>,
) -> Result<Mark<'a>, Error> {
    let name = node.name();
    let Some(value) = node.value() else {
        let reason = format!("{name} is pruned, so it gets no {part}");
        let is_right = given.trim().eq_ignore_ascii_case("pruned")
            || (written::says_none(given) && Claim::read(given).is_none());
        return Ok(Mark { part, is_right, node, reason });
    };
    let window = windows.get(&node).ok_or_else(|| {
        Error::refused("alpha and beta are not kept without a window, or past a million steps")
    });
    let left_with = |letter, number| {
        (
            NodeValue { number, bound: Bound::Exact },
            format!("the search leaves {name} with {letter} = {number}"),
        )
    };
    let (returned, proved) = match node.payoffs() {
        Some(payoffs) => (tuple(payoffs), node.in_tuple(payoffs, value.bound)),
        None => (value.number.to_string(), value.to_string()),
    };
    let (truth, reason) = match (part, value.bound) {
        (Part::Alpha, _) => left_with('α', window?.alpha),
        (Part::Beta, _) => left_with('β', window?.beta),
        (_, Bound::Exact) => (value, format!("{name} is {proved}")),
        _ => (value, format!("{name} is {proved}, so it returns {returned}")),
    };

    // The paranoid search has one number at a node, and at the root the payoffs too.
    let payoffs = node.payoffs().or(explanation.payoffs().filter(|_| node == explanation.root()));
    let claims = written::payoffs(given).filter(|_| part == Part::Value && payoffs.is_some());
    let claim = Claim::read(given);
    // A decimal that comes straight from a leaf has to be copied in full.
    let has_averages = explanation.tree().is_some_and(crate::Tree::has_chance);
    let fits = |claim: &Claim, truth: Number| {
        claim.number == truth
            || (claim.rounds(truth) && (has_averages || truth.decimal().is_none()))
    };
    let is_same = |text: &str| text.replace(' ', "") == given.replace(' ', "");
    let is_right = match (claims.as_ref().zip(payoffs), &claim) {
        (Some((claims, payoffs)), _) if claims.len() == payoffs.len() => {
            claims.iter().zip(payoffs).all(|(claim, &payoff)| fits(claim, payoff))
                || is_same(&proved)
        }
        _ if node.payoffs().is_some() => false,
        (_, Some(claim)) => {
            fits(claim, truth.number) && claim.bound.is_none_or(|bound| bound == truth.bound)
        }
        // Such as `5+ε` or `win in 3`.
        _ => is_same(&truth.number.to_string()) || is_same(&truth.number.ascii()),
    };
    let given = given.trim();
    let reason = match (is_right, claim.is_some() || claims.is_some()) {
        (true, _) => reason,
        _ if given.is_empty() => format!("{reason}, and the answer is blank"),
        (false, true) => format!("{reason}, not {}", plain(&shorten(given, 60))),
        (false, false) => format!("{reason}, not {}", quoted(given)),
    };
    Ok(Mark { part, is_right, node, reason })
}
