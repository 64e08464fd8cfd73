//! The tree of the moves that have been tried most, and what has become of them.
//!
//! A move that has had few games is judged by those in which it was played later (RAVE). Ends of
//! the game are passed up by minimax.

use std::iter::successors;
use std::ops::Range;

use fastrand::Rng;

use super::policy::{Name, Policy};
use super::table::Rules;
use super::tally::{Tally, points};
use crate::{Outcome, Player};

pub(super) const ROOT: usize = 0;
/// Past this the tree only learns, which keeps it to some tens of MiB.
const MOST_NODES: usize = 1 << 19;
/// How much a move gains by having had few games.
const CURIOSITY: f32 = 0.06;
/// A move's own games count as much as the later ones once they are about one over this.
const RAVE_BIAS: f32 = 0.005;
/// A line is shown for as long as its moves have had this many games.
const TELLING_GAMES: u32 = 8;
const LONGEST_LINE: usize = 32;

#[derive(Default)]
struct Node {
    /// Of the move that leads here.
    name: Name,
    /// Who is to move, once it has children.
    turn: Player,
    children: Range<u32>,
    tag: Option<u64>,
    /// How the game ends from here with best play, once that is known.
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
        self.outcome.map(|outcome| points(outcome, self.name.player))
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
        class << 48 | i64::from(self.own.games) << 16 | (self.promise(0.0) * 65_000.0) as i64
    }
}

pub(super) struct Tree(Vec<Node>);

impl Tree {
    pub(super) fn new(tag: Option<u64>) -> Self {
        Self(vec![Node { tag, ..Node::default() }])
    }

    pub(super) fn outcome(&self, node: usize) -> Option<Outcome> {
        self.0[node].outcome
    }

    pub(super) fn tag(&self, node: usize) -> Option<u64> {
        self.0[node].tag
    }

    pub(super) fn is_new(&self, node: usize) -> bool {
        self.0[node].own.games == 0
    }

    /// Whether a leaf should get its children.
    pub(super) fn is_ripe(&self, node: usize) -> bool {
        self.0[node].children.is_empty() && !self.is_new(node) && self.0.len() < MOST_NODES
    }

    /// Takes in what a node's position is, at the first visit.
    pub(super) fn meet(&mut self, node: usize, tag: Option<u64>, outcome: Option<Outcome>) {
        (self.0[node].tag, self.0[node].outcome) = (tag, outcome);
    }

    /// Gives a node a child for each listed move.
    pub(super) fn expand(&mut self, node: usize, rules: &mut dyn Rules, policy: &Policy) {
        let (first, turn) = (self.0.len() as u32, rules.to_move());
        rules.keep(&mut |index| {
            self.0.push(Node { name: policy.name(turn, index), ..Node::default() });
        });
        (self.0[node].turn, self.0[node].children) = (turn, first..self.0.len() as u32);
    }

    /// The child that promises most, or has been tried least.
    pub(super) fn choose(&self, node: usize, random: &mut Rng) -> Option<(usize, Name)> {
        let parent = &self.0[node];
        // An integer's logarithm is the same on every machine.
        let curiosity = CURIOSITY * ((parent.own.games + 2).ilog2() as f32).sqrt();
        let mut best = (f32::MIN, None);
        for at in parent.children() {
            let child = &self.0[at];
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

    /// Takes in the outcome of a game that came through the nodes of `descent`.
    pub(super) fn learn(&mut self, descent: &[usize], outcome: Outcome, policy: &Policy) {
        self.0[ROOT].own.add(0.0);
        for (ply, &node) in descent.iter().enumerate().rev() {
            let (got, children) = (points(outcome, self.0[node].turn), self.0[node].children());
            for child in &mut self.0[children] {
                if policy.is_played(child.name) {
                    child.later.add(got);
                }
            }
            if let Some(&next) = descent.get(ply + 1) {
                self.0[next].own.add(got);
                if self.0[next].outcome.is_some() {
                    self.0[node].outcome = self.best_outcome(node);
                }
            }
        }
    }

    /// Known once a child wins, or all are known.
    fn best_outcome(&self, node: usize) -> Option<Outcome> {
        let (turn, children) = (self.0[node].turn, &self.0[self.0[node].children()]);
        let known = children.iter().filter_map(|child| child.outcome);
        let best =
            known.max_by(|one, other| points(*one, turn).total_cmp(&points(*other, turn)))?;
        let is_sure = || children.iter().all(|child| child.outcome.is_some());
        (best.winner() == Some(turn) || is_sure()).then_some(best)
    }

    /// The root's moves from best to worst, each as its wins less its losses in a hundred games,
    /// and the nodes of its line. Few games flatter a move, so none gets more than a better one.
    pub(super) fn ranking(&self) -> Vec<(i32, Vec<usize>)> {
        let mut firsts: Vec<_> = self.0[ROOT].children().filter(|_| !self.is_new(ROOT)).collect();
        firsts.sort_by_key(|first| -self.0[*first].rank());
        let next = |node: &usize| {
            let best = self.0[*node].children().max_by_key(|child| self.0[*child].rank());
            best.filter(|best| self.0[*best].own.games >= TELLING_GAMES)
        };
        let mut lead = i32::MAX;
        let standing = |first: usize| {
            let points = self.0[first].certain().unwrap_or(self.0[first].own.mean());
            lead = lead.min((200.0 * points - 100.0).round() as i32);
            (lead, successors(Some(first), next).take(LONGEST_LINE).collect())
        };
        firsts.into_iter().map(standing).collect()
    }
}
