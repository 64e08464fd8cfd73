//! Running the searches and adding up their costs.

use std::collections::HashSet;

use super::{Comparison, Cost, Curve, Series, Sight};
use crate::explain::Move;
use crate::tree::Kind;
use crate::{Algorithm, Error, Explanation, Rules, Subject};

#[derive(Default)]
pub struct Tally {
    rules: Rules,
    kind: Kind,
    /// Of a family.
    trials: Option<u32>,
    depths: Vec<usize>,
    /// The total leaves at each depth, for each curve that is searched.
    totals: [Vec<f64>; 5],
    algorithms: Vec<Cost>,
    /// A search that has once failed is not tried again, since its average would be wrong.
    ended: HashSet<Curve>,
    left_out: HashSet<Algorithm>,
    pub notes: Vec<String>,
}

impl Tally {
    pub fn new(rules: Rules, kind: Kind, trials: Option<u32>) -> Self {
        // Random trees have no estimates.
        let ended = trials.map(|_| Curve::Estimate).into_iter().collect();
        Self { rules, kind, trials, ended, ..Self::default() }
    }

    /// Adds a tree. All those of one depth come before any of the next.
    pub fn add(&mut self, subject: &dyn Subject, depth: usize, is_last: bool) -> Result<(), Error> {
        if self.depths.last() != Some(&depth) {
            self.depths.push(depth);
        }
        let (rules, column) = (self.rules.depth(depth), self.depths.len() - 1);
        for (curve, order) in Curve::SEARCHED {
            if self.ended.contains(&curve) {
                continue;
            }
            let algorithm = if curve == Curve::Minimax {
                self.kind.algorithms()[0]
            } else {
                self.kind.pruning()
            };
            let search = match subject.explain(&by(algorithm, &rules).order(order)) {
                // That a tree has no estimates needs no note.
                Err(error) if error.is_refusal() => None,
                result => self.unless_left_out(curve.in_words(self.kind), result)?,
            };
            let totals = &mut self.totals[curve as usize];
            if let Some(search) = search {
                totals.resize(column + 1, 0.0);
                totals[column] += search.leaves_read().len() as f64;
            } else {
                totals.truncate(column);
                self.ended.insert(curve);
            }
        }
        if is_last { self.add_algorithms(subject, &rules) } else { Ok(()) }
    }

    fn add_algorithms(&mut self, subject: &dyn Subject, rules: &Rules) -> Result<(), Error> {
        for &algorithm in self.kind.algorithms() {
            if self.left_out.contains(&algorithm) {
                continue;
            }
            let result = subject.explain(&by(algorithm, rules));
            if let Some(search) = self.unless_left_out(&algorithm.to_string(), result)? {
                self.add_cost(algorithm, &search);
            } else {
                self.left_out.insert(algorithm);
                self.algorithms.retain(|cost| cost.algorithm != algorithm);
            }
        }
        Ok(())
    }

    fn add_cost(&mut self, algorithm: Algorithm, search: &Explanation) {
        let (leaves, visits) = (search.leaves_read().len() as f64, search.visits() as f64);
        if let Some(cost) = self.algorithms.iter_mut().find(|cost| cost.algorithm == algorithm) {
            (cost.leaves, cost.visits) = (cost.leaves + leaves, cost.visits + visits);
        } else {
            let single = self.trials.is_none().then_some(search);
            let value = single.map(Explanation::worth);
            let best_move = single.and_then(Explanation::best_move).map(Move::to);
            self.algorithms.push(Cost { algorithm, leaves, visits, value, best_move });
        }
    }

    /// A search that is refused or too large is left out, with a note.
    fn unless_left_out(
        &mut self,
        name: &str,
        result: Result<Explanation, Error>,
    ) -> Result<Option<Explanation>, Error> {
        let note = match result {
            Err(error) if error.is_too_large() => format!("Left out, {name}: {error}."),
            Err(error) if error.is_refusal() => format!("Left out: {error}."),
            result => return result.map(Some),
        };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
        Ok(None)
    }

    pub fn finish(self, title: String, horizon: Vec<Sight>) -> Comparison {
        let Self { rules, kind, depths, mut algorithms, notes, .. } = self;
        let trials = f64::from(self.trials.unwrap_or(1));
        for cost in &mut algorithms {
            (cost.leaves, cost.visits) = (cost.leaves / trials, cost.visits / trials);
        }
        let averages =
            self.totals.map(|totals| totals.iter().map(|total| total / trials).collect::<Vec<_>>());
        let (all, best) = (&averages[Curve::Minimax as usize], &averages[Curve::Best as usize]);
        let minimum =
            all.iter().zip(&depths).map(|(&all, &depth)| knuth_moore(all, depth)).collect();
        let budget = best.iter().fold(1.0, |most, &leaves| leaves.max(most)).ceil() as u64;

        let names = Curve::SEARCHED.into_iter().map(|(name, ..)| name);
        let curves =
            names.zip(averages).chain((kind == Kind::Plain).then_some((Curve::Minimum, minimum)));
        let measured = curves.filter(|(_, leaves)| !leaves.is_empty());
        let series =
            measured.map(|(name, leaves)| Series { name, leaves, depth_on_budget: 0 }).collect();
        Comparison { title, rules, kind, algorithms, depths, series, budget, horizon, notes }
            .budget(budget)
    }
}

/// `rules` for one algorithm. With a sum, max^n would be the shallow search over again.
fn by(algorithm: Algorithm, rules: &Rules) -> Rules {
    Rules {
        sum: rules.sum.filter(|_| algorithm == Algorithm::Shallow),
        ..rules.algorithm(algorithm)
    }
}

/// The fewest leaves that prove the value of a uniform tree with `all` leaves, to one decimal.
fn knuth_moore(all: f64, depth: usize) -> f64 {
    let branching = all.powf(1.0 / depth.max(1) as f64);
    let minimum = branching.powi(depth.div_ceil(2) as i32) + branching.powi(depth as i32 / 2) - 1.0;
    (minimum * 10.0).round() / 10.0
}
