//! Bets on which moves deserve less depth, or more.

use super::Technique;
use super::frame::{Frame, Kind, MAX_DEPTH, Verdict, shifted};
use super::history::MAX_SCORE;
use super::memory::Entry;
use super::picker::{Candidate, Picker, Stage};
use super::selectivity::{Outlook, times};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::{Game, Player};

const UNKNOWN_FROM_DEPTH: i32 = 4;
/// The same where moves are many, and a node without a hint costs more.
const WIDE_UNKNOWN_FROM_DEPTH: i32 = 3;
/// A late move is a surprise if it beats alpha by the singular margin of this many plies more.
const SURPRISE_PLIES: i32 = 10;
/// After more refutations than this, the next move will probably be refuted too.
const MANY_CUTOFFS: u32 = 3;
/// Reductions are added up in fractions of a ply.
const PLY: i32 = 256;

/// The binary logarithm in fractions of a ply, straight between powers of two. Integers give the
/// same search on every machine.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let number = number.clamp(1, MAX_DEPTH);
    let whole = number.ilog2() as i32;
    (whole - 1) * PLY + ((number * PLY) >> whole)
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Bets that a node which earlier depths never found a move for matters little.
    #[inline(always)]
    pub(super) fn reduce_if_unknown(&self, tag: Option<u64>, entry: Entry, at: Frame) -> Frame {
        let unknown =
            tag.is_some() && self.techniques.has(Technique::Table) && entry.hint.is_none();
        let from =
            if self.pruning.many_moves { WIDE_UNKNOWN_FROM_DEPTH } else { UNKNOWN_FROM_DEPTH };
        let reduce = unknown
            && self.pruning.reductions > 0
            && at.kind != Kind::All
            && at.depth >= from
            && !at.compares_wins();
        at.to_depth(at.depth - i32::from(reduce))
    }

    /// The frame for a child: a ply nearer the horizon, unless the move is extended.
    #[inline(always)]
    pub(super) fn extend(&self, child: &G, only_move: bool, extension: i32, at: Frame) -> Frame {
        let extends = self.techniques.has(Technique::Extensions)
            && self.may_extend(at)
            && (only_move || child.extends());
        at.next_ply().to_depth(at.depth - 1 + if extends { extension.max(1) } else { extension })
    }

    /// Whether a reduced move has done so well that its full search deserves another ply.
    #[inline(always)]
    pub(super) fn is_surprise(&self, verdict: Verdict, at: Frame) -> bool {
        let margin = times(self.pruning.singular, SURPRISE_PLIES + at.depth);
        let may_extend = margin > 0 && self.pruning.many_moves && at.ply > 1 && self.may_extend(at);
        may_extend && verdict.value > shifted(at.alpha, margin)
    }

    /// Extensions stop at twice the depth, so that a chain of them ends.
    #[inline(always)]
    pub(super) fn may_extend(&self, at: Frame) -> bool {
        (at.ply as i32) < 2 * self.root_depth
    }

    /// Late move reductions: bets that the later a quiet move comes, and the worse its history, the
    /// less depth it takes to refute it. `history` is `None` for a move that must not be reduced.
    /// Where moves are few, all have a good history, and counting it would cancel every reduction.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        history: Option<i32>,
        outlook: Outlook,
        tried: i32,
        at: Frame,
    ) -> i32 {
        let Some(history) = history.filter(|_| tried > 0 && !at.compares_wins()) else { return 0 };
        let lateness = PLY * 3 / 4 + log2(at.depth) * log2(tried + 1) / (PLY * 9 / 2);
        let expectation = match at.kind {
            Kind::Principal => -PLY,
            Kind::Cut => PLY,
            Kind::All => 0,
        };
        let position = PLY / 2 * (i32::from(outlook.stalling) - i32::from(!outlook.calm));
        let record = if self.pruning.many_moves { 2 * history * PLY / MAX_SCORE } else { 0 };
        let refuted = if at.ply > 0 && self.plies[at.ply + 1].cutoffs > MANY_CUTOFFS {
            PLY * 4 / 5
        } else {
            0
        };
        let total = lateness + expectation + position + refuted - record;
        (times(self.pruning.reductions, total) / times(100, PLY)).clamp(0, MAX_DEPTH.into()) as i32
    }

    /// The history of a move that may be reduced: one that is not noisy and keeps no initiative.
    /// A sacrifice comes last and has no history, so it is credited with a good one. Where moves
    /// are many, most threats are idle, and are only reduced less.
    #[inline(always)]
    pub(super) fn reducible(
        &self,
        child: &G,
        mover: Player,
        picker: &Picker,
        candidate: Candidate,
    ) -> Option<i32> {
        if candidate.stage == Stage::Noisy || child.to_move() == mover {
            return None;
        }
        let history = || self.experience.score(picker.context, candidate.name());
        match (candidate.stage, child.threatened()) {
            (_, true) if !self.pruning.many_moves => None,
            (Stage::Losing, true) => Some(MAX_SCORE / 3),
            (Stage::Losing, false) => Some(MAX_SCORE),
            (_, true) => Some(MAX_SCORE / 3 + history()),
            (_, false) => Some(history()),
        }
    }
}
