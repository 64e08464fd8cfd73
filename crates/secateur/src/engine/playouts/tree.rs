//! The tree of the moves that have been tried most, and what has become of them.
//!
//! A move that has had few games is judged by those in which it was played later (RAVE). Ends of
//! a duel are passed up by minimax.

use std::iter::successors;
use std::ops::Range;

use fastrand::Rng;

use super::policy::{Name, Policy};
use super::table::Rules;
use super::tally::{Points, Tally, points};
use crate::Outcome;

pub(super) const ROOT: usize = 0;
/// Past this the tree only learns, which keeps it to some tens of MiB.
const MOST_NODES: usize = 1 << 19;
/// How much a move gains by having had few games.
const CURIOSITY: f32 = 0.06;
/// The same in other games. With luck or a third player, later games say too little to go by.
const CURIOSITY_ALONE: f32 = 0.5;
/// A move's own games count as much as the later ones once they are about one over this.
const RAVE_BIAS: f32 = 0.005;
/// A line is shown for as long as its moves have had this many games.
const TELLING_GAMES: u32 = 8;
const LONGEST_LINE: usize = 32;

#[derive(Default)]
struct Node {
    /// Of the move that leads here.
    name: Name,
    /// The seat to move once it has children, unless that is chance.
    turn: Option<u8>,
    children: Range<u32>,
    tag: Option<u64>,
    /// How a duel ends from here with best play, once that is known.
    outcome: Option<Outcome>,
    /// Of the games that came through here.
    own: Tally,
    /// Of the games that came through its parent, and in which its move was played at any time.
    later: Tally,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// What its move is known to get.
    fn certain(&self) -> Option<f32> {
        self.outcome.map(|outcome| points(outcome, self.name.seat))
    }

    /// What its move may get, if the doubt is given `curiosity` as its benefit.
    fn promise(&self, curiosity: f32) -> f32 {
        let (own, later) = (self.own.games as f32, self.later.games as f32);
        let weight = later / (later + own + RAVE_BIAS * later * own + 1e-3);
        let mean = self.own.mean() + weight * (self.later.mean() - self.own.mean());
        mean + curiosity / (own + 0.5).sqrt()
    }

    /// Wins come first, losses last, and the others by their games.
    fn rank(&self) -> i64 {
        let class = (2.0 * self.certain().unwrap_or(0.5)) as i64;
        class << 48
            | i64::from(self.own.games) << 16
            | i64::from((self.promise(0.0) * 65_000.0) as u16)
    }
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    is_duel: bool,
}

impl Tree {
    pub(super) fn new(tag: Option<u64>, is_duel: bool) -> Self {
        Self { nodes: vec![Node { tag, ..Node::default() }], is_duel }
    }

    pub(super) fn outcome(&self, node: usize) -> Option<Outcome> {
        self.nodes[node].outcome
    }

    pub(super) fn tag(&self, node: usize) -> Option<u64> {
        self.nodes[node].tag
    }

    pub(super) fn is_new(&self, node: usize) -> bool {
        self.nodes[node].own.games == 0
    }

    /// Whether a leaf should get its children.
    pub(super) fn is_ripe(&self, node: usize) -> bool {
        self.nodes[node].children.is_empty() && !self.is_new(node) && self.nodes.len() < MOST_NODES
    }

    /// Takes in what a node's position is, at the first visit.
    pub(super) fn meet(&mut self, node: usize, tag: Option<u64>, outcome: Option<Outcome>) {
        (self.nodes[node].tag, self.nodes[node].outcome) = (tag, outcome);
    }

    /// Gives a node a child for each listed move.
    pub(super) fn expand(&mut self, node: usize, rules: &mut dyn Rules, policy: &Policy) {
        let (first, turn) = (self.nodes.len() as u32, rules.to_move());
        rules.keep(&mut |index| {
            self.nodes
                .push(Node { name: policy.name(turn.unwrap_or(0), index), ..Node::default() });
        });
        (self.nodes[node].turn, self.nodes[node].children) = (turn, first..self.nodes.len() as u32);
    }

    /// The children of a node at which chance is to move.
    pub(super) fn outcomes(&self, node: usize) -> Option<Range<usize>> {
        let node = &self.nodes[node];
        (node.turn.is_none() && !node.children.is_empty()).then(|| node.children())
    }

    /// The child that promises most, or has been tried least.
    pub(super) fn choose(&self, node: usize, random: &mut Rng) -> Option<(usize, Name)> {
        let parent = &self.nodes[node];
        // An integer's logarithm is the same on every machine.
        let curiosity = if self.is_duel { CURIOSITY } else { CURIOSITY_ALONE };
        let curiosity = curiosity * ((parent.own.games + 2).ilog2() as f32).sqrt();
        let mut best = (f32::MIN, None);
        for at in parent.children() {
            let child = &self.nodes[at];
            let promise = match child.certain() {
                Some(points) => 0.5 + (points - 0.5) * 100.0,
                None => child.promise(curiosity) + random.f32() * 1e-3,
            };
            if promise > best.0 {
                best = (promise, Some((at, child.name)));
            }
        }
        best.1
    }

    /// Takes in the points of a game that came through the nodes of `descent`.
    pub(super) fn learn(&mut self, descent: &[usize], points: &Points, policy: &Policy) {
        self.nodes[ROOT].own.add(points[0]);
        for (ply, &node) in descent.iter().enumerate().rev() {
            let (got, children) = (
                points[usize::from(self.nodes[node].turn.unwrap_or(0))],
                self.nodes[node].children(),
            );
            for child in &mut self.nodes[children] {
                if self.is_duel && policy.is_played(child.name) {
                    child.later.add(got);
                }
            }
            if let Some(&next) = descent.get(ply + 1) {
                self.nodes[next].own.add(got);
                if self.nodes[next].outcome.is_some() {
                    self.nodes[node].outcome = self.best_outcome(node);
                }
            }
        }
    }

    /// Known once a child wins, or all are known.
    fn best_outcome(&self, node: usize) -> Option<Outcome> {
        let (turn, children) = (self.nodes[node].turn?, &self.nodes[self.nodes[node].children()]);
        let known = children.iter().filter_map(|child| child.outcome);
        let best =
            known.max_by(|one, other| points(*one, turn).total_cmp(&points(*other, turn)))?;
        let is_sure = || children.iter().all(|child| child.outcome.is_some());
        (points(best, turn) > 0.5 || is_sure()).then_some(best)
    }

    /// The root's moves from best to worst, each as its points and the nodes of its line. Few games
    /// flatter a move, so none gets more than a better one. Chance has no moves to rank.
    pub(super) fn ranking(&self) -> Vec<(f32, Vec<usize>)> {
        let nodes = &self.nodes;
        if self.is_new(ROOT) {
            return Vec::new();
        } else if nodes[ROOT].turn.is_none() {
            return vec![(nodes[ROOT].own.mean(), Vec::new())];
        }
        let mut firsts: Vec<_> = nodes[ROOT].children().collect();
        firsts.sort_by_key(|first| -nodes[*first].rank());
        let next = |node: &usize| {
            let best = nodes[*node].children().max_by_key(|child| nodes[*child].rank());
            best.filter(|best| {
                nodes[*best].own.games >= TELLING_GAMES && nodes[*node].turn.is_some()
            })
        };
        let mut points = f32::MAX;
        let standing = |first: usize| {
            points = points.min(nodes[first].certain().unwrap_or(nodes[first].own.mean()));
            (points, successors(Some(first), next).take(LONGEST_LINE).collect())
        };
        firsts.into_iter().map(standing).collect()
    }
}
