//! What is known of a position before any search: from the rules, the path, the game's hooks and a
//! database.

use super::Technique;
use super::consulting::Consulted;
use super::frame::{Bounds, Frame, Verdict};
use super::path::Repetition;
use super::worker::{Halt, Worker};
use crate::cpu::Cpu;
use crate::{Game, Outcome, Probe, Score, Value};

/// A position that its rules and the path do not settle.
pub(super) struct Open<M> {
    pub(super) bounds: Bounds,
    pub(super) forced: Option<M>,
}

pub(super) enum Arrival<M> {
    Settled(Verdict),
    Open(Open<M>),
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Counts a position, and settles it if the game is over, it is a repetition, the game's own
    /// bounds answer the question, or the line can go no further.
    #[inline(always)]
    pub(super) fn arrive(
        &mut self,
        game: &G,
        tag: Option<u64>,
        at: Frame,
    ) -> Result<Arrival<G::Move>, Halt> {
        self.count_node(game)?;
        self.plies[at.ply].line.clear();
        self.deepest = self.deepest.max(at.ply);

        let probe = game.probe(&Self::NODE);
        self.meter.nodes += probe.nodes;
        if let Some(outcome) = probe.over {
            if let Err(error) = game.properties().admit(outcome) {
                return Err(self.fail(error));
            }
            // The same key may come with more plies left, so such a draw proves nothing.
            let guessed = outcome == Outcome::DRAW && game.plies_left() == Some(0);
            let verdict = Verdict { guessed, ..Verdict::proved(value_at(probe.lower, at.ply)) };
            return Ok(Arrival::Settled(verdict));
        }
        if let Some(draw) = self.repetition(game, tag) {
            return Ok(Arrival::Settled(draw));
        }
        let probe = if self.techniques.has(Technique::Knowledge) {
            self.temper(game, probe)
        } else {
            Probe::open()
        };
        let mut bounds = bounds_at(&probe, at.ply);
        if self.consultant.is_some() {
            match self.consult(game, at) {
                Some(Consulted::Settled(verdict)) => return Ok(Arrival::Settled(verdict)),
                Some(Consulted::Within(known)) => bounds = bounds.and(known),
                None => {}
            }
        }
        if let Some(verdict) = bounds.answer(at) {
            return Ok(Arrival::Settled(verdict));
        }
        if self.is_too_deep(at.ply) {
            let estimate = self.estimate(game, tag, at.ply);
            return Ok(Arrival::Settled(bounds.confine(Verdict::guess(estimate))));
        }
        Ok(Arrival::Open(Open { bounds, forced: probe.forced }))
    }

    /// What the game knows about a position, as far as that holds after the game's past.
    #[inline(always)]
    pub(super) fn temper(&self, game: &G, probe: Probe<G::Move>) -> Probe<G::Move> {
        if !game.properties().never_repeats && self.path.has_past {
            probe.despite_draws()
        } else {
            probe
        }
    }

    #[inline(always)]
    fn repetition(&mut self, game: &G, tag: Option<u64>) -> Option<Verdict> {
        if game.properties().never_repeats {
            return None;
        }
        let repetition = self.path.repetition(tag?)?;
        self.cyclic = true;
        Some(match repetition {
            Repetition::OfPly(ply) => Verdict { anchor: ply as u8, ..Verdict::proved(0) },
            Repetition::OfHistory => {
                self.job.memory.note_repeated_history();
                Verdict::proved(0)
            }
        })
    }
}

#[inline(always)]
fn value_at(score: Score, ply: usize) -> i32 {
    Value::decided(score, ply as u32).0
}

/// The game's bounds as values. A margin does not say when the game ends, which a claim must; so one
/// that promises a win counts only as promising a draw.
#[inline(always)]
pub(super) fn bounds_at<M>(probe: &Probe<M>, ply: usize) -> Bounds {
    let at_least = |score: Score| {
        if score.counts_plies() || probe.over.is_some() {
            value_at(score, ply)
        } else {
            value_at(score.min(Score::DRAW), ply + 1)
        }
    };
    Bounds { lower: at_least(probe.lower), upper: -at_least(-probe.upper) }
}
