//! Ranks the root's moves by random games: Monte Carlo tree search.
//!
//! It knows a game only as [`Rules`], so that it is compiled once, and not for every game.

mod policy;
mod table;
mod tally;
mod tree;

use fastrand::Rng;

use super::path::Path;
use crate::Outcome;
use policy::Policy;
use table::Rules;
pub(super) use table::Table;
use tree::{ROOT, Tree};

/// A random game that lasts longer than this counts as a draw.
const LONGEST_GAME: usize = 500;

pub(super) struct Playouts {
    tree: Tree,
    policy: Policy,
    random: Rng,
    path: Path,
    /// The nodes of the game at hand, from the root.
    descent: Vec<usize>,
}

impl Playouts {
    /// `rules` stand at the root, with the moves to choose among listed.
    pub(super) fn new(rules: &mut dyn Rules, path: Path, seed: u64) -> Self {
        let (mut tree, policy) = (Tree::new(rules.tag()), Policy::new());
        tree.expand(ROOT, rules, &policy);
        Self { tree, policy, random: Rng::with_seed(seed), path, descent: Vec::new() }
    }

    /// One game: down the tree by what has done well, on at random, and its result back up. `None`
    /// once more games would tell nothing, or a position may not be entered.
    pub(super) fn play_one(
        &mut self,
        rules: &mut dyn Rules,
        may_enter: &mut dyn FnMut() -> bool,
    ) -> Option<()> {
        if self.tree.outcome(ROOT).is_some() {
            return None;
        }
        rules.restart();
        self.descent.clear();
        self.policy.begin_game();
        let mut node = ROOT;
        let outcome = loop {
            self.descent.push(node);
            if let Some(outcome) = self.tree.outcome(node) {
                break outcome;
            }
            if self.tree.is_ripe(node) {
                rules.list();
                self.tree.expand(node, rules, &self.policy);
            }
            let Some((child, name)) = self.tree.choose(node, &mut self.random) else {
                break self.play_out(rules, may_enter)?;
            };
            may_enter().then(|| rules.follow(child))??;
            self.policy.note(name);
            node = child;
            if self.tree.is_new(node) {
                let tag = rules.tag();
                let outcome = rules.outcome().or_else(|| self.repetition(tag?));
                self.tree.meet(node, tag, outcome);
            }
        };
        self.policy.learn(outcome);
        self.tree.learn(&self.descent, outcome, &self.policy);
        Some(())
    }

    /// A draw, if the position with this `tag` has come too often before.
    fn repetition(&mut self, tag: u64) -> Option<Outcome> {
        for &node in &self.descent {
            self.path.push(self.tree.tag(node));
        }
        let repetition = self.path.repetition(tag);
        for _ in &self.descent {
            self.path.pop();
        }
        repetition.map(|_| Outcome::DRAW)
    }

    /// Plays on from a leaf of the tree. Repetitions go unnoticed here, which spares the keys.
    fn play_out(
        &mut self,
        rules: &mut dyn Rules,
        may_enter: &mut dyn FnMut() -> bool,
    ) -> Option<Outcome> {
        for _ in 0..LONGEST_GAME {
            let count = rules.list();
            // Alpha-beta reports a position without moves, if it comes to matter.
            if count == 0 {
                break;
            }
            let (place, name) = self.policy.choose(rules, count, &mut self.random);
            may_enter().then(|| rules.play(place))??;
            self.policy.note(name);
            if let Some(outcome) = rules.outcome() {
                return Some(outcome);
            }
        }
        Some(Outcome::DRAW)
    }
}
