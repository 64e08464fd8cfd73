//! Bets on which moves deserve less depth, or more.
//!
//! A bet may overlook a move but cannot invent a win. Whatever it returns in place of a search is
//! an estimate, and a node skips moves only after one has escaped defeat; so a loss is reported
//! only when every move has been shown to lose.

use super::Technique;
use super::frame::{Frame, Kind, MAX_DEPTH, Verdict, is_decided, is_loss, shifted};
use super::history::MAX_SCORE;
use super::memory::Entry;
use super::node::Plan;
use super::picker::{Candidate, Picker, Stage};
use super::worker::{Halt, Worker};
use crate::cpu::Cpu;
use crate::experience::NO_NAME;
use crate::{Game, Player, Pruning};

/// Margins and move counts prune only this near to the horizon.
const SHALLOW: i32 = 7;
/// Many moves leave room for combinations, so a lead is then believed only this near to it.
const LEADS_SHALLOW: i32 = 4;
/// A noisy move that seems to lose may be a sacrifice, and is pruned only this near to it.
const SACRIFICES_SHALLOW: i32 = 2;
/// The same for a quiet move that seems to lose.
const BLUNDERS_SHALLOW: i32 = 3;
const NULL_MOVE_FROM_DEPTH: i32 = 2;
const VERIFIED_FROM_DEPTH: i32 = 12;
const UNKNOWN_FROM_DEPTH: i32 = 4;
const SINGULAR_FROM_DEPTH: i32 = 6;
/// The same where moves are many, and the depths reached are smaller.
const WIDE_SINGULAR_FROM_DEPTH: i32 = 4;
/// The table's move is tested if its entry is at most this much shallower than the node.
const SINGULAR_ENTRY_LAG: i32 = 3;
/// A late move is a surprise if it beats alpha by the singular margin of this many plies more.
const SURPRISE_PLIES: i32 = 15;
/// After more refutations than this, the next move will probably be refuted too.
const MANY_CUTOFFS: u32 = 3;
/// Reductions are added up in fractions of a ply.
const PLY: i32 = 256;

/// What a node looks like before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// No threat must be answered, so that bets are allowed.
    calm: bool,
    /// Worked out only if some margin needs it.
    evaluation: Option<i32>,
    /// The evaluation has not risen since two plies ago.
    stalling: bool,
}

impl Outlook {
    pub(super) const ROOT: Self = Self { calm: true, evaluation: None, stalling: false };
}

/// `margin` for each of `plies`.
#[inline(always)]
fn times(margin: u32, plies: i32) -> i64 {
    i64::from(margin) * i64::from(plies)
}

