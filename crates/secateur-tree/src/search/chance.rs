//! Expectimax, and Ballard's Star1 and Star2. The paranoid search is the same, on one payoff.
//!
//! Each node returns the range in which its value must lie. A chance node's range is the weighted
//! sum of its children's, and an unread child lies anywhere between the bounds on the leaves.

use secateur::textbook::Window;

use super::range::Range;
use super::walk::{Shown, Walk, weighted_sum};
use crate::record::{Action, Cause, Grounds, NodeId, Record};
use crate::{Algorithm, Bound, CutoffKind, Error, Fail, NodeValue, Number};

pub fn run(walk: Walk<'_>) -> Result<Record, Error> {
    let limits = walk.rules.bounds.map_or(Range::UNKNOWN, |(lower, upper)| Range { lower, upper });
    let start = if walk.rules.has_window() {
        walk.rules.start()
    } else {
        Window { alpha: limits.lower, beta: limits.upper }
    };
    let edge = |number| Edge { number, cause: Cause::Start };
    let mut search = Star { walk, limits };
    let range = search.visit(
        NodeId::ROOT,
        &Edges { alpha: edge(start.alpha), beta: edge(start.beta) },
        Action::Enter,
    )?;
    if search.walk.tree.players().is_some() && range.is_exact() {
        let payoffs = search.outcome(NodeId::ROOT);
        search.walk.record.set_payoffs(NodeId::ROOT, &payoffs);
    }
    Ok(search.walk.record)
}

#[derive(Clone, Copy)]
struct Edge {
    number: Number,
    cause: Cause,
}

/// A window that knows where its edges come from.
#[derive(Clone, Copy)]
struct Edges {
    alpha: Edge,
    beta: Edge,
}

impl Edges {
    fn shown(&self) -> Shown<'static> {
        Shown {
            window: Some(Window { alpha: self.alpha.number, beta: self.beta.number }),
            ..Shown::default()
        }
    }
}

/// A child of a chance node.
struct Branch {
    id: NodeId,
    probability: Number,
    range: Range,
    is_probed: bool,
}

struct Star<'a> {
    walk: Walk<'a>,
    /// Every leaf lies in this range.
    limits: Range,
}

