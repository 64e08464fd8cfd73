//! The algorithms side by side.

mod curve;
mod panels;
mod plot;
mod report;
mod tally;

use std::fmt;

use serde::Serialize;

use crate::explain::Move;
use crate::number::Worth;
use crate::rules::Chosen;
use crate::text::{counted, leaves};
use crate::tree::Kind;
use crate::{
    Algorithm, Error, Exercise, Explanation, Format, Rules, Subject, Tree, limits, render,
};
use curve::Curve;
pub use panels::Panels;
use tally::Tally;

/// The most depths that are compared, besides the last.
const DEPTHS: usize = 40;

/// How many leaves each algorithm and each ordering reads, and how the answer changes with depth.
/// It displays as [`Format::Text`] and serialises as [`Format::Json`].
///
/// ```
/// use secateur_tree::{Algorithm, Comparison, Rules, Tree};
///
/// let tree: Tree = "[[3,5],[2,9]]".parse()?;
/// let comparison = Comparison::of(&tree, &Rules::new())?;
/// assert_eq!(comparison.leaves(Algorithm::Minimax), Some(4.0));
/// assert_eq!(comparison.leaves(Algorithm::AlphaBeta), Some(3.0));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    title: String,
    rules: Rules,
    #[serde(skip)]
    kind: Kind,
    /// At the last depth.
    algorithms: Vec<Cost>,
    depths: Vec<usize>,
    series: Vec<Series>,
    budget: u64,
    horizon: Vec<Sight>,
    notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Cost {
    algorithm: Algorithm,
    leaves: f64,
    visits: f64,
    /// Of a single tree.
    value: Option<Worth>,
    best_move: Option<Move>,
}

/// The leaves read at each depth, until a search is too large.
#[derive(Clone, Debug, Serialize)]
struct Series {
    name: Curve,
    leaves: Vec<f64>,
    depth_on_budget: usize,
}

/// What a search to one depth recommends.
#[derive(Clone, Debug, Serialize)]
struct Sight {
    depth: usize,
    value: Worth,
    best_move: Option<Move>,
}

impl Sight {
    fn of(search: &Explanation, depth: usize) -> Self {
        Self { depth, value: search.worth(), best_move: search.best_move().map(Move::to) }
    }
}

/// Uniform trees with distinct random leaves, to take averages over.
///
/// ```
/// use secateur_tree::{Algorithm, Comparison, Family, Rules};
///
/// let comparison = Comparison::of_family(Family::new(3, 4).trials(20).seed(1), &Rules::new())?;
/// assert_eq!(comparison.leaves(Algorithm::Minimax), Some(81.0));
/// assert!(comparison.leaves(Algorithm::AlphaBeta) < Some(60.0));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Family {
    branching: usize,
    depth: usize,
    trials: Option<u32>,
    seed: u64,
    chance: bool,
    players: Option<usize>,
}

impl Family {
    /// The trees with `branching` children at each node, at each depth from 1 to `depth`.
    pub fn new(branching: usize, depth: usize) -> Self {
        Self { branching, depth, trials: None, seed: 0, chance: false, players: None }
    }

    /// How many trees to take at each depth. The default is 200, and fewer of large trees.
    pub fn trials(self, trials: u32) -> Self {
        Self { trials: Some(trials), ..self }
    }

    /// Which trees to take.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// As for [`Exercise::chance`].
    pub fn chance(self, chance: bool) -> Self {
        Self { chance, ..self }
    }

    /// As for [`Exercise::players`].
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }
}

impl Comparison {
    /// Compares searches of one tree or game, at each depth up to the rules' own for which there
    /// are estimates. The algorithms are those for its kind: with chance, with payoffs or with
    /// neither. The rules' algorithm and window play no part.
    ///
    /// # Errors
    /// If `subject` cannot be searched under `rules`.
    pub fn of(subject: &dyn Subject, rules: &Rules) -> Result<Self, Error> {
        let rules = comparable(rules);
        let (root, tree, notes) = {
            let search = subject.explain(&rules)?;
            (search.rules.root, search.tree().cloned(), search.notes)
        };
        let rules = Rules { root, ..rules };
        let last = tree.as_ref().map(Tree::depth).or(rules.depth).unwrap_or_default();
        let mut tally = Tally::new(rules, tree.as_ref().map_or(Kind::Plain, Tree::kind), None);
        tally.notes.extend(notes.iter().map(|note| format!("Note: {note}.")));
        let mut horizon = Vec::new();
        for depth in (1..last).take(DEPTHS).chain([last]) {
            horizon.push(match subject.explain(&rules.depth(depth)) {
                Err(error) if error.is_refusal() => continue,
                seen => Sight::of(&seen?, depth),
            });
            tally.add(subject, depth, depth == last)?;
        }
        let title = tree.map_or("A game's tree".to_owned(), |tree| {
            format!("A tree of {}", leaves(tree.leaves() as u64))
        });
        Ok(tally.finish(format!("{title}, to depth {last}"), horizon))
    }

