//! Bets on which positions and moves need no search. `trials.rs` has those that take a shallow
//! one, and `depth.rs` those on which moves deserve less depth, or more.
//!
//! A bet may overlook a move but cannot invent a win. Whatever it returns in place of a search is
//! an estimate, and a node skips moves only after one has escaped defeat; so a loss is reported
//! only when every move has been shown to lose.

use super::frame::{Frame, Kind, Verdict, is_loss, shifted};
use super::history::MAX_SCORE;
use super::memory::Entry;
use super::picker::{Candidate, Picker, Stage};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::{Game, Pruning};

/// Margins and move counts prune only this near to the horizon.
const SHALLOW: i32 = 7;
/// Many moves leave room for combinations, so each ply beyond this then counts twice against a lead.
const LEADS_SHALLOW: i32 = 4;
/// A noisy move that seems to lose may be a sacrifice, and is late or futile only this near to it.
const SACRIFICES_SHALLOW: i32 = 2;
/// The same for a quiet move that seems to lose.
const BLUNDERS_SHALLOW: i32 = 3;
/// A move is skipped if its history is worse than this for each ply left.
const POOR_HISTORY: i32 = -MAX_SCORE / 3;
/// A lead of so many margins of reverse futility wins the game, and the question is how.
const ROUT: i32 = 20;

/// What a node looks like before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// No threat must be answered, so that bets are allowed.
    pub(super) calm: bool,
    /// Worked out only if some margin needs it.
    pub(super) evaluation: Option<i32>,
    /// The evaluation has not risen since two plies ago.
    pub(super) stalling: bool,
}

impl Outlook {
    pub(super) const ROOT: Self = Self { calm: true, evaluation: None, stalling: false };
}

/// `margin` for each of `plies`.
#[inline(always)]
pub(super) fn times(margin: u32, plies: i32) -> i64 {
    i64::from(margin) * i64::from(plies)
}

