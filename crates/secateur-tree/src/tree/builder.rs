//! Making a tree node by node.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Nodes, Tree, Word, pages};
use crate::text::{grouped, plain};
use crate::{Error, Number};

/// Makes a [`Tree`] from left to right, as its nested list is written.
///
/// ```
/// use secateur_tree::TreeBuilder;
///
/// let mut builder = TreeBuilder::new();
/// builder.label("root").open(None)?;
/// builder.leaf(3.into())?;
/// builder.leaf(5.into())?;
/// builder.close()?;
/// assert_eq!(builder.finish()?.to_string(), "[3,5]");
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct TreeBuilder {
    nodes: Nodes,
    /// The inner nodes not yet closed, each with the height of its tallest inner child so far.
    open: Vec<(usize, usize)>,
    places: HashMap<String, u32>,
    last_closed: Option<Finished>,
}

/// A subtree that can be used again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finished {
    id: usize,
    height: usize,
}

impl TreeBuilder {
    /// A builder that waits for the root.
    pub fn new() -> Self {
        Self::default()
    }

    /// A builder for a plain text of this length, in which few nodes take less than two bytes.
    pub(crate) fn for_text(bytes: usize) -> Self {
        let mut builder = Self::new();
        pages::reserve(&mut builder.nodes.words, (bytes / 2).min(Tree::MAX_NODES));
        builder
    }

    /// Gives the next node a label, unless that is blank. Control characters are spelled out.
    pub fn label(&mut self, label: &str) -> &mut Self {
        let label = plain(label.trim());
        if !label.is_empty() {
            let place = self.places.get(&*label).copied().unwrap_or_else(|| {
                let place = self.nodes.texts.len() as u32;
                self.nodes.texts.push(label.to_string());
                self.places.insert(label.into_owned(), place);
                place
            });
            set(&mut self.nodes.labels, self.nodes.words.len(), place);
        }
        self
    }

    /// Adds a leaf.
    ///
    /// # Errors
    /// Past [`Tree::MAX_NODES`].
    #[inline]
    pub fn leaf(&mut self, value: Number) -> Result<(), Error> {
        let word = self.nodes.pool.pack(value);
        self.push(word)
    }

    /// Starts an inner node. The nodes up to the matching [`close`](Self::close) lie under it.
    ///
    /// # Errors
    /// Past [`Tree::MAX_DEPTH`] or [`Tree::MAX_NODES`].
    #[inline(always)]
    pub fn open(&mut self, estimate: Option<Number>) -> Result<(), Error> {
        if self.open.len() == Tree::MAX_DEPTH {
            return Err(Self::too_deep());
        }
        let id = self.nodes.words.len();
        if let Some(estimate) = estimate {
            set(&mut self.nodes.estimates, id, self.nodes.pool.pack(estimate));
        }
        self.open.push((id, 0));
        self.push(Word::inner(0))
    }

    /// Ends the latest inner node.
    ///
    /// # Errors
    /// If it has no children, or none is open.
    #[inline(always)]
    pub fn close(&mut self) -> Result<(), Error> {
        let (id, tallest) = self.open.pop().ok_or_else(|| Error::refused("no node is open"))?;
        let size = self.nodes.words.len() - id;
        if size == 1 {
            return Err(Error::refused("this node is empty: it needs a child, or a value"));
        }
        self.nodes.words[id] = Word::inner(size);
        self.last_closed = Some(Finished { id, height: tallest + 1 });
        self.grow_parent(tallest + 1);
        Ok(())
    }

    /// The tree.
    ///
    /// # Errors
    /// Unless there is exactly one root, and it is closed.
    pub fn finish(mut self) -> Result<Tree, Error> {
        if self.nodes.words.first().is_none_or(|root| root.size() != self.nodes.words.len()) {
            return Err(Error::refused("a tree needs exactly one root, with every node closed"));
        }
        self.nodes.depth = self.last_closed.map_or(0, |root| root.height);
        Ok(Tree(Arc::new(self.nodes)))
    }

    /// The tree with `shape[k]` children at each node of level `k`, over as many `values`.
    pub(crate) fn uniform(
        shape: &[usize],
        values: impl IntoIterator<Item = Number>,
    ) -> Result<Tree, Error> {
        let mut builder = Self::new();
        // How many children each open node still lacks.
        let mut lacking = Vec::new();
        for value in values {
            for &children in &shape[lacking.len()..] {
                builder.open(None)?;
                lacking.push(children);
            }
            builder.leaf(value)?;
            while let Some(count) = lacking.pop() {
                if count > 1 {
                    lacking.push(count - 1);
                    break;
                }
                builder.close()?;
            }
        }
        builder.finish()
    }

    #[inline]
    pub(crate) fn push(&mut self, word: Word) -> Result<(), Error> {
        if self.nodes.words.len() == Tree::MAX_NODES {
            return Err(Self::too_many_nodes());
        }
        self.nodes.words.push(word);
        Ok(())
    }

    /// The id that the next node gets.
    pub(crate) fn next_id(&self) -> usize {
        self.nodes.words.len()
    }

    /// The subtree that was just added, under this id.
    pub(crate) fn just_added(&self, id: usize) -> Finished {
        self.last_closed.filter(|last| last.id == id).unwrap_or(Finished { id, height: 0 })
    }

    /// Adds a copy of an earlier subtree.
    pub(crate) fn repeat(&mut self, subtree: Finished) -> Result<(), Error> {
        let Nodes { words, labels, estimates, .. } = &mut self.nodes;
        let (start, size) = (words.len(), words[subtree.id].size());
        if start + size > Tree::MAX_NODES {
            return Err(Self::too_many_nodes());
        }
        if self.open.len() + subtree.height > Tree::MAX_DEPTH {
            return Err(Self::too_deep());
        }
        words.extend_from_within(subtree.id..subtree.id + size);
        copy(labels, subtree.id, size, start);
        copy(estimates, subtree.id, size, start);
        self.grow_parent(subtree.height);
        Ok(())
    }

    #[inline]
    fn grow_parent(&mut self, height: usize) {
        if let Some((_, tallest)) = self.open.last_mut() {
            *tallest = height.max(*tallest);
        }
    }

    #[cold]
    pub(crate) fn too_deep() -> Error {
        let limit = grouped(Tree::MAX_DEPTH as u64);
        Error::refused(format!("the tree is nested deeper than the limit of {limit} levels"))
    }

    #[cold]
    pub(crate) fn too_many_nodes() -> Error {
        let limit = grouped(Tree::MAX_NODES as u64);
        Error::refused(format!("written out in full, the tree is past the limit of {limit} nodes"))
    }
}

fn set<T: Clone>(by_id: &mut Vec<Option<T>>, id: usize, value: T) {
    by_id.resize(id, None);
    by_id.push(Some(value));
}

fn copy<T: Clone>(by_id: &mut Vec<Option<T>>, from: usize, size: usize, to: usize) {
    if from < by_id.len() {
        by_id.resize(to, None);
        by_id.extend_from_within(from..from + size);
    }
}
