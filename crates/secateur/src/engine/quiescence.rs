//! Past the horizon. An evaluation in the middle of an exchange is wrong, and a search can put off
//! a loss until it lies out of sight; so noisy moves and threats are followed until all is quiet.

use super::Technique;
use super::arrival::Arrival;
use super::frame::{Frame, INFINITY, Kind, Verdict};
use super::node::Best;
use super::picker::{Picker, Quiet};
use super::worker::{Halt, Worker};
use crate::cpu::Cpu;
use crate::{Error, Game};

/// This far past the horizon only one move is followed from each position, so that a game whose
/// noise never ends is still searched in good time.
const WIDE_PLIES: i32 = 8;
/// This far past the horizon the evaluation stands.
const MOST_PLIES: i32 = 32;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, game: &mut G, at: Frame) -> Result<Verdict, Halt> {
        // Most nodes end here, and need a key only if they may be repetitions.
        let mut tag = if game.properties().never_repeats { None } else { self.path.tag_of(game) };
        tag.inspect(|tag| self.job.memory.prefetch(*tag));
        let mut open = match self.arrive(game, tag, at)? {
            Arrival::Settled(verdict) => return Ok(verdict),
            Arrival::Open(open) => open,
        };
        if !self.techniques.has(Technique::Quiescence) || at.depth <= -MOST_PLIES {
            return Ok(open.bounds.confine(Verdict::guess(self.estimate(game, tag, at.ply))));
        }

        // With a key at hand, the table is cheaper to ask than the evaluation, and knows better.
        self.evaluate_ahead(game, tag);
        let mut entry = self.recall(game, tag, at.ply);
        if let Some(verdict) = self.answer_from(entry, &mut open.bounds, at) {
            return Ok(verdict);
        }

        // Nobody has to capture: the side to move may stand pat on the evaluation.
        let must_move = open.forced.is_some() || (at.depth > -WIDE_PLIES && game.threatened());
        let standing = if must_move {
            Verdict::proved(-INFINITY)
        } else {
            Verdict::guess(entry.correct(self.estimate_leaf(game, tag, at.ply)))
        };
        self.plies[at.ply].evaluation = (!must_move).then_some(standing.value);
        if standing.value >= at.beta {
            return Ok(open.bounds.confine(standing));
        }
        let mut picker = self.open(game, at.ply, open.forced.as_ref());
        if !must_move && !picker.has_noisy_moves() {
            return Ok(open.bounds.confine(standing));
        }

        if tag.is_none() {
            tag = self.path.tag_of(game);
            entry = self.recall(game, tag, at.ply);
            if let Some(verdict) = self.answer_from(entry, &mut open.bounds, at) {
                self.close(&picker);
                return Ok(verdict);
            }
        }

        picker.hint = entry.hint;
        picker.quiet = if must_move { Quiet::Ranked } else { Quiet::Skipped };
        self.path.push(tag);
        let best = self.follow_noise(game, &mut picker, standing, at)?;
        self.path.pop();
        self.close(&picker);
        // The table would take a narrow search for a wide one.
        let tag = if at.depth > -WIDE_PLIES { tag } else { None };
        Ok(self.conclude(game, tag, open.bounds, &best, at))
    }

    #[inline(always)]
    fn follow_noise(
        &mut self,
        game: &mut G,
        picker: &mut Picker,
        standing: Verdict,
        mut at: Frame,
    ) -> Result<Best, Halt> {
        let mover = game.to_move();
        let mut best = Best::without_move(standing);
        at.alpha = at.alpha.max(standing.value);
        while let Some((candidate, mv)) = self.pick_any(game, picker, best.verdict) {
            self.experience.play(at.ply, candidate.index);
            let kept = (at.kind == Kind::Principal).then(|| mv.clone());
            let verdict = game.with_move(
                mv,
                #[inline(always)]
                |child| self.search(child, mover, at.next_ply()),
            )?;
            self.weigh(&mut best, &mut at, verdict, candidate, kept);
            if at.alpha >= at.beta || at.depth <= -WIDE_PLIES {
                break;
            }
        }
        if best.verdict.value == -INFINITY {
            return Err(self.fail(Error::NoMoves { ply: at.ply }));
        }
        Ok(best)
    }
}
