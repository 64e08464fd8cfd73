//! Draws that depend on how a position was reached.
//!
//! A position that repeats on the search's path is a draw, since whoever could do better would
//! have done so the first time. But that is true of this path only. So an answer that rests on
//! such a draw is kept out of the table until the search is back at the position that repeated,
//! which closes the cycle.

use foldhash::HashMap;

use super::premises::{Premises, may_depend_on_path};
use super::question::Halt;
use crate::game::Bounds;
use crate::repetition::{Identity, Likeness};
use crate::{Game, Key, Player, Probe, Score};

/// Whether a score that was found on another path holds on this one, where a rule may declare a
/// draw after `plies_left`.
#[inline(always)]
pub(super) fn arrives_in_time(score: Score, plies_left: Option<u32>) -> bool {
    plies_left
        .is_none_or(|left| score == Score::DRAW || score.plies().is_some_and(|plies| plies <= left))
}

/// Watches one thread's path: in a cyclic game for draws, and in another for any sign of a cycle.
pub(super) struct Lookout<'a> {
    pub(super) premises: &'a Premises,
    /// The outline of the position that the caller asked about.
    root: Option<Identity>,
    path: Vec<Step>,
    /// Where each position is on the path.
    depths: HashMap<Identity, usize>,
}

struct Step {
    position: Option<Identity>,
    /// How much of the path the draws below this step do not depend on.
    free_depth: usize,
}

impl<'a> Lookout<'a> {
    pub(super) fn new(premises: &'a Premises, root: Option<Identity>) -> Self {
        Self { premises, root, path: Vec::new(), depths: HashMap::default() }
    }

    #[inline(never)]
    pub(super) fn enter<G: Game>(&mut self, game: &G) {
        let position = Identity::by(self.premises.likeness(), game)
            .filter(|position| !self.depths.contains_key(position));
        self.depths.extend(position.map(|position| (position, self.path.len() + 1)));
        self.path.push(Step { position, free_depth: usize::MAX });
    }

    /// Returns whether the draws found below the position left hold on any path to it.
    #[inline(never)]
    pub(super) fn leave(&mut self) -> bool {
        let Some(step) = self.path.pop() else { return true };
        if let Some(position) = step.position {
            self.depths.remove(&position);
        }
        self.depend_on(step.free_depth);
        step.free_depth > self.path.len()
    }

    /// What the game knows about a position, as far as that holds on this path.
    #[inline(always)]
    pub(super) fn review<G: Game>(
        &mut self,
        game: &G,
        probe: Probe<G::Move>,
        target: Score,
    ) -> Result<Probe<G::Move>, Halt> {
        let probe = self.premises.temper(probe);
        if self.premises.cyclic {
            return Ok(self.overrule(game, probe, target));
        }
        if probe.over.is_some() {
            let is_by_rule = game.drawn_by_rule() && game.key().is_some();
            return if is_by_rule { Err(Halt::Cyclic) } else { Ok(probe) };
        }
        // Any other position needs its key for the table, and is looked at then.
        let is_passed_over = probe.forced.is_some() || Bounds::of(&probe).answer(target).is_some();
        if is_passed_over {
            self.pass_over(game)?;
        }
        Ok(probe)
    }

    /// Watches for a cycle at a position that needs no key otherwise.
    #[inline(always)]
    pub(super) fn pass_over<G: Game>(&self, game: &G) -> Result<(), Halt> {
        let key = may_depend_on_path(game).then(|| game.key()).flatten();
        key.map_or(Ok(()), |key| self.expect_new(key))
    }

    /// Halts if a game that was taken to have no cycles comes back to the root or to its past.
    #[inline(always)]
    pub(super) fn expect_new(&self, key: Key) -> Result<(), Halt> {
        let outline = Identity::new(Likeness::Outline, key, Player::FIRST);
        let is_old = || self.root == Some(outline) || self.premises.closed.contains(&outline);
        if !self.premises.cyclic && is_old() { Err(Halt::Cyclic) } else { Ok(()) }
    }

    /// Replaces what the game knows about a position with a draw, if it repeats.
    #[inline(never)]
    fn overrule<G: Game>(
        &mut self,
        game: &G,
        probe: Probe<G::Move>,
        target: Score,
    ) -> Probe<G::Move> {
        if probe.over.is_some() {
            if game.drawn_by_rule() {
                self.depend_on_count();
            }
            return probe;
        }
        let Some(position) = Identity::by(self.premises.likeness(), game) else { return probe };
        if self.premises.closed.contains(&position) {
            return probe.exactly(Score::DRAW);
        }
        // A target that counts plies ends every line by itself, and the fastest win never repeats.
        match self.depths.get(&position) {
            Some(&depth) if target.plies().is_none() => {
                self.depend_on(depth);
                probe.exactly(Score::DRAW)
            }
            _ => probe,
        }
    }

    /// An answer rests on a rule that counts moves, which the key does not.
    pub(super) fn depend_on_count(&mut self) {
        self.depend_on(0);
    }

    fn depend_on(&mut self, depth: usize) {
        if let Some(step) = self.path.last_mut() {
            step.free_depth = step.free_depth.min(depth);
        }
    }
}