/// What a noisy move of this rank may be worth: a gain often brings a little more with it.
#[inline(always)]
pub(super) fn hoped_gain(rank: i32) -> i64 {
    i64::from(rank) * 5 / 4
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub(super) fn outlook(
        &mut self,
        game: &G,
        tag: Option<u64>,
        forced: bool,
        entry: Entry,
        at: Frame,
    ) -> Outlook {
        let calm = !forced && !at.compares_wins() && !game.threatened() && !self.is_rout(at);
        let Pruning { futility, reverse_futility, correction, .. } = self.pruning;
        let wanted = calm && (futility | reverse_futility | correction) > 0;
        let evaluation = if wanted { Some(self.estimate(game, tag, at.ply)) } else { None };
        self.plies[at.ply].evaluation = evaluation;
        let earlier = at.ply.checked_sub(2).and_then(|ply| self.plies[ply].evaluation);
        let is_enough = |now| self.pruning.many_moves && now >= at.beta;
        Outlook {
            calm,
            evaluation: evaluation.map(|evaluation| entry.correct(evaluation)),
            stalling: evaluation
                .zip(earlier)
                .is_some_and(|(now, earlier)| now <= earlier && !is_enough(now)),
        }
    }

    /// Against a huge lead every bet succeeds, and would hide a quick win behind a slow one. So
    /// none is made in the first half of such a line.
    #[inline(always)]
    fn is_rout(&self, at: Frame) -> bool {
        let Pruning { many_moves, reverse_futility: margin, .. } = self.pruning;
        let is_huge = margin > 0 && i64::from(at.alpha.abs()) > times(margin, ROUT);
        many_moves && is_huge && 2 * at.ply as i32 <= self.root_depth
    }

    /// How deep a node's moves must be searched before a bet on its lead is believed: to a third of
    /// the root's depth. So a deep enough search reveals any zugzwang or threat, and pays little.
    #[inline(always)]
    pub(super) fn assured_depth(&self, at: Frame) -> i32 {
        (self.root_depth / 3 - at.ply as i32).min(at.depth)
    }

    /// Reverse futility pruning: bets that a lead this large survives the few plies left.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, outlook: Outlook, at: Frame) -> Option<Verdict> {
        let Pruning { many_moves, reverse_futility: margin, .. } = self.pruning;
        let is_early = many_moves && self.assured_depth(at) > 1;
        if margin == 0 || at.kind == Kind::Principal || at.depth > SHALLOW || is_early {
            return None;
        }
        let twice = if many_moves { (at.depth - LEADS_SHALLOW).max(0) } else { 0 };
        let plies = (at.depth - i32::from(!outlook.stalling)).max(1) + twice;
        let value = shifted(outlook.evaluation?, -times(margin, plies));
        (value >= at.beta).then_some(Verdict::guess(value))
    }

    /// Drops the move just picked, or all of its stage, if they will hardly beat alpha.
    #[inline(always)]
    pub(super) fn skips(
        &mut self,
        picker: &Picker,
        candidate: Candidate,
        outlook: Outlook,
        best: Verdict,
        tried: i32,
        at: Frame,
    ) -> bool {
        if at.depth > SHALLOW || !outlook.calm || is_loss(best.value) || at.compares_wins() {
            false
        } else if self.is_hopeless(picker, candidate, outlook, tried, at) {
            self.skip_stage(picker);
            true
        } else if self.is_unpromising(picker, candidate, outlook, at) {
            self.skip_move(picker);
            true
        } else {
            false
        }
    }

    /// Late move and futility pruning: bets that after so many moves, or so far behind, no quiet
    /// move will beat alpha in the few plies left.
    #[inline(always)]
    fn is_hopeless(
        &self,
        picker: &Picker,
        candidate: Candidate,
        outlook: Outlook,
        tried: i32,
        at: Frame,
    ) -> bool {
        let (rank, is_quiet) = (self.rank(picker, candidate), candidate.stage == Stage::Quiet);
        let shallow = match candidate.stage {
            Stage::Quiet => rank < self.pruning.spared_rank,
            Stage::Losing => at.depth <= SACRIFICES_SHALLOW,
            _ => false,
        };
        if !shallow {
            return false;
        }
        let (count, margin) = (self.pruning.late_moves, self.pruning.futility);
        let enough =
            (i64::from(count) + i64::from(at.depth * at.depth)) >> u32::from(outlook.stalling);
        let futile = |evaluation| shifted(evaluation, times(margin, at.depth + 1)) <= at.alpha;
        let is_blunder = is_quiet && rank < 0 && at.depth <= BLUNDERS_SHALLOW;
        let expected = picker.foreseen(candidate).or(outlook.evaluation);
        (count > 0 && (i64::from(tried) >= enough || is_blunder))
            || (margin > 0 && expected.is_some_and(futile))
    }

    /// Bets against a quiet move that has mostly failed, and a noisy one that wins too little or
    /// loses too much.
    #[inline(always)]
    fn is_unpromising(
        &self,
        picker: &Picker,
        candidate: Candidate,
        outlook: Outlook,
        at: Frame,
    ) -> bool {
        let Pruning { many_moves, late_moves, exchanges, spared_rank, .. } = self.pruning;
        let rank = self.rank(picker, candidate);
        match candidate.stage {
            Stage::Quiet if many_moves && late_moves > 0 && rank < spared_rank => {
                self.experience.score(picker.context, candidate.name()) < POOR_HISTORY * at.depth
            }
            Stage::Noisy if exchanges > 0 => outlook.evaluation.is_some_and(|evaluation| {
                shifted(evaluation, hoped_gain(rank) + times(exchanges, at.depth + 1)) <= at.alpha
            }),
            Stage::Losing if exchanges > 0 => -i64::from(rank) > times(exchanges, at.depth),
            _ => false,
        }
    }

    /// Where moves are many, most never cause a cutoff, but each tells what it does to the
    /// evaluation. Having the move is worth a little, so the usual one loses half a margin.
    #[inline(always)]
    pub(super) fn learn_from_evaluations(
        &mut self,
        picker: &Picker,
        candidate: Candidate,
        ply: usize,
    ) {
        const PER_MARGIN: i64 = 352;
        const MOST: i64 = 1000;
        let Pruning { many_moves, futility: margin, .. } = self.pruning;
        if many_moves
            && margin > 0
            && candidate.stage == Stage::Quiet
            && let Some((before, after)) =
                self.plies[ply].evaluation.zip(self.plies[ply + 1].evaluation)
        {
            let loss = i64::from(before) + i64::from(after);
            let bonus = PER_MARGIN / 2 - PER_MARGIN * loss / i64::from(margin);
            self.experience.nudge(
                picker.context,
                candidate.name(),
                bonus.clamp(-MOST, MOST) as i32,
            );
        }
    }
}
