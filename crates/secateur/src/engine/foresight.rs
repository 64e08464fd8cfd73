//! A model's part in a search: it estimates positions in place of the game, and orders the moves
//! by where they lead.

use super::frame::Frame;
use super::picker::{Candidate, Picker, Quiet};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::{Game, Score, Value};

/// Nearer the horizon, the estimates would cost more than a good order saves.
const FORESEES_FROM_DEPTH: i32 = 2;
/// A move loses a ply for each time that it falls this far short, in Elo.
const DOUBT_PER_PLY: i32 = 50;
const MOST_DOUBT: i32 = 6;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub(super) fn quiet_order(&self, at: Frame) -> Quiet {
        let foresees = self.judge.is_some() && at.depth >= FORESEES_FROM_DEPTH;
        if foresees { Quiet::Foreseen } else { Quiet::Ranked }
    }

    /// Gives each waiting move the estimate of its position as its priority.
    #[inline(never)]
    pub(super) fn foresee(&mut self, game: &mut G, picker: &Picker) {
        let (Some(judge), mover) = (&mut self.judge, game.to_move()) else { return };
        self.meter.nodes += self.lists.reorder(picker, |mv| {
            game.with_move(mv.clone(), |child| match child.outcome() {
                Some(outcome) => Value::decided(Score::of(outcome, mover), 0).0,
                None if child.to_move() == mover => judge(child),
                None => -judge(child),
            })
        });
    }

    /// The plies by which a move is reduced because its position looks worse than alpha.
    #[inline(always)]
    pub(super) fn doubt(&self, picker: &Picker, candidate: Candidate, at: Frame) -> i32 {
        let Some(foreseen) = picker.foreseen(candidate) else { return 0 };
        if self.pruning.reductions == 0 || at.compares_wins() {
            return 0;
        }
        (at.alpha.saturating_sub(foreseen) / DOUBT_PER_PLY).clamp(0, MOST_DOUBT)
    }
}
