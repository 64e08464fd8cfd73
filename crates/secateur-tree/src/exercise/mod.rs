//! Trees to practise on.

mod leaves;
mod shape;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::choices::choice;
use crate::sheet::Variant;
use crate::text::{self, grouped};
use crate::tree::Kind;
use crate::{
    Algorithm, Cutoff, Error, Format, Number, Order, Rules, Subject, Tree, Variants, limits,
};
use leaves::{Level, best_first, distinct, shares, worst_first};
use shape::Shape;

/// What the payoffs of a leaf sum to, unless the rules say.
const SUM: i64 = 20;
/// After this many swaps of leaves that have not led to the number pruned, all are drawn anew.
const SWAPS: usize = 400;

choice! {
    /// How kind an exercise's tree is to a search from left to right, or from right to left if its
    /// rules say so.
    LeafOrder {
        /// The leaves lie as they fall.
        Random = "random",
        /// Every node's best child is first, so alpha-beta reads as few leaves as it can.
        Best = "best",
        /// Alpha-beta reads every leaf.
        Worst = "worst",
    }
}

/// A recipe for a random tree. One recipe gives the same tree on every machine.
///
/// ```
/// use secateur_tree::{Exercise, LeafOrder, Rules, Subject};
///
/// let tree = Exercise::new(&[3, 3, 3, 3]).order(LeafOrder::Best).seed(7).tree()?;
/// let key = tree.explain(&Rules::new())?;
/// assert_eq!(key.leaves_read().len(), 9 + 9 - 1);
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Exercise {
    branching: Vec<usize>,
    seed: u64,
    order: LeafOrder,
    values: Option<RangeInclusive<i64>>,
    deep_cutoff: bool,
    pruned: Option<usize>,
    chance: bool,
    players: Option<usize>,
    rules: Rules,
}

impl Exercise {
    /// A tree with `branching[k]` children at each node of level `k`. Its leaves are all different, so
    /// that the answer does not depend on whether ties cut.
    pub fn new(branching: &[usize]) -> Self {
        let (order, rules) = (LeafOrder::Random, Rules::new());
        Self {
            branching: branching.to_vec(),
            seed: 0,
            order,
            values: None,
            deep_cutoff: false,
            pruned: None,
            chance: false,
            players: None,
            rules,
        }
    }

    /// Which of the possible trees to make.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How to arrange the leaves.
    pub fn order(self, order: LeafOrder) -> Self {
        Self { order, ..self }
    }

    /// Draws each leaf from this range, so that there may be ties. With chance, whole
    /// [bounds](Rules::bounds) give the default.
    pub fn values(self, values: RangeInclusive<i64>) -> Self {
        Self { values: Some(values), ..self }
    }

    /// Insists on a deep cutoff that skips something.
    pub fn deep_cutoff(self, deep_cutoff: bool) -> Self {
        Self { deep_cutoff, ..self }
    }

    /// Insists that the search leaves exactly this many leaves unread. With chance the default
    /// search is then Star1, and with payoffs max^n with shallow pruning.
    pub fn pruned(self, leaves: usize) -> Self {
        Self { pruned: Some(leaves), ..self }
    }

    /// Gives every second level to chance, with probabilities in tenths.
    pub fn chance(self, chance: bool) -> Self {
        Self { chance, ..self }
    }

