//! A tree that is written out in full.

mod builder;
mod names;
mod word;

use std::fmt;
use std::iter;
use std::sync::{Arc, OnceLock};

use string_interner::{DefaultStringInterner, DefaultSymbol};

pub(crate) use builder::Finished;
pub use builder::TreeBuilder;
use names::Names;
pub(crate) use word::{Pool, TENS, Word};

use crate::text::quoted;
use crate::{Error, Number, limits};

/// A game tree with numbers at its leaves. Any node may have a label, and an inner node an
/// estimate. Cloning is cheap, and it displays as a nested list of its leaves.
///
/// ```
/// use secateur_tree::Tree;
///
/// let tree: Tree = "A: B C\nB: 3 5\nC: 2 9".parse()?;
/// assert_eq!((tree.leaves(), tree.depth()), (4, 2));
/// assert_eq!(tree.to_string(), "[[3,5],[2,9]]");
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree(Arc<Nodes>);

/// The nodes in preorder: a node's id is its place, and its subtree follows it.
#[derive(Debug, Default)]
struct Nodes {
    words: Vec<Word>,
    pool: Pool,
    depth: usize,
    /// By id, up to the last node that has one.
    estimates: Vec<Word>,
    /// Likewise, as symbols of `texts`.
    labels: Vec<Option<DefaultSymbol>>,
    texts: DefaultStringInterner,
    names: OnceLock<Names>,
    /// How many leaves come before each block of ids, and then how many there are.
    leaves_before: OnceLock<Vec<u32>>,
}

const BLOCK: usize = 64;

impl Tree {
    /// The deepest that a leaf may lie: 10,000, or 500 in WebAssembly, whose stack cannot grow.
    pub const MAX_DEPTH: usize = limits::DEPTH.most;
    /// The most nodes that a tree may have, counting a shared subtree each time it is used:
    /// 50 million, or 2 million in WebAssembly, which may be running on a phone.
    pub const MAX_NODES: usize = limits::NODES.most;

    /// The number of leaves.
    pub fn leaves(&self) -> usize {
        self.leaves_before(self.nodes())
    }

    /// The number of nodes, leaves included.
    pub fn nodes(&self) -> usize {
        self.0.words.len()
    }

    /// The number of moves in the longest line.
    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// The value of a leaf.
    #[inline]
    pub(crate) fn leaf(&self, id: usize) -> Option<Number> {
        self.0.pool.unpack(self.0.words[id])
    }

    /// The value of a leaf, or the estimate of an inner node.
    pub(crate) fn estimate(&self, id: usize) -> Option<Number> {
        self.leaf(id).or_else(|| self.0.pool.unpack(*self.0.estimates.get(id)?))
    }

    /// The id that follows a node's subtree.
    #[inline]
    pub(crate) fn end(&self, id: usize) -> usize {
        id + self.0.words[id].size()
    }

    #[inline]
    pub(crate) fn children(&self, id: usize) -> impl Iterator<Item = usize> + Clone {
        let end = self.end(id);
        let within = move |child: usize| (child < end).then_some(child);
        iter::successors(within(id + 1), move |&child| within(self.end(child)))
    }

    /// The indices of the children that lead from the root to a node.
    pub(crate) fn path(&self, target: usize) -> Vec<usize> {
        let towards =
            |id| self.children(id).enumerate().find(|&(_, child)| target < self.end(child));
        let steps = iter::successors(Some((0, 0)), |&(_, id)| towards(id).filter(|_| id != target));
        steps.skip(1).map(|(index, _)| index).collect()
    }

    pub(crate) fn label(&self, id: usize) -> Option<&str> {
        self.0.texts.resolve((*self.0.labels.get(id)?)?)
    }

    /// What explanations call a node.
    pub(crate) fn name(&self, id: usize) -> String {
        self.0.names.get_or_init(|| Names::new(self)).of(self, id)
    }

    /// How many leaves have a smaller id: for a leaf, its number.
    pub(crate) fn leaves_before(&self, id: usize) -> usize {
        let count =
            |words: &[Word]| words.iter().map(|word| u32::from(word.is_number())).sum::<u32>();
        let blocks = self.0.leaves_before.get_or_init(|| {
            let totals = self.0.words.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            iter::once(0).chain(totals).collect()
        });
        (blocks[id / BLOCK] + count(&self.0.words[id - id % BLOCK..id])) as usize
    }

    /// The tree down to `depth`, where estimates stand in for what lies below.
    pub(crate) fn cut_at(&self, depth: usize) -> Result<Self, Error> {
        if depth >= self.depth() {
            return Ok(self.clone());
        }
        let mut builder = TreeBuilder::new();
        let mut ends = Vec::new();
        let mut id = 0;
        while id < self.nodes() {
            builder.label(self.label(id).unwrap_or_default())?;
            if ends.len() < depth && self.leaf(id).is_none() {
                builder.open(self.estimate(id))?;
                ends.push(self.end(id));
                id += 1;
            } else {
                let purpose = || format!("to stop at depth {depth}");
                builder.leaf(self.estimate(id).ok_or_else(|| self.no_estimate(id, &purpose()))?)?;
                id = self.end(id);
            }
            while ends.pop_if(|end| *end == id).is_some() {
                builder.close()?;
            }
        }
        builder.finish()
    }

    pub(crate) fn no_estimate(&self, id: usize, purpose: &str) -> Error {
        Error::refused(format!(
            "{purpose}, node {} needs an estimate: write `B = 4` over its children in an outline, \
             or \"value\" beside \"children\" in JSON",
            quoted(&self.name(id))
        ))
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ends = Vec::new();
        for id in 0..self.nodes() {
            let Some(value) = self.leaf(id) else {
                f.write_str("[")?;
                ends.push(self.end(id));
                continue;
            };
            value.fmt(f)?;
            while ends.pop_if(|end| *end == id + 1).is_some() {
                f.write_str("]")?;
            }
            if !ends.is_empty() {
                f.write_str(",")?;
            }
        }
        Ok(())
    }
}
