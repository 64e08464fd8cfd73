//! The search of one position: fail-soft alpha-beta in negamax form, where every value is for the
//! side to move.

use super::Technique;
use super::arrival::Arrival;
use super::frame::{Bounds, Frame, INFINITY, Kind, Verdict};
use super::memory::Entry;
use super::picker::{Candidate, Stage};
use super::selectivity::Outlook;
use super::worker::{Halt, Worker};
use crate::cpu::Cpu;
use crate::{Error, Game, Player};

/// Which moves a node tries, and how.
pub(super) struct Plan<'a, M> {
    pub(super) forced: Option<&'a M>,
    pub(super) hint: Option<usize>,
    /// The plies that the hinted move gains or loses; `None` leaves it out.
    pub(super) hint_extension: Option<i32>,
    pub(super) outlook: Outlook,
}

/// The verdict on a node's moves, and the place of the one that beat alpha, if any did.
pub(super) struct Best {
    pub(super) verdict: Verdict,
    pub(super) place: Option<usize>,
    pub(super) is_noisy: bool,
}

impl Best {
    #[inline(always)]
    pub(super) fn without_move(verdict: Verdict) -> Self {
        Self { verdict, place: None, is_noisy: false }
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Searches a position after a move of `mover`. The frame and the verdict are as `mover` sees
    /// them: signs flip only if the turn has passed.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        game: &mut G,
        mover: Player,
        at: Frame,
    ) -> Result<Verdict, Halt> {
        let flip = game.to_move() != mover;
        let at = if flip { at.flipped() } else { at };
        let verdict = if at.depth > 0 {
            self.cpu.enter(
                #[inline(always)]
                || self.node(game, at),
            )?
        } else {
            self.cpu.enter(
                #[inline(always)]
                || self.quiesce(game, at),
            )?
        };
        Ok(if flip { -verdict } else { verdict })
    }

    #[inline(always)]
    fn node(&mut self, game: &mut G, at: Frame) -> Result<Verdict, Halt> {
        let tag = self.path.tag_of(game);
        tag.inspect(|tag| self.job.memory.prefetch(*tag));
        let mut open = match self.arrive(game, tag, at)? {
            Arrival::Settled(verdict) => return Ok(verdict),
            Arrival::Open(open) => open,
        };

        self.evaluate_ahead(game, tag);
        let entry = self.recall(game, tag, at.ply);
        if let Some(verdict) = self.answer_from(entry, &mut open.bounds, at) {
            return Ok(verdict);
        }

        let outlook = self.outlook(game, tag, open.forced.is_some(), entry, at);
        if let Some(verdict) = self.reverse_futility(outlook, at) {
            return Ok(open.bounds.confine(verdict));
        }

        self.path.push(tag);
        self.forget_cousins(at.ply);
        let at = self.reduce_if_unknown(tag, entry, at);
        let plan = Plan {
            forced: open.forced.as_ref(),
            hint: entry.hint,
            hint_extension: Some(0),
            outlook,
        };
        let best = self.expand(game, plan, entry, at)?;
        self.path.pop();
        Ok(self.conclude(game, tag, open.bounds, &best, at))
    }

    /// Where moves are many, what happened below a node's siblings says little about its children.
    #[inline(always)]
    fn forget_cousins(&mut self, ply: usize) {
        if self.pruning.many_moves {
            self.experience.forget_killers(ply + 1);
            self.plies[ply + 2].cutoffs = 0;
        }
    }

    /// Searches below a node: first the cheap trials that may make the moves needless, then the moves.
    #[inline(always)]
    fn expand(
        &mut self,
        game: &mut G,
        mut plan: Plan<'_, G::Move>,
        entry: Entry,
        at: Frame,
    ) -> Result<Best, Halt> {
        if let Some(verdict) = self.null_move(game, &plan, at)? {
            return Ok(Best::without_move(verdict));
        }
        if let Some(best) = self.probcut(game, plan.outlook, entry, at)? {
            return Ok(best);
        }
        if let Some(verdict) = self.test_singular(game, &mut plan, entry, at)? {
            return Ok(Best::without_move(verdict));
        }
        let best = self.try_moves(game, &plan, at)?;
        self.learn_error(game, &best, at);
        Ok(best)
    }

