//! Making a tree node by node.

use std::ops::Range;
use std::sync::Arc;

use secateur::internal::advise_huge_pages;

use super::{Nodes, Tree, Word};
use crate::number::Worth;
use crate::text::{counted, plain};
use crate::{Error, Number, Role, limits};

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

    /// Says who moves at the next node. Without a role, the players take turns.
    ///
    /// ```
    /// use secateur_tree::{Role, TreeBuilder};
    ///
    /// let mut builder = TreeBuilder::new();
    /// builder.role(Role::Chance).open(None)?;
    /// builder.probability("1/3".parse()?)?.leaf(3.into())?;
    /// builder.probability("2/3".parse()?)?.leaf(6.into())?;
    /// builder.close()?;
    /// assert_eq!(builder.finish()?.to_string(), "chance(1/3: 3, 2/3: 6)");
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    pub fn role(&mut self, role: Role) -> &mut Self {
        set(&mut self.nodes.roles, self.nodes.words.len(), Some(role), None);
        self
    }

    /// Gives the next node its probability, which makes its parent a chance node. The children of
    /// a chance node that have none are equally likely.
    ///
    /// # Errors
    /// Unless it is from 0 to 1, and the node has a parent at which no player moves.
    pub fn probability(&mut self, probability: Number) -> Result<&mut Self, Error> {
        let parent = self.open.last().map(|&(parent, _)| (parent, self.nodes.role(parent)));
        let cause = match parent {
            _ if probability < Number::ZERO || probability > Number::ONE => {
                format!(
                    "{probability} is no probability: write one from 0 to 1, as 0.5, 1/2 or 50%"
                )
            }
            Some((parent, None | Some(Role::Chance))) => {
                self.nodes.set_role(parent, Role::Chance);
                let word = self.nodes.pool.pack(probability.as_meant());
                set(&mut self.nodes.weights, self.nodes.words.len(), word, Word::BLANK);
                return Ok(self);
            }
            Some((_, Some(role))) => format!(
                "this has a probability, but {role} chooses here: write chance(0.5: 3, 0.5: 5)"
            ),
            None => "the root has no probability: write chance(0.5: 3, 0.5: 5)".to_owned(),
        };
        Err(Error::refused(cause))
    }

    /// Adds a leaf with a payoff for each player.
    ///
    /// # Errors
    /// Unless it has as many as the earlier leaves, and from 1 to 100.
    pub fn payoffs(&mut self, payoffs: &[Number]) -> Result<(), Error> {
        self.set_payoffs(payoffs)?;
        self.leaf(payoffs[0])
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
    /// If it has no children, their probabilities do not sum to 1, or none is open.
    #[inline(always)]
    pub fn close(&mut self) -> Result<(), Error> {
        let (id, tallest) = self.open.pop().ok_or_else(|| Error::refused("no node is open"))?;
        let size = self.nodes.words.len() - id;
        if size == 1 {
            return Err(Error::refused("this node is empty: it needs a child, or a value"));
        }
        self.nodes.words[id] = Word::inner(size);
        if self.nodes.role(id) == Some(Role::Chance) {
            self.weigh(id)?;
        }
        self.last_closed = Some(Finished { id, height: tallest + 1 });
        self.grow_parent(tallest + 1);
        Ok(())
    }

    /// The tree.
    ///
    /// # Errors
    /// Unless there is exactly one root, it is closed, every leaf has as many payoffs, and every
    /// role is that of one of the tree's players.
    pub fn finish(mut self) -> Result<Tree, Error> {
        if self.nodes.words.first().is_none_or(|root| root.size() != self.nodes.words.len()) {
            return Err(Error::refused("a tree needs exactly one root, with every node closed"));
        }
        self.nodes.check_players()?;
        self.nodes.drop_role_labels();
        self.nodes.depth = self.last_closed.map_or(0, |root| root.height);
        self.nodes.words.shrink_to_fit();
        Ok(Tree(Arc::new(self.nodes)))
    }

    /// The tree with `shape[k]` children at each node of level `k`, over as many `leaves`.
    pub(crate) fn uniform<T>(
        shape: &[usize],
        leaves: impl IntoIterator<Item = T>,
        add: impl Fn(&mut Self, T) -> Result<(), Error>,
    ) -> Result<Tree, Error> {
        let mut builder = Self::new();
        // How many children each open node still lacks.
        let mut lacking = Vec::new();
        for leaf in leaves {
            for &children in &shape[lacking.len()..] {
                builder.open(None)?;
                lacking.push(children);
            }
            add(&mut builder, leaf)?;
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

    /// Adds a copy of another tree's leaf.
    #[inline]
    pub(crate) fn leaf_of(&mut self, tree: &Tree, id: usize) -> Result<(), Error> {
        let word = tree.0.words[id];
        match word.is_pooled().then(|| tree.leaf(id)).flatten() {
            Some(number) => self.leaf(number),
            None => self.push(word),
        }
    }

    /// Adds a leaf of either kind.
    pub(crate) fn worth(&mut self, worth: &Worth) -> Result<(), Error> {
        match worth {
            Worth::Number(value) => self.leaf(*value),
            Worth::Payoffs(payoffs) => self.payoffs(payoffs),
        }
    }

    /// Starts an inner node with an estimate of either kind.
    pub(crate) fn open_with(&mut self, estimate: Option<&Worth>) -> Result<(), Error> {
        if let Some(Worth::Payoffs(payoffs)) = estimate {
            self.set_payoffs(payoffs)?;
        }
        self.open(estimate.map(|estimate| estimate.numbers()[0]))
    }

    fn set_payoffs(&mut self, payoffs: &[Number]) -> Result<(), Error> {
        let Nodes { words, payoffs: columns, pool, .. } = &mut self.nodes;
        limits::PLAYERS.check(payoffs.len())?;
        limits::PAYOFFS.check(payoffs.len() * words.len())?;
        if columns.is_empty() {
            columns.resize(payoffs.len(), Vec::new());
        }
        if payoffs.len() != columns.len() || payoffs.is_empty() {
            let found = counted(payoffs.len() as u64, "payoff", "payoffs");
            let players = columns.len().max(1);
            return Err(Error::refused(format!("this has {found}, and the others {players}")));
        }
        for (column, &payoff) in columns.iter_mut().zip(payoffs) {
            set(column, words.len(), pool.pack(payoff), Word::BLANK);
        }
        Ok(())
    }

    /// Checks the probabilities under a chance node, or shares them out if there are none.
    #[cold]
    fn weigh(&mut self, id: usize) -> Result<(), Error> {
        let nodes = &mut self.nodes;
        nodes.has_chance = true;
        let children: Vec<usize> = nodes.children(id).collect();
        let given: Vec<Number> = children.iter().filter_map(|&id| nodes.probability(id)).collect();
        if given.is_empty() {
            let each = nodes.pool.pack(Number::ONE.over((children.len() as i64).into()));
            nodes.weights.resize(nodes.words.len(), Word::BLANK);
            for child in children {
                nodes.weights[child] = each;
            }
            return Ok(());
        }
        let sum = given.iter().fold(Number::ZERO, |sum, &each| sum.plus(each));
        let is_near = |within| sum.to_f64().is_some_and(|sum| (sum - 1.0).abs() < within);
        Err(Error::refused(if given.len() < children.len() {
            "only some children of this chance node have a probability: give one to all, or to none"
                .to_owned()
        } else if sum == Number::ONE || (sum.is_rounded() && is_near(1e-9)) {
            return Ok(());
        } else {
            let hint = if is_near(0.03) { ": a fraction such as 1/3 is exact" } else { "" };
            format!("the probabilities of this chance node sum to {sum}, not 1{hint}")
        }))
    }

    /// Whether the next node is the child of a chance node.
    pub(crate) fn is_under_chance(&self) -> bool {
        self.open.last().is_some_and(|&(parent, _)| self.nodes.role(parent) == Some(Role::Chance))
    }

    /// The role that the next node has been given.
    pub(crate) fn next_role(&self) -> Option<Role> {
        self.nodes.role(self.next_id())
    }

    pub(crate) fn next_has_label(&self) -> bool {
        self.nodes.labels.len() > self.next_id()
    }

    /// For a text that turns out to count its players from 0.
    pub(crate) fn count_players_from_one(&mut self) {
        for role in self.nodes.roles.iter_mut().flatten() {
            if let Role::Player(number) = role {
                *number += 1;
            }
        }
    }

    /// The id that the next node gets.
    pub(crate) fn next_id(&self) -> usize {
        self.nodes.words.len()
    }

    /// The subtree that was just added, under this id.
    pub(crate) fn just_added(&self, id: usize) -> Finished {
        self.last_closed.filter(|last| last.id == id).unwrap_or(Finished { id, height: 0 })
    }

    /// Adds a copy of an earlier subtree. A probability belongs to the edge above, and is not copied.
    pub(crate) fn repeat(&mut self, subtree: Finished) -> Result<(), Error> {
        let Nodes { words, labels, estimates, roles, weights, payoffs, .. } = &mut self.nodes;
        let (start, size) = (words.len(), words[subtree.id].size());
        limits::NODES.check(start + size)?;
        limits::DEPTH.check(self.open.len() + subtree.height)?;
        limits::PAYOFFS.check(payoffs.len() * (start + size))?;
        let ids = subtree.id..subtree.id + size;
        copy(labels, ids.clone(), start, None);
        copy(roles, ids.clone(), start, None);
        copy(weights, ids.start + 1..ids.end, start + 1, Word::BLANK);
        for numbers in payoffs.iter_mut().chain([estimates]) {
            copy(numbers, ids.clone(), start, Word::BLANK);
        }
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