    /// Gives each leaf a payoff for each of `players`. They sum to 20 or to the rules'
    /// [sum](Rules::sum), unless each is drawn from the [values](Self::values).
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }

    /// The rules by which the exercise is to be solved. An algorithm for chance implies
    /// [`chance`](Self::chance), and one for more players three [`players`](Self::players).
    pub fn rules(self, rules: &Rules) -> Self {
        Self { rules: *rules, ..self }
    }

    /// The tree. Its answer key is its [explanation](Subject::explain).
    ///
    /// # Errors
    /// Past 20 million leaves or a limit of [`Tree`], or if no tree is as the recipe asks.
    pub fn tree(&self) -> Result<Tree, Error> {
        let (count, nodes) = self.checked_size()?;
        let (shape, rules) = (self.shape(), self.solving_rules());
        self.check_wishes(count, &rules)?;
        let width = shape.players.unwrap_or(1);
        limits::PLAYERS.check(width)?;
        limits::PAYOFFS.check(shape.players.map_or(0, |players| players * nodes))?;

        // Swapping two leaves, and keeping the swap unless it leads away, finds even rare trees.
        let mut rng = Rng::with_seed(self.seed);
        let work = if shape.kind() == Kind::Plain { 20_000_000 } else { 1_000_000 };
        let attempts = (work / nodes).clamp(3, if self.pruned.is_some() { 10_000 } else { 2000 });
        let (mut kept, mut nearest) = (Vec::new(), usize::MAX);
        for attempt in 0..attempts {
            let mut values = std::mem::take(&mut kept);
            let may_swap =
                self.pruned.is_some() && self.order == LeafOrder::Random && attempt % SWAPS > 0;
            let swapped =
                may_swap.then(|| [(); 2].map(|()| rng.u64(..count as u64) as usize * width));
            let swap = |values: &mut [i64], [a, b]: [usize; 2]| {
                (0..width).for_each(|k| values.swap(a + k, b + k));
            };
            if let Some(places) = swapped {
                swap(&mut values, places);
            } else {
                (values, nearest) = (self.draw(count, &mut rng)?, usize::MAX);
                self.arrange(&mut values);
            }
            let tree = shape.tree(&values, self.seed.wrapping_add((attempt / SWAPS) as u64))?;
            match (self.distance(&tree, &rules)?, swapped) {
                (0, _) => return Ok(tree),
                (distance, Some(places)) if distance > nearest => swap(&mut values, places),
                (distance, _) => nearest = distance,
            }
            kept = values;
        }
        let pruned = self.pruned.map(|pruned| format!("{} pruned", text::leaves(pruned as u64)));
        let wanted = pruned.into_iter().chain(self.deep_cutoff.then(|| "a deep cutoff".to_owned()));
        let (attempts, wanted) =
            (grouped(attempts as u64), wanted.collect::<Vec<_>>().join(" and "));
        Err(Error::refused(format!(
            "none of {attempts} such trees has {wanted}: try another shape or more values"
        )))
    }

    /// `count` different trees. They are those of this seed and the next ones, without repeats.
    ///
    /// ```
    /// use secateur_tree::{Exercise, Rules, Subject};
    ///
    /// let variants = Exercise::new(&[2, 2, 2]).pruned(2).variants(40)?;
    /// for tree in variants.trees() {
    ///     assert_eq!(tree.explain(&Rules::new())?.leaves_read().len(), 6);
    /// }
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`tree`](Self::tree), past 1,000 trees or a million nodes, or if there are too few.
    pub fn variants(&self, count: usize) -> Result<Variants, Error> {
        limits::VARIANTS.check(count)?;
        limits::VARIANT_NODES.check(self.checked_size()?.1 * count)?;
        let (mut variants, mut seen) = (Vec::new(), HashSet::new());
        for seed in (0..4 * count as u64 + 100).map(|later| self.seed.wrapping_add(later)) {
            if variants.len() == count {
                break;
            }
            let variant =
                self.clone().seed(seed).variant(Some((variants.len() + 1).to_string()))?;
            variants.extend(seen.insert(variant.tree.to_string()).then_some(variant));
        }
        match variants.len() {
            0 => Err(Error::refused("there must be at least one variant")),
            found if found < count => Err(Error::refused(format!(
                "only {found} such trees were found to differ: try a larger shape or more values"
            ))),
            _ => Ok(Variants(variants)),
        }
    }

    /// The exercise, with or without its key. As text it is a nested list with the key in
    /// comments, so that it can be read again. JSON has the fields `tree`, `seed`, `rules` and `key`.
    ///
    /// # Errors
    /// As for [`tree`](Self::tree), and for the step table without the key.
    pub fn render(&self, format: Format, with_key: bool) -> Result<String, Error> {
        self.variant(None)?.render(format, with_key)
    }

    /// Refuses at once what no tree of `count` leaves can have.
    fn check_wishes(&self, count: usize, rules: &Rules) -> Result<(), Error> {
        let prunes = rules.has_window() || rules.sum.is_some();
        let most_pruned = if prunes { count - 1 } else { 0 };
        Err(Error::refused(if self.deep_cutoff && self.branching.len() < 4 {
            "a deep cutoff needs a depth of at least 4".to_owned()
        } else if self.deep_cutoff && self.order == LeafOrder::Worst {
            "the worst ordering has no cutoffs, so no deep one".to_owned()
        } else if self.shape().kind() != Kind::Plain && self.order != LeafOrder::Random {
            "the best and worst orderings are for MAX and MIN alone".to_owned()
        } else if self.pruned > Some(most_pruned) {
            format!("{} cannot prune that many of {}", rules.algorithm, text::leaves(count as u64))
        } else {
            return Ok(());
        }))
    }

    fn variant(&self, name: Option<String>) -> Result<Variant, Error> {
        Ok(Variant { name, seed: Some(self.seed), tree: self.tree()?, rules: self.solving_rules() })
    }

    fn shape(&self) -> Shape<'_> {
        let is_for = |kind: Kind| {
            kind.algorithms().contains(&self.rules.algorithm)
                && self.rules.algorithm != Algorithm::Shallow
        };
        let players = self.players.or(is_for(Kind::Payoffs).then_some(3));
        Shape {
            branching: &self.branching,
            chance: self.chance || (is_for(Kind::Chance) && players.is_none()),
            players,
        }
    }

    /// The rules, with the search that suits the tree if they leave that open.
    fn solving_rules(&self) -> Rules {
        let kind = self.shape().kind();
        let must_prune = self.deep_cutoff || self.pruned.is_some() || self.rules.bounds.is_some();
        match kind {
            _ if kind == Kind::Plain || self.rules.chosen.algorithm => self.rules,
            _ if must_prune => self.rules.algorithm(kind.pruning()),
            _ => self.rules.algorithm(kind.algorithms()[0]),
        }
    }

    /// How far a tree is from what is asked for.
    fn distance(&self, tree: &Tree, rules: &Rules) -> Result<usize, Error> {
        if !self.deep_cutoff && self.pruned.is_none() {
            return Ok(0);
        }
        let key = tree.explain(rules)?;
        let is_deep = |cutoff: Cutoff<'_>| cutoff.is_deep() && cutoff.skipped().len() > 0;
        let unread = tree.leaves() - key.leaves_read().len();
        let off = self.pruned.map_or(0, |pruned| pruned.abs_diff(unread));
        Ok(off + usize::from(self.deep_cutoff && !key.cutoffs().any(is_deep)))
    }

    /// The numbers of leaves and of nodes, if they are within the limits.
    pub(crate) fn checked_size(&self) -> Result<(usize, usize), Error> {
        if self.branching.contains(&0) {
            return Err(Error::refused("the branching must be at least 1 at every level"));
        }
        if self.players == Some(0) {
            return Err(Error::refused("there must be at least one player"));
        }
        let (leaves, nodes) = size(&self.branching);
        limits::DEPTH.check(self.branching.len())?;
        limits::EXERCISE_LEAVES.check(leaves)?;
        limits::NODES.check(nodes)?;
        Ok((leaves, nodes))
    }

    fn draw(&self, count: usize, rng: &mut Rng) -> Result<Vec<i64>, Error> {
        let players = self.shape().players;
        let end = |bound: Number| i64::try_from(bound.whole()?).ok();
        let bounded = || {
            let (low, high) = self.rules.bounds.filter(|_| self.shape().kind() == Kind::Chance)?;
            Some(end(low)?..=end(high)?)
        };
        let Some(range) = self.values.clone().or_else(bounded) else {
            if let Some(players) = players {
                let sum = self.rules.sum.map_or(Some(SUM), |sum| sum.whole()?.try_into().ok());
                let refuse =
                    || Error::refused("the sum of random payoffs is a whole number from 0");
                let sum = sum.filter(|&sum| sum >= 0).ok_or_else(refuse)?;
                return Ok((0..count).flat_map(|_| shares(sum, players, 0, rng)).collect());
            }
            return Ok(distinct(1, count.max(20) as u64, count, rng));
        };
        let (low, high) = (*range.start(), *range.end());
        if low > high {
            return Err(Error::refused(format!("there are no values from {low} up to {high}")));
        }
        if self.order != LeafOrder::Worst {
            return Ok((0..count * players.unwrap_or(1)).map(|_| rng.i64(range.clone())).collect());
        }
        let choices = high.abs_diff(low).saturating_add(1);
        if choices < count as u64 {
            let leaves = text::leaves(count as u64);
            return Err(Error::refused(format!(
                "the worst ordering needs a different value for each of {leaves}"
            )));
        }
        Ok(distinct(low, choices, count, rng))
    }

    fn arrange(&self, values: &mut [i64]) {
        // Levels without a choice need no arranging, and would only deepen the recursion.
        let movers = [self.rules.root_is_max(), !self.rules.root_is_max()].into_iter().cycle();
        let levels: Vec<Level> =
            self.branching.iter().copied().zip(movers).filter(|&(each, _)| each > 1).collect();
        match self.order {
            LeafOrder::Random => return,
            LeafOrder::Best => best_first(values, &levels),
            LeafOrder::Worst => worst_first(values, &levels),
        }
        if self.rules.order == Order::Right {
            values.reverse();
        }
    }
}

/// The numbers of leaves and of nodes in a tree of this branching, or `usize::MAX`.
pub fn size(branching: &[usize]) -> (usize, usize) {
    branching.iter().fold((1, 1), |(width, nodes): (usize, usize), &each| {
        let width = width.saturating_mul(each);
        (width, nodes.saturating_add(width))
    })
}
