//! When a node asks the table, believes it, and adds to it.

use super::Technique;
use super::frame::{Bounds, Frame, Verdict};
use super::memory::Entry;
use super::worker::Worker;
use crate::Game;
use crate::cpu::Cpu;

/// How many newly filled slots a thread reports at once.
const FILLED_BATCH: usize = 256;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// What the table has on a position.
    #[inline(always)]
    pub(super) fn recall(&self, game: &G, tag: Option<u64>, ply: usize) -> Entry {
        let Some(tag) = tag.filter(|_| self.techniques.has(Technique::Table)) else {
            return Entry::NONE;
        };
        let entry = self.job.memory.find(tag, ply);
        // Where positions repeat, a value can depend on the path in ways that no entry records.
        let inexact = self.cyclic && self.techniques.are_exact();
        let too_far = game.plies_left().is_some_and(|left| entry.reach(ply) > left);
        if inexact || too_far { entry.hint_only() } else { entry }
    }

    /// The table's answer, if it has one. If not, what it is certain of narrows the `bounds`.
    #[inline(always)]
    pub(super) fn answer_from(
        &self,
        entry: Entry,
        bounds: &mut Bounds,
        at: Frame,
    ) -> Option<Verdict> {
        // A deeper search knows better, but its value is not minimax's at this depth.
        if self.techniques.are_exact() {
            return entry.answer(at, true);
        }
        *bounds = bounds.and(entry.certain());
        bounds.answer(at).or_else(|| entry.answer(at, false))
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, game: &G, tag: Option<u64>, ply: usize, entry: Entry) {
        let Some(tag) = tag.filter(|_| self.techniques.has(Technique::Table)) else { return };
        let cut_short = game.plies_left().is_some_and(|left| entry.reach(ply) >= left);
        let entry = if cut_short { entry.hint_only() } else { entry };
        self.filled += usize::from(self.job.memory.store(tag, ply, entry));
        if self.filled == FILLED_BATCH {
            self.report_filled();
        }
    }

    #[cold]
    pub(super) fn report_filled(&mut self) {
        let time_left = self.timer.left(self.job.budget.elapsed());
        self.job.memory.note_filled(std::mem::take(&mut self.filled), time_left);
    }
}