impl Star<'_> {
    /// `action` says whether to search the node, or only to probe its first child.
    fn visit(&mut self, id: NodeId, given: &Edges, action: Action) -> Result<Range, Error> {
        if let Some(leaf) = self.walk.leaf(id) {
            let value = leaf[usize::from(self.walk.record.hero)];
            self.walk.read(id, value, given.shown());
            return Ok(Range::exactly(value));
        }
        let children = self.walk.enter(id, action, given.shown())?;
        let mut window = *given;
        let mut range = if self.walk.record.mover(id).is_chance {
            self.average(id, &children, given)?
        } else {
            self.choose(id, &children, &mut window, matches!(action, Action::Probe))?
        };

        let (alpha, beta) = (given.alpha.number, given.beta.number);
        if self.walk.rules.fail == Fail::Hard {
            range = Range { lower: range.lower.min(beta), upper: range.upper.max(alpha) };
        }
        let value = if range.is_exact() {
            NodeValue { number: range.lower, bound: Bound::Exact }
        } else if range.upper <= alpha || (range.lower < beta && !self.walk.record.is_max(id)) {
            NodeValue { number: range.upper, bound: Bound::AtMost }
        } else {
            NodeValue { number: range.lower, bound: Bound::AtLeast }
        };
        self.walk.leave(id, Action::Return, value, window.shown());
        Ok(range)
    }

    /// Alpha-beta at a player's node.
    fn choose(
        &mut self,
        id: NodeId,
        children: &[NodeId],
        window: &mut Edges,
        is_probe: bool,
    ) -> Result<Range, Error> {
        let is_max = self.walk.record.is_max(id);
        let (mut seen, mut range) = (None::<Range>, self.limits);
        let mut best = children[0];
        for (done, &child) in (1..).zip(children) {
            let found = self.visit(child, window, Action::Enter)?;
            let sure = found.sure(is_max);
            if seen.is_some_and(|seen| sure.beats(seen.sure(is_max), is_max)) {
                best = child;
            }
            let all = *seen.insert(seen.map_or(found, |seen| seen.or(found, is_max)));
            range = if done < children.len() { all.or(self.limits, is_max) } else { all };

            let (own, other) = if is_max {
                (&mut window.alpha, window.beta)
            } else {
                (&mut window.beta, window.alpha)
            };
            if self.walk.rules.has_window() && !own.number.beats(sure, is_max) {
                *own = Edge { number: sure, cause: Cause::Secured(id) };
            }
            let value = if all.sure(is_max) == own.number { own.number } else { all.sure(!is_max) };
            let is_bound = range.lower >= value || range.upper <= value;
            let shown = Shown {
                value: Some(value),
                bound: is_bound.then(|| range.claim(value).bound),
                ..window.shown()
            };
            self.walk.step(id, Action::Update(child), shown);

            if is_probe {
                return Ok(range);
            } else if self.walk.rules.cuts(window.alpha.number, window.beta.number) {
                let kind = if is_max { CutoffKind::Beta } else { CutoffKind::Alpha };
                let skipped = children[done..].to_vec();
                let grounds = Grounds { kind, cause: other.cause, terms: Vec::new(), skipped };
                self.walk.cutoff(id, other.number, grounds, shown);
                break;
            }
        }
        // A later visit that learns less says nothing against the move of an earlier one.
        if range.is_exact() || self.walk.record.best(id).is_none() {
            self.walk.record.set_best(id, best);
        }
        Ok(range)
    }

    /// Star2 goes through a chance node's children twice: it probes them, and then it searches them.
    fn average(&mut self, id: NodeId, children: &[NodeId], window: &Edges) -> Result<Range, Error> {
        let branch = |&id: &NodeId| Branch {
            id,
            probability: self.walk.probability(id),
            range: self.limits,
            is_probed: false,
        };
        let mut branches: Vec<Branch> = children.iter().map(branch).collect();
        let passes: &[Action] = if self.walk.rules.algorithm == Algorithm::Star2 {
            &[Action::Probe, Action::Enter]
        } else {
            &[Action::Enter]
        };
        let mut known = self.limits;
        for &pass in passes {
            let is_probe = matches!(pass, Action::Probe);
            let after = sums_after(&branches);
            let mut before = Range::exactly(Number::ZERO);
            for place in 0..branches.len() {
                let Branch { id: child, probability, range, is_probed } = branches[place];
                // A chance node has no first move to probe, and a probed leaf is known.
                let is_passed = if is_probe {
                    self.walk.record.mover(child).is_chance
                } else {
                    is_probed && !self.walk.record.is_grown(child)
                };
                if is_passed {
                    before = before.plus(probability, range);
                    continue;
                }
                if self.stops(id, known, window, &branches, if is_probe { 0 } else { place }) {
                    return Ok(known);
                }
                let others = before.plus(Number::ONE, after[place]);
                let asked = self.window_for(id, probability, others, window);
                let range = range.and(self.visit(child, &asked, pass)?);
                (branches[place].range, branches[place].is_probed) = (range, is_probe);
                before = before.plus(probability, range);
                known = known.and(before.plus(Number::ONE, after[place]));

                // In exact arithmetic a child that fails settles this node. Rounding must not hide that.
                if !is_probe && !range.is_exact() {
                    if range.upper <= asked.alpha.number {
                        known.upper = known.upper.min(window.alpha.number);
                    } else {
                        known.lower = known.lower.max(window.beta.number);
                    }
                }
                self.update(id, child, (place + 1 == branches.len(), before), known, window);
            }
            if before.is_exact() {
                return Ok(before);
            }
        }
        Ok(known)
    }

    /// Shows the sum of the first children, or where there are bounds the range of all.
    fn update(
        &mut self,
        id: NodeId,
        child: NodeId,
        (is_last, sum): (bool, Range),
        known: Range,
        window: &Edges,
    ) {
        let has_limits = self.walk.rules.bounds.is_some();
        let value = sum.is_exact().then_some(sum.lower).filter(|_| is_last || !has_limits);
        let ends = [known.lower, known.upper];
        let numbers = if has_limits && value.is_none() { &ends[..] } else { &[] };
        let bound = value.filter(|_| is_last).map(|_| Bound::Exact);
        self.walk.step(
            id,
            Action::Update(child),
            Shown { value, bound, numbers, ..window.shown() },
        );
    }

    /// The window outside which a child settles its chance node, whatever the `others` turn out to be.
    fn window_for(
        &self,
        node: NodeId,
        probability: Number,
        others: Range,
        window: &Edges,
    ) -> Edges {
        let edge = |edge: Number, others: Number, limit: Number, is_alpha: bool| {
            let number = (probability > Number::ZERO).then(|| edge.minus(others).over(probability));
            match number.filter(|number| number.beats(limit, is_alpha)) {
                Some(number) => {
                    Edge { number, cause: Cause::Average { node, edge, others, probability } }
                }
                None => Edge { number: limit, cause: Cause::Limit },
            }
        };
        Edges {
            alpha: edge(window.alpha.number, others.upper, self.limits.lower, true),
            beta: edge(window.beta.number, others.lower, self.limits.upper, false),
        }
    }

    /// Whether a chance node is `known` to lie outside its window, with `searched` children done.
    fn stops(
        &mut self,
        id: NodeId,
        known: Range,
        window: &Edges,
        branches: &[Branch],
        searched: usize,
    ) -> bool {
        let is_low = self.walk.rules.cuts(window.alpha.number, known.upper);
        if !is_low && !self.walk.rules.cuts(known.lower, window.beta.number) {
            return false;
        }
        let (kind, edge, bound) = if is_low {
            (CutoffKind::Alpha, window.alpha, Bound::AtMost)
        } else {
            (CutoffKind::Beta, window.beta, Bound::AtLeast)
        };
        let (limit, end) =
            (self.limits.sure(!is_low), |branch: &Branch| branch.range.sure(!is_low));
        let is_known =
            |&(place, branch): &(usize, &Branch)| place < searched || end(branch) != limit;
        let mut terms: Vec<_> = branches
            .iter()
            .enumerate()
            .filter(is_known)
            .map(|(_, branch)| (branch.probability, end(branch)))
            .collect();
        let rest = terms.iter().fold(Number::ONE, |rest, term| rest.minus(term.0));
        terms.extend((terms.len() < branches.len()).then_some((rest, limit)));

        let mut skipped = Vec::new();
        for branch in &branches[searched..] {
            if branch.is_probed {
                skipped.extend(self.walk.children(branch.id).skip(1));
            } else {
                skipped.push(branch.id);
            }
        }
        let shown =
            Shown { value: Some(known.sure(!is_low)), bound: Some(bound), ..window.shown() };
        self.walk.cutoff(
            id,
            edge.number,
            Grounds { kind, cause: edge.cause, terms, skipped },
            shown,
        );
        true
    }

    /// The payoffs when all play as the search expects.
    fn outcome(&self, id: NodeId) -> Vec<Number> {
        let walk = &self.walk;
        walk.leaf(id)
            .or_else(|| walk.record.best(id).map(|best| self.outcome(best)))
            .unwrap_or_else(|| {
                let add = |sum, child| {
                    Some(weighted_sum(sum, walk.probability(child), &self.outcome(child)))
                };
                let is_possible = |&child: &NodeId| walk.probability(child) > Number::ZERO;
                walk.children(id).filter(is_possible).fold(None, add).unwrap_or_default()
            })
    }
}

/// For each branch, the weighted sum of those after it.
fn sums_after(branches: &[Branch]) -> Vec<Range> {
    let mut sums = vec![Range::exactly(Number::ZERO); branches.len()];
    for (place, branch) in branches.iter().enumerate().skip(1).rev() {
        sums[place - 1] = sums[place].plus(branch.probability, branch.range);
    }
    sums
}
