//! Trees to practise on.

mod leaves;

use std::iter;
use std::ops::RangeInclusive;

use fastrand::Rng;
use serde::Serialize;

use crate::choices::choice;
use crate::render::{json, needs_all_steps};
use crate::text::{self, grouped};
use crate::{
    Cutoff, Error, Explanation, Format, Number, Rules, Subject, Tree, TreeBuilder, limits,
};
use leaves::{Level, best_first, distinct, worst_first};

choice! {
    /// How kind an exercise's tree is to a search from left to right.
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

    /// Draws each leaf from this range, so that there may be ties.
    pub fn values(self, values: RangeInclusive<i64>) -> Self {
        Self { values: Some(values), ..self }
    }

    /// Insists on a deep cutoff that skips something.
    pub fn deep_cutoff(self, deep_cutoff: bool) -> Self {
        Self { deep_cutoff, ..self }
    }

    /// The rules by which the exercise is to be solved.
    pub fn rules(self, rules: &Rules) -> Self {
        Self { rules: *rules, ..self }
    }

    /// The tree. Its answer key is its [explanation](Subject::explain).
    ///
    /// # Errors
    /// Past 20 million leaves or a limit of [`Tree`], or if no tree is as the recipe asks.
    pub fn tree(&self) -> Result<Tree, Error> {
        let (count, nodes) = self.checked_size()?;
        if self.deep_cutoff && self.branching.len() < 4 {
            return Err(Error::refused("a deep cutoff needs a depth of at least 4"));
        }
        if self.deep_cutoff && self.order == LeafOrder::Worst {
            return Err(Error::refused("the worst ordering has no cutoffs, so no deep one"));
        }
        let mut rng = Rng::with_seed(self.seed);
        let attempts = (20_000_000 / nodes).clamp(3, 2000);
        for _ in 0..attempts {
            let mut values = self.draw(count, &mut rng)?;
            self.arrange(&mut values);
            let tree = TreeBuilder::uniform(&self.branching, values.into_iter().map(Number::from))?;
            let is_deep = |cutoff: Cutoff<'_>| cutoff.is_deep() && cutoff.skipped().len() > 0;
            if !self.deep_cutoff || tree.explain(&self.rules)?.cutoffs().any(is_deep) {
                return Ok(tree);
            }
        }
        let attempts = grouped(attempts as u64);
        Err(Error::refused(format!(
            "none of {attempts} such trees has a deep cutoff: try another shape or more values"
        )))
    }

    /// The exercise, with or without its key. As text it is a nested list with the key in
    /// comments, so that it can be read again. JSON has the fields `tree`, `seed`, `rules` and `key`.
    ///
    /// # Errors
    /// As for [`tree`](Self::tree), and for the step table without the key.
    pub fn render(&self, format: Format, with_key: bool) -> Result<String, Error> {
        let tree = self.tree()?;
        let rules = self.rules.all_steps(needs_all_steps(format));
        let key = with_key.then(|| tree.explain(&rules)).transpose()?;
        Ok(match (format, key) {
            (Format::Text, key) => {
                let key = key.map(|key| format!("\n{key}")).unwrap_or_default();
                let comments =
                    key.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
                iter::once(format!("{tree}\n")).chain(comments).collect()
            }
            (Format::Json, key) => {
                let rest = json(&Sheet { seed: self.seed, rules, key })?;
                format!("{{\"tree\":{tree},{}", &rest[1..])
            }
            (Format::Markdown, Some(key)) => format!("`{tree}`\n\n{}", key.render(format)?),
            (_, Some(key)) => key.render(format)?,
            (_, None) => tree.draw(rules.root, format)?,
        })
    }

    /// The numbers of leaves and of nodes, if they are within the limits.
    pub(crate) fn checked_size(&self) -> Result<(usize, usize), Error> {
        if self.branching.contains(&0) {
            return Err(Error::refused("the branching must be at least 1 at every level"));
        }
        let (leaves, nodes) = size(&self.branching);
        limits::DEPTH.check(self.branching.len())?;
        limits::EXERCISE_LEAVES.check(leaves)?;
        limits::NODES.check(nodes)?;
        Ok((leaves, nodes))
    }

    fn draw(&self, count: usize, rng: &mut Rng) -> Result<Vec<i64>, Error> {
        let Some(range) = self.values.clone() else {
            return Ok(distinct(1, count.max(20) as u64, count, rng));
        };
        let (low, high) = (*range.start(), *range.end());
        if low > high {
            return Err(Error::refused(format!("there are no values from {low} up to {high}")));
        }
        if self.order != LeafOrder::Worst {
            return Ok((0..count).map(|_| rng.i64(range.clone())).collect());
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
            LeafOrder::Random => {}
            LeafOrder::Best => best_first(values, &levels),
            LeafOrder::Worst => worst_first(values, &levels),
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

/// The JSON fields beside the tree, whose nested list of whole numbers is JSON already.
#[derive(Serialize)]
struct Sheet {
    seed: u64,
    rules: Rules,
    key: Option<Explanation>,
}
