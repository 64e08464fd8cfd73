//! A tree that is written out in full.

mod builder;
mod names;
mod nodes;
mod word;
mod write;

use std::iter;
use std::sync::Arc;

pub(crate) use builder::Finished;
pub use builder::TreeBuilder;
use names::Names;
use nodes::Nodes;
pub(crate) use word::{Pool, TENS, Word};

use crate::number::Worth;
use crate::role::Turn;
use crate::text::quoted;
use crate::{Error, Number, Role, limits};

/// A game tree with numbers or payoffs at its leaves. Any node may have a label, and an inner node
/// an estimate and a [`Role`]. Cloning is cheap. It displays as a nested list of its leaves, with
/// the roles that taking turns from MAX would not give.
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

/// Which searches a tree needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Plain,
    Chance,
    /// With or without chance.
    Payoffs,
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

    /// The number of players, if each leaf has a payoff for each.
    pub fn players(&self) -> Option<usize> {
        Some(self.0.payoffs.len()).filter(|&players| players > 0)
    }

    /// Whether there is a chance node.
    pub fn has_chance(&self) -> bool {
        self.0.has_chance
    }

    /// What the reader guessed at or passed over, each in a sentence. Show them to whoever wrote
    /// the text.
    ///
    /// ```
    /// let tree = secateur_tree::Tree::read("[[3,5],[o,9]]")?;
    /// assert!(tree.notes()[0].starts_with("line 1, column 9: `o` is read as the name"));
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// A tree that has not been cloned yet, with more notes.
    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        if let Some(nodes) = Arc::get_mut(&mut self.0) {
            nodes.notes.extend(notes);
        }
        self
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.players() {
            Some(_) => Kind::Payoffs,
            None if self.has_chance() => Kind::Chance,
            None => Kind::Plain,
        }
    }

    /// The role that a node was given.
    #[inline]
    pub(crate) fn role(&self, id: usize) -> Option<Role> {
        self.0.role(id)
    }

    /// The turn at a node, given that at its parent.
    pub(crate) fn turn(&self, id: usize, above: Turn) -> Turn {
        above.next(self.players().unwrap_or(2)).unless_stated(self.role(id))
    }

    /// Of a chance node's child.
    pub(crate) fn probability(&self, id: usize) -> Option<Number> {
        self.0.probability(id)
    }

    /// What a leaf is worth, or the estimate of an inner node.
    pub(crate) fn worth(&self, id: usize) -> Option<Worth> {
        if self.players().is_none() {
            return self.estimate(id).map(Worth::Number);
        }
        let payoffs = self.0.payoffs.iter().map(|column| self.0.pool.unpack(*column.get(id)?));
        payoffs.collect::<Option<_>>().map(Worth::Payoffs)
    }

    /// Every leaf, and what it is worth.
    pub(crate) fn leaf_worths(&self) -> impl Iterator<Item = (usize, Worth)> {
        (0..self.nodes()).filter_map(|id| self.leaf(id).and_then(|_| Some((id, self.worth(id)?))))
    }

    /// The value of a leaf, or its first payoff.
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
        self.0.end(id)
    }

    #[inline]
    pub(crate) fn children(&self, id: usize) -> impl Iterator<Item = usize> + Clone {
        self.0.children(id)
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
            if let Some(probability) = self.probability(id) {
                builder.probability(probability)?;
            }
            if ends.len() < depth && self.leaf(id).is_none() {
                if let Some(role) = self.role(id) {
                    builder.role(role);
                }
                builder.open_with(self.worth(id).as_ref())?;
                ends.push(self.end(id));
                id += 1;
            } else {
                let purpose = || format!("to stop at depth {depth}");
                builder.worth(&self.worth(id).ok_or_else(|| self.no_estimate(id, &purpose()))?)?;
                id = self.end(id);
            }
            while ends.pop_if(|end| *end == id).is_some() {
                builder.close()?;
            }
        }
        Ok(builder.finish()?.with_notes(self.notes().iter().cloned()))
    }

    pub(crate) fn no_estimate(&self, id: usize, purpose: &str) -> Error {
        Error::refused(format!(
            "{purpose}, node {} needs an estimate: write `B = 4` over its children in an outline, \
             or \"value\" beside \"children\" in JSON",
            quoted(&self.name(id))
        ))
    }
}
