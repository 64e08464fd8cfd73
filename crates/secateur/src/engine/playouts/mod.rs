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
use crate::game::company::Company;
use policy::Policy;
use table::Rules;
pub(super) use table::Table;
use tally::{EVEN, Points, points};
use tree::{ROOT, Tree};

/// A random game that lasts longer than this counts as a draw.
const LONGEST_GAME: usize = 500;
/// The same where it is no duel, since chance's moves count too.
const LONGEST_WITH_CHANCE: usize = 4_000;
/// So many games show the size of payoffs whose range is wide or not declared.
const TRIALS: usize = 8;

pub(super) struct Playouts {
    tree: Tree,
    policy: Policy,
    random: Rng,
    path: Path,
    /// Unless it is a duel, the payoffs that count as no point and as one.
    stakes: Option<[f64; 2]>,
    /// The nodes of the game at hand, from the root.
    descent: Vec<usize>,
}

impl Playouts {
    /// `rules` stand at the root, with the moves to choose among listed.
    pub(super) fn new(rules: &mut dyn Rules, path: Path, seed: u64, is_duel: bool) -> Self {
        let (mut tree, policy) = (Tree::new(rules.tag(), is_duel), Policy::new());
        tree.expand(ROOT, rules, &policy);
        let stakes = (!is_duel).then_some([-1.0, 1.0]);
        Self { tree, policy, random: Rng::with_seed(seed), path, stakes, descent: Vec::new() }
    }

    /// Finds what is at stake in a game that is no duel: the range of a few games' payoffs.
    pub(super) fn weigh_stakes(
        &mut self,
        rules: &mut dyn Rules,
        company: &Company,
        may_enter: &mut dyn FnMut() -> bool,
    ) -> Option<()> {
        let [mut least, mut most] = company.range;
        if most - least > 2.0 {
            [least, most] = [f64::INFINITY, f64::NEG_INFINITY];
            for _ in 0..TRIALS {
                rules.restart();
                self.policy.begin_game();
                if self.play_out(rules, may_enter)?.is_some() {
                    for &payoff in &rules.payoffs()?[..company.seats] {
                        [least, most] = [least.min(payoff), most.max(payoff)];
                    }
                }
            }
        }
        if least <= most {
            self.stakes =
                Some(if least < most { [least, most] } else { [least - 1.0, most + 1.0] });
        }
        Some(())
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
                break Some(outcome);
            }
            if self.tree.is_ripe(node) {
                rules.list();
                self.tree.expand(node, rules, &self.policy);
            }
            node = if let Some(mut outcomes) = self.tree.outcomes(node) {
                rules.list();
                outcomes.nth(rules.roll(self.random.f64())?)?
            } else if let Some((child, name)) = self.tree.choose(node, &mut self.random) {
                self.policy.note(name);
                child
            } else {
                break self.play_out(rules, may_enter)?;
            };
            may_enter().then(|| rules.follow(node))??;
            if self.stakes.is_some() {
                if let Some(outcome) = rules.outcome() {
                    self.descent.push(node);
                    break Some(outcome);
                }
            } else if self.tree.is_new(node) {
                let tag = rules.tag();
                let outcome = rules.outcome().or_else(|| self.repetition(tag?));
                self.tree.meet(node, tag, outcome);
            }
        };
        let points: Points = match (outcome, self.stakes) {
            (None, _) => EVEN,
            (Some(outcome), None) => {
                let mut both = EVEN;
                [both[0], both[1]] = [points(outcome, 0), points(outcome, 1)];
                both
            }
            (_, Some([least, most])) => {
                rules.payoffs()?.map(|payoff| ((payoff - least) / (most - least)) as f32)
            }
        };
        self.policy.learn(&points);
        self.tree.learn(&self.descent, &points, &self.policy);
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

    /// Plays on from a leaf of the tree, to an outcome unless the game is broken off. Repetitions go
    /// unnoticed here, which spares the keys.
    #[expect(clippy::option_option, reason = "the outer one ends the search")]
    fn play_out(
        &mut self,
        rules: &mut dyn Rules,
        may_enter: &mut dyn FnMut() -> bool,
    ) -> Option<Option<Outcome>> {
        for _ in 0..if self.stakes.is_some() { LONGEST_WITH_CHANCE } else { LONGEST_GAME } {
            let count = rules.list();
            // Alpha-beta reports a position without moves, if it comes to matter.
            if count == 0 {
                break;
            }
            let place = if let Some(seat) = rules.to_move() {
                let (place, name) = self.policy.choose(rules, (seat, count), &mut self.random);
                self.policy.note(name);
                place
            } else {
                rules.roll(self.random.f64())?
            };
            may_enter().then(|| rules.play(place))??;
            if let Some(outcome) = rules.outcome() {
                return Some(Some(outcome));
            }
        }
        Some(None)
    }
}
