//! Running the searches and adding up their costs.

use super::{Comparison, Cost, Series, Sight};
use crate::{Algorithm, Error, Explanation, Order, Rules, Subject};

pub const MINIMAX: &str = "minimax, m^n";
pub const BEST_FIRST: &str = "best first";
pub const MINIMUM: &str = "Knuth-Moore";

/// The searches that are made at every depth.
const BY_DEPTH: [(&str, Algorithm, Order); 5] = [
    (MINIMAX, Algorithm::Minimax, Order::Left),
    ("worst first", Algorithm::AlphaBeta, Order::Worst),
    ("left to right", Algorithm::AlphaBeta, Order::Left),
    ("by estimate", Algorithm::AlphaBeta, Order::Estimate),
    (BEST_FIRST, Algorithm::AlphaBeta, Order::Best),
];

pub struct Tally {
    rules: Rules,
    /// Of a family.
    trials: Option<u32>,
    depths: Vec<usize>,
    /// The total leaves at each depth, for each of `BY_DEPTH`.
    totals: [Vec<f64>; 5],
    algorithms: Vec<Cost>,
    notes: Vec<String>,
}

impl Tally {
    pub fn new(rules: Rules, trials: Option<u32>) -> Self {
        Self {
            rules,
            trials,
            depths: Vec::new(),
            totals: Default::default(),
            algorithms: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds a tree. All those of one depth come before any of the next.
    pub fn add(&mut self, subject: &dyn Subject, depth: usize, is_last: bool) -> Result<(), Error> {
        if self.depths.last() != Some(&depth) {
            self.depths.push(depth);
        }
        let (rules, column) = (self.rules.depth(depth), self.depths.len() - 1);
        for (place, (name, algorithm, order)) in BY_DEPTH.into_iter().enumerate() {
            let has_ended = self.totals[place].len() < column;
            if has_ended || (order == Order::Estimate && self.trials.is_some()) {
                continue;
            }
            let leaves = match subject.explain(&rules.algorithm(algorithm).order(order)) {
                Err(Error::Refused(_)) => continue,
                result => {
                    self.unless_too_large(name, result)?.map(|search| search.leaves_read().len())
                }
            };
            if let Some(leaves) = leaves {
                self.totals[place].resize(column + 1, 0.0);
                self.totals[place][column] += leaves as f64;
            }
        }
        if is_last { self.add_algorithms(subject, &rules) } else { Ok(()) }
    }

    fn add_algorithms(&mut self, subject: &dyn Subject, rules: &Rules) -> Result<(), Error> {
        for &algorithm in Algorithm::ALL {
            let result = subject.explain(&rules.algorithm(algorithm));
            let Some(search) = self.unless_too_large(&algorithm.to_string(), result)? else {
                continue;
            };
            let (leaves, visits) = (search.leaves_read().len() as f64, search.visits() as f64);
            if let Some(cost) = self.algorithms.iter_mut().find(|cost| cost.algorithm == algorithm)
            {
                (cost.leaves, cost.visits) = (cost.leaves + leaves, cost.visits + visits);
                continue;
            }
            let single = self.trials.is_none().then_some(&search);
            let value = single.map(|search| search.value().number);
            let best_move = single.and_then(|search| Some(search.move_name(search.best_move()?)));
            self.algorithms.push(Cost { algorithm, leaves, visits, value, best_move });
        }
        Ok(())
    }

    /// A search that is refused or too large is left out, with a note.
    fn unless_too_large(
        &mut self,
        name: &str,
        result: Result<Explanation, Error>,
    ) -> Result<Option<Explanation>, Error> {
        let note = match result {
            Err(Error::TooLarge(cause)) => format!("Left out, {name}: {cause}."),
            Err(Error::Refused(cause)) => format!("Left out: {cause}."),
            result => return result.map(Some),
        };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
        Ok(None)
    }

    pub fn finish(self, title: String, horizon: Vec<Sight>) -> Comparison {
        let Self { rules, depths, mut algorithms, notes, .. } = self;
        let trials = f64::from(self.trials.unwrap_or(1));
        for cost in &mut algorithms {
            (cost.leaves, cost.visits) = (cost.leaves / trials, cost.visits / trials);
        }
        let averages =
            self.totals.map(|totals| totals.iter().map(|total| total / trials).collect::<Vec<_>>());
        let minimum =
            averages[0].iter().zip(&depths).map(|(&all, &depth)| knuth_moore(all, depth)).collect();
        let budget = averages[4].iter().fold(1.0, |most, &leaves| leaves.max(most)).ceil() as u64;

        let named =
            BY_DEPTH.into_iter().map(|(name, ..)| name).zip(averages).chain([(MINIMUM, minimum)]);
        let measured = named.filter(|(_, leaves)| !leaves.is_empty());
        let series =
            measured.map(|(name, leaves)| Series { name, leaves, depth_on_budget: 0 }).collect();
        Comparison { title, rules, algorithms, depths, series, budget, horizon, notes }
            .budget(budget)
    }
}

/// The fewest leaves that prove the value of a uniform tree with `all` leaves, to one decimal.
fn knuth_moore(all: f64, depth: usize) -> f64 {
    let branching = all.powf(1.0 / depth.max(1) as f64);
    let minimum = branching.powi(depth.div_ceil(2) as i32) + branching.powi(depth as i32 / 2) - 1.0;
    (minimum * 10.0).round() / 10.0
}
