//! Trees to practise on.

use std::iter;
use std::ops::RangeInclusive;

use fastrand::Rng;
use serde::Serialize;

use crate::choices::choice;
use crate::text::{grouped, leaves};
use crate::{Error, Explanation, Format, Number, Rules, Subject, Tree, TreeBuilder, draw};

choice! {
    /// How kind an exercise's tree is to a search from left to right.
    Ordering {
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
/// use secateur_tree::{Exercise, Ordering, Rules, Subject};
///
/// let tree = Exercise::new(&[3, 3, 3, 3]).ordering(Ordering::Best).seed(7).tree()?;
/// let key = tree.explain(&Rules::new())?;
/// assert_eq!(key.leaves_read().len(), 9 + 9 - 1);
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Exercise {
    shape: Vec<usize>,
    seed: u64,
    ordering: Ordering,
    values: Option<RangeInclusive<i64>>,
    deep_cutoff: bool,
    rules: Rules,
}

impl Exercise {
    /// A tree with `shape[k]` children at each node of level `k`. Its leaves are all different, so
    /// that the answer does not depend on whether ties cut.
    pub fn new(shape: &[usize]) -> Self {
        let (ordering, rules) = (Ordering::Random, Rules::new());
        Self { shape: shape.to_vec(), seed: 0, ordering, values: None, deep_cutoff: false, rules }
    }

    /// Which of the possible trees to make.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How to arrange the leaves.
    pub fn ordering(self, ordering: Ordering) -> Self {
        Self { ordering, ..self }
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
    /// If the shape is past a limit, or no tree is as the recipe asks.
    pub fn tree(&self) -> Result<Tree, Error> {
        let count = self.count_leaves()?;
        if self.deep_cutoff && self.shape.len() < 4 {
            return Err(Error::refused("a deep cutoff needs a depth of at least 4"));
        }
        if self.deep_cutoff && self.ordering == Ordering::Worst {
            return Err(Error::refused("the worst ordering has no cutoffs, so no deep one"));
        }
        let mut rng = Rng::with_seed(self.seed);
        let attempts = (10_000_000 / count).clamp(3, 2000);
        for _ in 0..attempts {
            let mut values = self.draw(count, &mut rng)?;
            self.arrange(&mut values);
            let tree = TreeBuilder::uniform(&self.shape, values.into_iter().map(Number::from))?;
            let is_deep = |cutoff: &crate::Cutoff| cutoff.deep && cutoff.skipped > 0;
            if !self.deep_cutoff || tree.explain(&self.rules)?.cutoffs().iter().any(is_deep) {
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
        let rules = self.rules.all_steps(matches!(format, Format::Markdown | Format::Csv));
        let key = with_key.then(|| tree.explain(&rules)).transpose()?;
        Ok(match (format, key) {
            (Format::Text, key) => {
                let key = key.map(|key| format!("\n{key}")).unwrap_or_default();
                let comments =
                    key.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
                iter::once(format!("{tree}\n")).chain(comments).collect()
            }
            (Format::Json, key) => {
                let rest = draw::json(&Sheet { seed: self.seed, rules, key });
                format!("{{\"tree\":{tree},{}", &rest[1..])
            }
            (Format::Markdown, Some(key)) => format!("`{tree}`\n\n{}", key.render(format)?),
            (_, Some(key)) => key.render(format)?,
            (_, None) => tree.draw(rules.root, format)?,
        })
    }

    pub(crate) fn count_leaves(&self) -> Result<usize, Error> {
        if self.shape.contains(&0) {
            return Err(Error::refused("the branching must be at least 1 at every level"));
        }
        if self.shape.len() > Tree::MAX_DEPTH {
            return Err(TreeBuilder::too_deep());
        }
        let (leaves, nodes) = self.shape.iter().fold((1usize, 1usize), |(width, nodes), &each| {
            let width = width.saturating_mul(each);
            (width, nodes.saturating_add(width))
        });
        if nodes > Tree::MAX_NODES { Err(TreeBuilder::too_many_nodes()) } else { Ok(leaves) }
    }

    fn draw(&self, count: usize, rng: &mut Rng) -> Result<Vec<i64>, Error> {
        let Some(range) = self.values.clone() else {
            return Ok(distinct(1, count.max(20) as u64, count, rng));
        };
        let (low, high) = (*range.start(), *range.end());
        if low > high {
            return Err(Error::refused(format!("there are no values from {low} up to {high}")));
        }
        if self.ordering != Ordering::Worst {
            return Ok((0..count).map(|_| rng.i64(range.clone())).collect());
        }
        let choices = high.abs_diff(low).saturating_add(1);
        if choices < count as u64 {
            let leaves = leaves(count as u64);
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
            self.shape.iter().copied().zip(movers).filter(|&(each, _)| each > 1).collect();
        match self.ordering {
            Ordering::Random => {}
            Ordering::Best => best_first(values, &levels),
            Ordering::Worst => worst_first(values, &levels),
        }
    }
}

/// The JSON fields beside the tree, whose nested list of whole numbers is JSON already.
#[derive(Serialize)]
struct Sheet {
    seed: u64,
    rules: Rules,
    key: Option<Explanation>,
}

/// The branching of a level, and whether MAX moves there.
type Level = (usize, bool);

/// `count` different values among the `choices` from `low` on, in random order.
fn distinct(low: i64, choices: u64, count: usize, rng: &mut Rng) -> Vec<i64> {
    // One from each of `count` equal stretches. Only `u64` draws are the same on every machine.
    let edge = |k: usize| (u128::from(choices) * k as u128 / count as u128) as u64;
    let mut values: Vec<i64> =
        (0..count).map(|k| low.wrapping_add_unsigned(rng.u64(edge(k)..edge(k + 1)))).collect();
    for k in 1..count {
        values.swap(k, rng.u64(..=k as u64) as usize);
    }
    values
}

/// Sorts every node's subtrees, best first. A sorted subtree's value is then its first leaf.
fn best_first(values: &mut [i64], levels: &[Level]) {
    let Some((&(branching, is_max), below)) = levels.split_first() else { return };
    let mut subtrees: Vec<&mut [i64]> = values.chunks_mut(values.len() / branching).collect();
    for subtree in &mut subtrees {
        best_first(subtree, below);
    }
    subtrees.sort_by(|a, b| if is_max { b[0].cmp(&a[0]) } else { a[0].cmp(&b[0]) });
    let sorted: Vec<i64> = subtrees.iter().flat_map(|subtree| subtree.iter().copied()).collect();
    values.copy_from_slice(&sorted);
}

/// Makes every leaf of a subtree better for the mover than all those to its left, so that no
/// window ever closes. Sorting the subtrees by their values would not be enough.
fn worst_first(values: &mut [i64], levels: &[Level]) {
    let Some((&(branching, is_max), below)) = levels.split_first() else { return };
    values.sort_unstable();
    if !is_max {
        values.reverse();
    }
    for subtree in values.chunks_mut(values.len() / branching) {
        worst_first(subtree, below);
    }
}