    /// Compares averages over random trees.
    ///
    /// # Errors
    /// If the family is empty, or past 100,000 trials or 30 million leaves in all.
    pub fn of_family(family: Family, rules: &Rules) -> Result<Self, Error> {
        let Family { branching, depth: last, trials, seed, chance, players } = family;
        if branching < 2 || !(1..=DEPTHS).contains(&last) || trials == Some(0) {
            let cause = format!(
                "random trees need a branching of 2 or more, a depth from 1 to {DEPTHS}, \
                 and at least one trial"
            );
            return Err(Error::refused(cause));
        }
        let (leaves, _) = Exercise::new(&vec![branching; last]).checked_size()?;
        let kind = if players.is_some() {
            Kind::Payoffs
        } else if chance {
            Kind::Chance
        } else {
            Kind::Plain
        };
        // Exact fractions take their time.
        let leaves = if kind == Kind::Plain { leaves } else { 20 * leaves };
        let trials = trials.unwrap_or((4_000_000 / leaves).clamp(3, 200) as u32);
        limits::TRIALS.check(trials as usize)?;
        limits::FAMILY_LEAVES.check(leaves.saturating_mul(trials as usize))?;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut tally = Tally::new(Rules { depth: None, ..comparable(rules) }, kind, Some(trials));
        for depth in 1..=last {
            for _ in 0..trials {
                let recipe =
                    Exercise::new(&vec![branching; depth]).seed(rng.u64(..)).chance(chance);
                let tree = players
                    .into_iter()
                    .fold(
                        recipe.rules(&Rules { sum: rules.sum, ..Rules::new() }),
                        Exercise::players,
                    )
                    .tree()?;
                tally.add(&tree, depth, depth == last)?;
            }
        }
        let trees = counted(trials.into(), "random tree", "random trees");
        Ok(tally.finish(
            format!("The average of {trees} of branching {branching}, to depth {last}"),
            Vec::new(),
        ))
    }

    /// Sets the number of leaves on which each search's depth is reported. The default is what
    /// the best ordering needs for the last depth.
    #[must_use]
    pub fn budget(mut self, budget: u64) -> Self {
        self.budget = budget;
        for series in &mut self.series {
            let within = series
                .leaves
                .iter()
                .zip(&self.depths)
                .take_while(|(leaves, _)| **leaves <= budget as f64);
            series.depth_on_budget = within.last().map_or(0, |(_, &depth)| depth);
        }
        self
    }

    /// The leaves that an algorithm reads at the last depth, unless it refused or was too large.
    pub fn leaves(&self, algorithm: Algorithm) -> Option<f64> {
        self.algorithms.iter().find(|cost| cost.algorithm == algorithm).map(|cost| cost.leaves)
    }

    /// Whether the best ordering ever beats the minimum for uniform trees.
    fn is_below_minimum(&self) -> bool {
        let leaves = |name| {
            self.series.iter().filter(move |each| each.name == name).flat_map(|each| &each.leaves)
        };
        leaves(Curve::Best).zip(leaves(Curve::Minimum)).any(|(best, minimum)| best < minimum)
    }

    /// The comparison as tables, data or a plot, with a final line feed.
    ///
    /// # Errors
    /// For DOT, which draws only trees.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Text => Ok(self.to_string()),
            Format::Json => render::json(self),
            Format::Svg => Ok(plot::draw(self).svg()),
            Format::Tikz => Ok(plot::draw(self).tikz()),
            Format::Markdown => Ok(report::markdown(self)),
            Format::Csv => Ok(report::csv(self)),
            Format::Dot => Err(Error::refused("dot draws only trees: use svg for the plot")),
        }
    }
}

fn comparable(rules: &Rules) -> Rules {
    let Rules { root, cut, fail, order, depth, bounds, sum, chosen, .. } = *rules;
    let chosen = Chosen { algorithm: false, ..chosen };
    Rules { root, cut, fail, order, depth, bounds, sum, chosen, ..Rules::new() }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::text(self))
    }
}
