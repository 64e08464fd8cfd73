//! Any node of what was searched, also one that lies under a pruned branch.

use std::hash::{Hash, Hasher};
use std::{fmt, iter, ptr};

use super::{Explanation, Origin};
use crate::number::{Worth, tuple};
use crate::record::NodeId;
use crate::role::Turn;
use crate::{Bound, NodeValue, Number, Role, Side, Tree};

/// A node in an [`Explanation`]. A written tree has them all. A game has those that the search
/// visited, and their children.
///
/// ```
/// use secateur_tree::{Rules, Side, Subject, Tree};
///
/// let explanation = Tree::read("[[3,5],[2,9]]")?.explain(&Rules::new())?;
/// let second = explanation.root().children().nth(1).unwrap();
/// assert_eq!((second.name(), second.side()), ("C".into(), Side::Min));
/// assert_eq!(second.value().unwrap().to_string(), "at most 2");
///
/// let pruned = second.children().find(|child| child.value().is_none()).unwrap();
/// assert_eq!((pruned.path(), pruned.leaf_number()), (vec![1, 1], Some(3)));
/// # Ok::<(), secateur_tree::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    explanation: &'a Explanation,
    /// `None` under a pruned branch.
    id: Option<NodeId>,
    /// The id in a written tree, or the number of a game's move.
    origin: usize,
    turn: Turn,
}

impl<'a> Node<'a> {
    pub(crate) fn of(explanation: &'a Explanation, id: NodeId) -> Self {
        let record = &explanation.record;
        Self { explanation, id: Some(id), origin: record.origin(id), turn: record.mover(id) }
    }

    /// Its label or letters, or in a game the moves that lead to it, as in `[4 3]`.
    pub fn name(self) -> String {
        match self.explanation.named_tree() {
            Some(tree) => tree.name(self.origin),
            None if self.parent().is_none() => "root".to_owned(),
            None => {
                let moves: Vec<&str> = self.line().filter_map(Self::last_move).collect();
                format!("[{}]", moves.join(" "))
            }
        }
    }