    /// The trials share this copy of the loop.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        game: &mut G,
        plan: &Plan<'_, G::Move>,
        at: Frame,
    ) -> Result<Best, Halt> {
        self.cpu.enter(
            #[inline(always)]
            || self.try_each_move(game, plan, at),
        )
    }

    /// The alpha-beta loop.
    #[inline(always)]
    fn try_each_move(
        &mut self,
        game: &mut G,
        plan: &Plan<'_, G::Move>,
        mut at: Frame,
    ) -> Result<Best, Halt> {
        let mover = game.to_move();
        let mut picker = self.open(game, at.ply, plan.forced);
        (picker.hint, picker.quiet) = (plan.hint, self.quiet_order(at));
        let mut best = Best::without_move(Verdict::proved(-INFINITY));
        let mut tried = 0;
        while let Some((candidate, mv)) = self.pick_any(game, &mut picker, best.verdict) {
            let is_hint = plan.hint == Some(candidate.place as usize);
            let Some(extension) = (if is_hint { plan.hint_extension } else { Some(0) }) else {
                continue;
            };
            if self.skips(&picker, candidate, plan.outlook, best.verdict, tried, at) {
                best.verdict.guessed = true;
                continue;
            }

            self.experience.play(at.ply, candidate.index);
            self.plies[at.ply + 1].evaluation = None;
            let kept = (at.kind == Kind::Principal).then(|| mv.clone());
            let verdict = game.with_move(
                mv,
                #[inline(always)]
                |child| {
                    let next = self.extend(child, self.is_only_move(&picker), extension, at);
                    let history = self.reducible(child, mover, &picker, candidate);
                    let reduction = self.reduction(history, plan.outlook, tried, at)
                        + self.doubt(&picker, candidate, at);
                    self.search_move(child, mover, next, (tried > 0).then_some(reduction))
                },
            )?;
            tried += 1;
            self.learn_from_evaluations(&picker, candidate, at.ply);

            self.weigh(&mut best, &mut at, verdict, candidate, kept);
            if at.alpha >= at.beta {
                self.plies[at.ply].cutoffs += u32::from(self.pruning.many_moves);
                self.learn_from_cutoff(&picker, at.depth);
                break;
            }
        }
        self.close(&picker);
        if tried == 0 && plan.hint_extension.is_some() {
            return Err(self.fail(Error::NoMoves { ply: at.ply }));
        }
        Ok(best)
    }

    /// Principal variation search. The first move, which has no `reduction`, is probably the best.
    /// Each later one need only be shown no better, by a null window and at reduced depth; it is
    /// searched again, in full, only if that fails.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        child: &mut G,
        mover: Player,
        mut at: Frame,
        reduction: Option<i32>,
    ) -> Result<Verdict, Halt> {
        let Some(reduction) = reduction else { return self.search(child, mover, at) };
        if reduction > 0 && at.depth > 1 {
            let reduced = at.null_window(at.alpha).to_depth((at.depth - reduction).max(1));
            let verdict = self.search(child, mover, reduced)?;
            if verdict.value <= at.alpha {
                return Ok(verdict);
            }
            at.depth += i32::from(self.is_surprise(verdict, at));
        }
        if at.kind == Kind::Principal && self.techniques.has(Technique::NullWindows) {
            let verdict = self.search(child, mover, at.null_window(at.alpha))?;
            if verdict.value <= at.alpha {
                return Ok(verdict);
            }
        }
        self.search(child, mover, at)
    }

    /// Takes in the verdict on one move. If it beats alpha, it raises alpha and starts the best
    /// line; `mv` is kept only where that line is wanted.
    #[inline(always)]
    pub(super) fn weigh(
        &mut self,
        best: &mut Best,
        at: &mut Frame,
        verdict: Verdict,
        candidate: Candidate,
        mv: Option<G::Move>,
    ) {
        best.verdict = best.verdict.with(verdict, at.beta);
        if verdict.value <= at.alpha {
            return;
        }
        at.alpha = verdict.value;
        (best.place, best.is_noisy) =
            (Some(candidate.place as usize), candidate.stage != Stage::Quiet);
        if let (Some(mv), [here, child, ..]) = (mv, &mut self.plies[at.ply..]) {
            std::mem::swap(&mut here.line, &mut child.line);
            here.line.push(mv);
        }
    }

    /// Stores a node's verdict, held to what is certain.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        game: &G,
        tag: Option<u64>,
        bounds: Bounds,
        best: &Best,
        at: Frame,
    ) -> Verdict {
        let verdict = bounds.confine(best.verdict);
        let borne_out = verdict.value == best.verdict.value;
        if !borne_out {
            self.plies[at.ply].line.clear();
        }
        let entry = Entry::new(verdict, best.place.filter(|_| borne_out), at);
        self.remember(game, tag, at.ply, entry.within(bounds));
        verdict
    }
}
