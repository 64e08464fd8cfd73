//! Shallow searches that come before a node's moves, and may make them needless.

use super::frame::{Frame, Kind, MAX_DEPTH, Verdict, is_decided, shifted};
use super::memory::Entry;
use super::node::{Best, Plan};
use super::picker::Quiet;
use super::selectivity::{Outlook, hoped_gain, times};
use super::worker::{Halt, Worker};
use crate::Game;
use crate::cpu::Cpu;
use crate::experience::NO_NAME;

const NULL_MOVE_FROM_DEPTH: i32 = 2;
const VERIFIED_FROM_DEPTH: i32 = 12;
/// A noisy move that wins far more than enough is searched this much less deeply.
const PROBCUT_PLIES: i32 = 3;
const SINGULAR_FROM_DEPTH: i32 = 6;
/// The same where moves are many, and the depths reached are smaller.
const WIDE_SINGULAR_FROM_DEPTH: i32 = 3;
/// The table's move is tested if its entry is at most this much shallower than the node.
const SINGULAR_ENTRY_LAG: i32 = 3;
/// A singular move gains another ply if the others fall short by the margin of this many plies more.
const OUTSTANDING_PLIES: i32 = 7;
/// But only in a line that has gained fewer plies than this.
const MOST_GAINED: i32 = 6;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Null move pruning: bets that if doing nothing reaches beta, some move does too. Near the root
    /// and far from the horizon, a shallow search of the moves must agree. Or else no depth would
    /// reveal a zugzwang, nor a quiet threat that lies past the null move's horizon.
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
            && (at.kind == Kind::Cut || at.kind == Kind::All && !self.pruning.many_moves)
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
        let assured = self.assured_depth(at);
        if at.depth < VERIFIED_FROM_DEPTH && assured < 2 {
            return Ok(Some(Verdict::guess(if is_decided(value) { at.beta } else { value })));
        }
        let verdict = self.trial(game, plan, at.to_depth(next.depth.max(assured).max(1)))?;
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

    /// Buro's `ProbCut`: bets that a noisy move which beats beta by a margin at less depth would
    /// reach it at the full depth.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        game: &mut G,
        outlook: Outlook,
        entry: Entry,
        at: Frame,
    ) -> Result<Option<Best>, Halt> {
        let margin = i64::from(self.pruning.exchanges);
        let high = shifted(at.beta, margin);
        let is_known = (entry.at_least || entry.at_most) && entry.depth + PROBCUT_PLIES >= at.depth;
        let worth_trying = margin > 0
            && at.kind != Kind::Principal
            && at.depth > PROBCUT_PLIES + 1
            && high > at.beta
            && !(is_known && entry.value < high);
        let Some(evaluation) = outlook.evaluation.filter(|_| worth_trying) else { return Ok(None) };
        let (mover, next, mut found) = (game.to_move(), at.null_window(high - 1).next_ply(), None);
        let mut picker = self.open(game, at.ply, None);
        picker.quiet = Quiet::Skipped;
        while found.is_none()
            && let Some((candidate, mv)) = self.pick_any(game, &mut picker, Verdict::guess(0))
        {
            if shifted(evaluation, hoped_gain(self.rank(&picker, candidate))) < high {
                continue;
            }
            self.experience.play(at.ply, candidate.index);
            let verdict =
                game.with_move(mv, |child| match self.search(child, mover, next.to_depth(0))? {
                    glance if glance.value < high => Ok(glance),
                    _ => self.search(child, mover, next.to_depth(next.depth - PROBCUT_PLIES)),
                })?;
            let value = if is_decided(verdict.value) {
                verdict.value
            } else {
                verdict.value - (high - at.beta)
            };
            found = (verdict.value >= high).then_some(Best {
                verdict: Verdict { value, guessed: true, ..verdict },
                place: Some(candidate.place as usize),
                is_noisy: true,
            });
        }
        self.close(&picker);
        Ok(found)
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
            let far_short = shifted(rival, -times(self.pruning.singular, OUTSTANDING_PLIES));
            let may_gain_more = self.pruning.many_moves
                && at.kind != Kind::Principal
                && at.ply as i32 + at.depth < self.root_depth + MOST_GAINED;
            plan.hint_extension = Some(1 + i32::from(may_gain_more && verdict.value < far_short));
        } else if verdict.value >= at.beta {
            return Ok(Some(verdict));
        } else if entry.value >= at.beta {
            plan.hint_extension = Some(-1);
        }
        Ok(None)
    }
}