    /// In a game, the move that leads here.
    pub fn last_move(self) -> Option<&'a str> {
        let Origin::Game { moves, .. } = &self.explanation.origin else { return None };
        self.parent().map(|_| moves[self.origin].as_str())
    }

    /// The indices, from 0, of the children that lead here from the root.
    pub fn path(self) -> Vec<usize> {
        match (self.id, self.explanation.tree()) {
            (None, Some(tree)) => tree.path(self.origin),
            _ => self.line().map(Self::index).collect(),
        }
    }

    /// Who moves here, or would if this were no leaf.
    pub fn role(self) -> Role {
        self.turn.role(self.explanation.tree().and_then(Tree::players).is_some())
    }

    /// Which side moves here, or would if this were no leaf or chance node. Of several players,
    /// the first counts as MAX, and in the paranoid search the first to move.
    pub fn side(self) -> Side {
        if self.is_max() { Side::Max } else { Side::Min }
    }

    /// Its probability, if its parent is a chance node.
    pub fn probability(self) -> Option<Number> {
        self.explanation.tree()?.probability(self.origin)
    }

    /// What the search proved about it, or `None` if it was pruned. In max^n and in negamax that
    /// is for the player who moves here.
    pub fn value(self) -> Option<NodeValue> {
        let value = self.explanation.record.value(self.id?)?;
        Some(if self.is_negated() { value.negated() } else { value })
    }

    /// The payoffs that it returns in max^n.
    pub fn payoffs(self) -> Option<&'a [Number]> {
        self.explanation.record.payoffs(self.id?).filter(|_| self.explanation.rules.is_maxn())
    }

    /// Its children, from left to right.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let Self { explanation, origin, turn, .. } = self;
        let grown = self.id.filter(|&id| explanation.record.is_grown(id));
        let recorded = grown.into_iter().flat_map(|id| explanation.record.children(id));
        let tree = explanation.tree().filter(|_| grown.is_none());
        let unseen = tree.into_iter().flat_map(move |tree| {
            let child =
                move |origin| Self { explanation, id: None, origin, turn: tree.turn(origin, turn) };
            tree.children(origin).map(child)
        });
        recorded.map(|id| Self::of(explanation, id)).chain(unseen)
    }

    /// Its number among the leaves of a written tree, counting from 0 at the left.
    pub fn leaf_number(self) -> Option<usize> {
        let tree = self.explanation.tree()?;
        tree.leaf(self.origin).map(|_| tree.leaves_before(self.origin))
    }

    pub(crate) fn is_max(self) -> bool {
        self.turn.player == self.explanation.record.hero
    }

    /// From 0.
    pub(crate) fn player(self) -> usize {
        self.turn.player.into()
    }

    /// Whether its numbers are shown for MIN.
    pub(crate) fn is_negated(self) -> bool {
        self.explanation.rules.negamax && !self.is_max()
    }

    /// `= 3`, `≤ 2` or `(1, 2, 6)`.
    pub(crate) fn proved(self) -> Option<String> {
        let value = self.value()?;
        Some(
            self.payoffs()
                .map_or_else(|| value.in_symbols(), |all| self.in_tuple(all, value.bound)),
        )
    }

    /// `(1, 2, 6)`, or `(≤3, ≥7, ≤3)` where the mover's payoff is only a bound.
    pub(crate) fn in_tuple(self, payoffs: &[Number], bound: Bound) -> String {
        let own = payoffs[self.player()];
        tuple(payoffs.iter().enumerate().map(|(player, payoff)| match bound {
            Bound::Exact => payoff.to_string(),
            _ if player == self.player() => format!("≥{own}"),
            _ => format!("≤{}", self.explanation.left_for_another(own)),
        }))
    }

    /// It is not known under a pruned branch.
    pub(crate) fn parent(self) -> Option<Self> {
        Some(Self::of(self.explanation, self.explanation.record.parent(self.id?)?))
    }

    /// Its place among its siblings, from the left.
    pub(crate) fn index(self) -> usize {
        self.id.map_or(0, |id| self.explanation.record.index(id))
    }

    /// The children of a visited node, in the order of the search and from the `first` on.
    pub(crate) fn children_in_turn(
        self,
        first: usize,
    ) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator {
        let (explanation, id) = (self.explanation, self.id.unwrap_or(NodeId::ROOT));
        let count = self.id.map_or(0, |id| explanation.record.children(id).len());
        (first..count)
            .map(move |turn| Self::of(explanation, explanation.record.in_turn(id, turn).1))
    }

    pub(crate) fn best(self) -> Option<Self> {
        Some(Self::of(self.explanation, self.explanation.record.best(self.id?)?))
    }

    pub(crate) fn is_visited(self) -> bool {
        self.id.is_some_and(|id| self.explanation.record.is_visited(id))
    }

    /// What it is worth, if this is known to be a leaf.
    pub(crate) fn leaf(self) -> Option<Worth> {
        match self.explanation.tree() {
            Some(tree) => tree.leaf(self.origin).and_then(|_| tree.worth(self.origin)),
            None if self.explanation.record.is_grown(self.id?) => None,
            None => Some(Worth::Number(self.explanation.record.value(self.id?)?.number)),
        }
    }

    /// What a written tree guesses an inner node to be worth.
    pub(crate) fn estimate(self) -> Option<Worth> {
        self.explanation.tree()?.worth(self.origin).filter(|_| self.leaf().is_none())
    }

    /// The move to it as a reader knows that: by the game's notation, or by where it leads.
    pub(crate) fn move_name(self) -> String {
        self.last_move().map_or_else(|| self.name(), str::to_owned)
    }

    /// The name, with a leaf's value: `C`, or `G = 9`.
    pub(crate) fn title(self) -> String {
        self.leaf().map_or_else(|| self.name(), |value| format!("{} = {value}", self.name()))
    }

    /// How many leaves the search read at or under this node.
    pub(crate) fn leaves_read(self) -> usize {
        let (mut pending, mut read) = (vec![self], 0);
        while let Some(node) = pending.pop() {
            read += usize::from(node.leaf().is_some());
            pending.extend(node.children().filter(|child| child.is_visited()));
        }
        read
    }

    /// How many leaves are at or under this node, if that is known.
    pub(crate) fn leaves(self) -> Option<usize> {
        let tree = self.explanation.tree()?;
        Some(tree.leaves_before(tree.end(self.origin)) - tree.leaves_before(self.origin))
    }

    /// The nodes below the root, down to this one.
    fn line(self) -> impl Iterator<Item = Self> {
        let upwards: Vec<Self> = iter::successors(Some(self), |node| node.parent()).collect();
        upwards.into_iter().rev().skip(1)
    }
}

/// Nodes of different explanations are never equal.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.explanation, other.explanation)
            && (self.id, self.origin) == (other.id, other.origin)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id, self.origin).hash(state);
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(&self.name()).finish()
    }
}