/// The binary logarithm in fractions of a ply, straight between powers of two. Integers give the
/// same search on every machine.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let number = number.clamp(1, MAX_DEPTH);
    let whole = number.ilog2() as i32;
    (whole - 1) * PLY + ((number * PLY) >> whole)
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
        let calm = !forced && !at.compares_wins() && !game.threatened();
        let Pruning { futility, reverse_futility, correction, .. } = self.pruning;
        let wanted = calm && (futility | reverse_futility | correction) > 0;
        let evaluation = if wanted { Some(self.estimate(game, tag, at.ply)) } else { None };
        self.plies[at.ply].evaluation = evaluation;
        let earlier = at.ply.checked_sub(2).and_then(|ply| self.plies[ply].evaluation);
        Outlook {
            calm,
            evaluation: evaluation.map(|evaluation| entry.correct(evaluation)),
            stalling: evaluation.zip(earlier).is_some_and(|(now, earlier)| now <= earlier),
        }
    }

    /// Reverse futility pruning: bets that a lead this large survives the few plies left.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, outlook: Outlook, at: Frame) -> Option<Verdict> {
        let margin = self.pruning.reverse_futility;
        let shallow = if self.pruning.many_moves { LEADS_SHALLOW } else { SHALLOW };
        if margin == 0 || at.kind == Kind::Principal || at.depth > shallow {
            return None;
        }
        let plies = (at.depth - i32::from(!outlook.stalling)).max(1);
        let value = shifted(outlook.evaluation?, -times(margin, plies));
        (value >= at.beta).then_some(Verdict::guess(value))
    }

    /// Null move pruning: bets that if doing nothing reaches beta, some move does too. Far from the
    /// horizon a shallow search of the moves must agree, or no depth would ever reveal a zugzwang.
    #[inline(always)]
    pub(super) fn null_move(
        &mut self,
        game: &mut G,
        plan: &Plan<'_, G::Move>,
        at: Frame,
    ) -> Result<Option<Verdict>, Halt> {
        let outlook = plan.outlook;
        let worth_trying = self.pruning.null_move > 0
            && outlook.calm
            && at.kind != Kind::Principal
            && at.depth >= NULL_MOVE_FROM_DEPTH
            && !self.plies[at.ply].after_null_move
            && outlook.evaluation.is_none_or(|evaluation| evaluation >= at.beta);
        let Some(mut child) = (if worth_trying { game.null_move() } else { None }) else {
            return Ok(None);
        };
        if outlook.evaluation.is_none()
            && self.estimate(game, self.path.tag_of(game), at.ply) < at.beta
        {
            return Ok(None);
        }
        let reduction = self.null_move_reduction(outlook, at);
        let next = at.next_ply().to_depth((at.depth - 1 - reduction).max(0));
        self.experience.play(at.ply, NO_NAME);
        self.plies[next.ply].after_null_move = true;
        let value = self.search(&mut child, game.to_move(), next)?.value;
        self.plies[next.ply].after_null_move = false;
        if value < at.beta {
            return Ok(None);
        }
        if at.depth < VERIFIED_FROM_DEPTH {
            return Ok(Some(Verdict::guess(if is_decided(value) { at.beta } else { value })));
        }
        let verdict = self.trial(game, plan, at.to_depth(next.depth.max(1)))?;
        Ok((verdict.value >= at.beta).then_some(verdict))
    }

    /// The deeper the node and the larger the lead, the less depth it takes to believe a null move.
    #[inline(always)]
    fn null_move_reduction(&self, outlook: Outlook, at: Frame) -> i32 {
        let lead = i64::from(outlook.evaluation.unwrap_or(at.beta)) - i64::from(at.beta);
        let for_lead = lead.checked_div(times(self.pruning.reverse_futility, 3)).unwrap_or(0);
        self.pruning.null_move.min(MAX_DEPTH as u32) as i32 + at.depth / 3 + for_lead.min(3) as i32
    }

    /// Tries a node's moves ahead of their real search, and stores nothing about the node.
    #[inline(always)]
    fn trial(
        &mut self,
        game: &mut G,
        plan: &Plan<'_, G::Move>,
        at: Frame,
    ) -> Result<Verdict, Halt> {
        Ok(self.try_moves(game, plan, at)?.verdict)
    }

    /// Bets that a node which earlier depths never found a move for matters little.
    #[inline(always)]
    pub(super) fn reduce_if_unknown(&self, tag: Option<u64>, entry: Entry, at: Frame) -> Frame {
        let unknown =
            tag.is_some() && self.techniques.has(Technique::Table) && entry.hint.is_none();
        let reduce = unknown
            && self.pruning.reductions > 0
            && at.kind != Kind::All
            && at.depth >= UNKNOWN_FROM_DEPTH
            && !at.compares_wins();
        at.to_depth(at.depth - i32::from(reduce))
    }

    /// Singular extension: searches the other moves, shallowly, against a little less than the
    /// table's move is worth. If all fall short, much hangs on that move, and it gains a ply. If one
    /// of them reaches beta too, bets that one of the two will hold.
    #[inline(always)]
    pub(super) fn test_singular(
        &mut self,
        game: &mut G,
        plan: &mut Plan<'_, G::Move>,
        entry: Entry,
        at: Frame,
    ) -> Result<Option<Verdict>, Halt> {
        let from =
            if self.pruning.many_moves { WIDE_SINGULAR_FROM_DEPTH } else { SINGULAR_FROM_DEPTH };
        let worth_testing = self.pruning.singular > 0
            && at.depth >= from
            && entry.hint.is_some()
            && entry.at_least
            && entry.depth + SINGULAR_ENTRY_LAG >= at.depth
            && !is_decided(entry.value)
            && !at.compares_wins()
            && self.may_extend(at);
        if !worth_testing {
            return Ok(None);
        }
        let rival = shifted(entry.value, -times(self.pruning.singular, at.depth));
        let others = Plan { hint_extension: None, ..*plan };
        let trial = at.null_window(rival - 1).to_depth((at.depth - 1) / 2);
        let verdict = self.trial(game, &others, trial)?;
        if verdict.value < rival {
            plan.hint_extension = Some(1);
        } else if verdict.value >= at.beta {
            return Ok(Some(verdict));
        } else if entry.value >= at.beta {
            plan.hint_extension = Some(-1);
        }
        Ok(None)
    }

    /// Late move and futility pruning: bets that after so many moves, or so far behind, no quiet
    /// move will beat alpha in the few plies left.
    #[inline(always)]
    pub(super) fn is_hopeless(
        &self,
        picker: &Picker,
        candidate: Candidate,
        outlook: Outlook,
        best: Verdict,
        tried: i32,
        at: Frame,
    ) -> bool {
        let (rank, is_quiet) = (self.rank(picker, candidate), candidate.stage == Stage::Quiet);
        let shallow = match candidate.stage {
            Stage::Quiet => at.depth <= SHALLOW && rank < self.pruning.spared_rank,
            Stage::Losing => at.depth <= SACRIFICES_SHALLOW,
            _ => false,
        };
        if !shallow || !outlook.calm || is_loss(best.value) || at.compares_wins() {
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

    /// The frame for a child: a ply nearer the horizon, unless the move is extended.
    #[inline(always)]
    pub(super) fn extend(&self, child: &G, only_move: bool, extension: i32, at: Frame) -> Frame {
        let extends = self.techniques.has(Technique::Extensions)
            && self.may_extend(at)
            && (only_move || child.extends());
        at.next_ply().to_depth(at.depth - 1 + if extends { 1 } else { extension })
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
    fn may_extend(&self, at: Frame) -> bool {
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
    /// A sacrifice comes last and has no history, so it is credited with a good one.
    #[inline(always)]
    pub(super) fn reducible(
        &self,
        child: &G,
        mover: Player,
        picker: &Picker,
        candidate: Candidate,
    ) -> Option<i32> {
        let forcing =
            candidate.stage == Stage::Noisy || child.to_move() == mover || child.threatened();
        match candidate.stage {
            _ if forcing => None,
            Stage::Losing => Some(MAX_SCORE),
            _ => Some(self.experience.score(picker.context, candidate.index)),
        }
    }
}
