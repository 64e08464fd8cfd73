//! Making a tree node by node.

use std::ops::Range;
use std::sync::Arc;

use secateur::internal::advise_huge_pages;

use super::{Nodes, Tree, Word};
use crate::text::plain;
use crate::{Error, Number, limits};

/// The bytes of a text whose tree may fill a huge page.
const LARGE_TEXT: usize = 2 << 20;

/// Makes a [`Tree`] from left to right, as its nested list is written.
///
/// ```
/// use secateur_tree::TreeBuilder;
///
/// let mut builder = TreeBuilder::new();
/// builder.label("root")?.open(None)?;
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
    label_bytes: usize,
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
        // Pages that are never touched cost nothing, and small ones would add a fifth to the time.
        let words = &mut builder.nodes.words;
        if bytes > LARGE_TEXT && words.try_reserve_exact((bytes / 2).min(Tree::MAX_NODES)).is_ok() {
            advise_huge_pages(words.spare_capacity_mut());
        }
        builder
    }

    /// Gives the next node a label, unless that is blank. Control characters are spelled out.
    ///
    /// # Errors
    /// Past 1,000 bytes, or 100 MB in all different labels.
    pub fn label(&mut self, label: &str) -> Result<&mut Self, Error> {
        let label = label.trim();
        limits::WORD.check(label.len())?;
        if !label.is_empty() {
            let (label, Nodes { words, labels, texts, .. }) = (plain(label), &mut self.nodes);
            let known = texts.len();
            set(labels, words.len(), Some(texts.get_or_intern(&label)), None);
            self.label_bytes += (texts.len() - known) * label.len();
            limits::LABELS.check(self.label_bytes)?;
        }
        Ok(self)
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

    /// Starts an inner node, which may have an estimate of its value. The nodes up to the matching
    /// [`close`](Self::close) lie under it.
    ///
    /// # Errors
    /// Past [`Tree::MAX_DEPTH`] or [`Tree::MAX_NODES`].
    #[inline(always)]
    pub fn open(&mut self, estimate: Option<Number>) -> Result<(), Error> {
        limits::DEPTH.check(self.open.len() + 1)?;
        let id = self.nodes.words.len();
        if let Some(estimate) = estimate {
            set(&mut self.nodes.estimates, id, self.nodes.pool.pack(estimate), Word::BLANK);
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
        self.nodes.words.shrink_to_fit();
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
        limits::NODES.check(self.nodes.words.len() + 1)?;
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
        limits::NODES.check(start + size)?;
        limits::DEPTH.check(self.open.len() + subtree.height)?;
        let ids = subtree.id..subtree.id + size;
        copy(labels, ids.clone(), start, None);
        copy(estimates, ids.clone(), start, Word::BLANK);
        words.extend_from_within(ids);
        self.grow_parent(subtree.height);
        Ok(())
    }

    #[inline]
    fn grow_parent(&mut self, height: usize) {
        if let Some((_, tallest)) = self.open.last_mut() {
            *tallest = height.max(*tallest);
        }
    }
}

fn set<T: Copy>(by_id: &mut Vec<T>, id: usize, value: T, blank: T) {
    by_id.resize(id, blank);
    by_id.push(value);
}

fn copy<T: Copy>(by_id: &mut Vec<T>, from: Range<usize>, to: usize, blank: T) {
    if from.start < by_id.len() {
        by_id.resize(to, blank);
        by_id.extend_from_within(from);
    }
}
