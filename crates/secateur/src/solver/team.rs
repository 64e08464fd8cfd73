//! Several threads on one question.
//!
//! All search the same tree and share the table. Each marks the long-running nodes on its path as
//! busy, and the others put a busy child off until its siblings are done (Weill's ABDADA). A
//! thread also drops a node as soon as the table shows that another has answered it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::entry::Entry;
use super::repetition::arrives_in_time;
use super::search::{Halt, Question, Search};
use crate::table::Table;
use crate::{Game, Key, Score};

/// What the threads on one question share, besides the table.
pub(super) struct Team {
    /// The tags of busy nodes. A collision only costs some work done twice.
    busy: Box<[AtomicU64]>,
    dismissed: AtomicBool,
}

impl Team {
    const BUSY_SLOTS: usize = 1024;

    pub(super) fn new() -> Self {
        let busy = (0..Self::BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Self { busy, dismissed: AtomicBool::new(false) }
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.busy[(key.tag >> 32) as usize % Self::BUSY_SLOTS]
    }
}

/// One thread's place in a team. When one leaves, by an answer or a panic, all do.
pub(super) struct Teammate<'a> {
    team: &'a Team,
    /// The open questions, each with the plies left until a draw by rule.
    path: Vec<(Question, Option<u32>)>,
    /// How much of the path is marked as busy.
    marked: usize,
    /// The ply of the question that another thread has answered, and its answer.
    overtaken: Option<(u32, Score)>,
}

impl<'a> Teammate<'a> {
    pub(super) fn new(team: &'a Team) -> Self {
        Self { team, path: Vec::new(), marked: 0, overtaken: None }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, question: Question, plies_left: Option<u32>) {
        self.path.push((question, plies_left));
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        let question = self.path.pop();
        if self.marked > self.path.len() {
            self.marked = self.path.len();
            if let Some(key) = question.and_then(|(question, _)| question.key) {
                self.team.slot(key).store(0, Relaxed);
            }
        }
    }

    /// Tells the others where this thread is, and learns whether it is still needed there.
    /// Only nodes that last until such a moment are marked, so small ones cost nothing.
    pub(super) fn confer(&mut self, table: &Table) -> Result<(), Halt> {
        if self.team.dismissed.load(Relaxed) {
            return Err(Halt::Dismissed);
        }
        for key in self.path[self.marked..].iter().filter_map(|(question, _)| question.key) {
            self.team.slot(key).store(key.tag, Relaxed);
        }
        self.marked = self.path.len();
        self.overtaken =
            self.path.iter().skip(1).find_map(|&(Question { key, target, ply }, left)| {
                let score = Entry::find(table, key?).answer(target)?;
                arrives_in_time(score, left).then_some((ply, score))
            });
        if self.overtaken.is_some() { Err(Halt::Overtaken) } else { Ok(()) }
    }
}

impl Drop for Teammate<'_> {
    fn drop(&mut self) {
        self.team.dismissed.store(true, Relaxed);
    }
}

impl<G: Game> Search<'_, G> {
    /// Puts a child off, once, if another thread is in it.
    #[inline(always)]
    pub(super) fn leave_to_teammate(&mut self, slot: usize) -> bool {
        let Some(teammate) = &self.teammate else { return false };
        let child = &mut self.children[slot];
        let is_busy = |key| teammate.team.slot(key).load(Relaxed) == key.tag;
        if child.deferred || !child.key.is_some_and(is_busy) {
            return false;
        }
        child.deferred = true;
        self.order.push(slot, child.rank / 2 + i32::MIN / 2);
        true
    }

    /// The other thread's answer, if it is to this question; otherwise the way out goes on.
    #[cold]
    pub(super) fn teammates_answer(&self, question: Question) -> Result<Score, Halt> {
        match self.teammate.as_ref().and_then(|teammate| teammate.overtaken) {
            Some((ply, score)) if ply == question.ply => Ok(score),
            _ => Err(Halt::Overtaken),
        }
    }
}
