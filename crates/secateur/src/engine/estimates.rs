//! What a thread learns of the evaluation: its latest answers, and its errors. Where searches keep
//! finding more than it promised in some [family](Game::families) of positions, it is raised for the
//! whole family.

use super::frame::{Frame, is_decided, shifted};
use super::node::Best;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::experience::zeros;
use crate::game::MOST_FAMILIES;
use crate::{Game, Value};

const RECENT: usize = 1 << 15;
const FAMILIES: usize = 1 << 16;
/// Errors are kept in these fractions of the evaluation's unit.
const GRAIN: i64 = 16;
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// It lasts for the whole game.
pub(super) struct Estimates {
    /// Half of a position's tag, then its evaluation.
    recent: Box<[u64; RECENT]>,
    /// How far the evaluation has fallen short in each family.
    errors: Box<[i32; FAMILIES]>,
}

impl Estimates {
    pub(super) fn new() -> Self {
        Self { recent: zeros(), errors: zeros() }
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// The evaluation, corrected by experience.
    #[inline(always)]
    pub(super) fn estimate(&mut self, game: &G, tag: Option<u64>, ply: usize) -> i32 {
        let evaluation = match tag {
            Some(tag) => self.evaluate_once(game, tag),
            None => self.evaluate(game),
        };
        self.corrected(game, evaluation, ply)
    }

    /// Where moves are many, the table seldom has the answer. So the evaluation is worked out
    /// beforehand, in the time that the table's entry takes to come from memory.
    #[inline(always)]
    pub(super) fn evaluate_ahead(&mut self, game: &G, tag: Option<u64>) {
        if let Some(tag) = tag.filter(|_| self.pruning.many_moves)
            && !self.techniques.are_exact()
            && !game.threatened()
        {
            self.evaluate_once(game, tag);
        }
    }

    /// The same as [`Self::estimate`] for a leaf. Most are evaluated here, so here alone the
    /// evaluation is inlined, and can share its work with the probe.
    #[inline(always)]
    pub(super) fn estimate_leaf(&mut self, game: &G, tag: Option<u64>, ply: usize) -> i32 {
        let evaluation = match tag {
            Some(tag) => self.evaluate_once(game, tag),
            None => match &mut self.judge {
                Some(judge) => judge(game),
                None => Value::estimated(game.evaluate()).0,
            },
        };
        self.corrected(game, evaluation, ply)
    }

    #[inline(always)]
    fn corrected(&mut self, game: &G, evaluation: i32, ply: usize) -> i32 {
        if self.pruning.correction == 0 {
            return evaluation;
        }
        let mut error = 0;
        self.for_each_error(
            game,
            ply,
            #[inline(always)]
            |slot| error += i64::from(*slot),
        );
        shifted(evaluation, error / GRAIN)
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, game: &G) -> i32 {
        match &mut self.judge {
            Some(judge) => judge(game),
            None => Value::estimated(self.cpu.evaluate(game)).0,
        }
    }

    /// Each depth meets again the positions of the last, so many evaluations can be looked up.
    #[inline(always)]
    fn evaluate_once(&mut self, game: &G, tag: u64) -> i32 {
        /// An evaluation may fade as a draw by rule comes nearer, but little within so many plies.
        const SPELL: u32 = 8;
        let spell = game.plies_left().map_or(0, |plies| plies.div_ceil(SPELL));
        let tag = tag ^ (game.properties().variant ^ u64::from(spell)).wrapping_mul(MIXER);
        let at = tag as usize % RECENT;
        // Never zero, so that an empty slot matches no position.
        let mark = tag >> 32 | 1;
        if self.estimates.recent[at] >> 32 != mark || self.techniques.are_exact() {
            let evaluation = self.evaluate(game);
            self.estimates.recent[at] = mark << 32 | u64::from(evaluation as u32);
        }
        self.estimates.recent[at] as i32
    }

    /// Takes in how a node's value differs from its estimate. An exchange is not the evaluation's
    /// fault, and a bound on the wrong side says nothing. An error moves less the nearer it is to
    /// its limit.
    #[inline(always)]
    pub(super) fn learn_error(&mut self, game: &G, best: &Best, at: Frame) {
        let (value, limit) = (best.verdict.value, i64::from(self.pruning.correction) * GRAIN);
        let Some(estimate) = self.plies[at.ply].evaluation else { return };
        let tells = if value > estimate { value > at.alpha } else { value < at.beta };
        if limit == 0 || !tells || best.is_noisy || is_decided(value) {
            return;
        }
        let limit = limit.min((i32::MAX / 2).into());
        let error = i64::from(value) - i64::from(estimate);
        let step = (error * i64::from(at.depth) * 3 / 8).clamp(-limit / 4, limit / 4);
        let fading = (step.abs() << 16) / limit;
        self.for_each_error(
            game,
            at.ply,
            #[inline(always)]
            |slot| *slot += (step - ((i64::from(*slot) * fading) >> 16)) as i32,
        );
    }

    /// The positions after the same last two moves are one more family.
    #[inline(always)]
    fn for_each_error(&mut self, game: &G, ply: usize, mut visit: impl FnMut(&mut i32)) {
        let mut salt = game.to_move().index() as u64;
        let mut slot = |family: u64| {
            salt = salt.wrapping_add(MIXER);
            let mixed = (family ^ family >> 32).wrapping_add(salt).wrapping_mul(MIXER);
            (mixed >> (u64::BITS - FAMILIES.ilog2())) as usize
        };
        visit(&mut self.estimates.errors[slot(self.experience.last_moves(ply))]);
        for family in game.families().into_iter().take(MOST_FAMILIES) {
            visit(&mut self.estimates.errors[slot(family)]);
        }
    }
}
