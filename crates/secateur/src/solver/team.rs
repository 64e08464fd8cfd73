//! Several threads on one question.
//!
//! All search the same tree and share the table. They go into a node's first child together, since
//! it will probably settle the node. If it does not, each claims another child, and puts off those
//! that others have claimed (after Weill's ABDADA). A thread also drops a node as soon as the table
//! shows that another has answered it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::entry::{Entry, TableKey};
use super::lookout::arrives_in_time;
use super::question::{Halt, Question};
use crate::Score;
use crate::table::Table;

/// A node that has taken fewer nodes than this is too small to repay sharing it out.
pub(super) const WORTH_SHARING: u64 = 256;

/// What the threads on one question share, besides the table.
pub(super) struct Team {
    /// The tags of claimed nodes. None is ever given back, since the table then has its answer.
    /// A collision only costs some work done twice.
    claims: Box<[AtomicU64]>,
    dismissed: AtomicBool,
}

impl Team {
    const CLAIMS: usize = 4096;

    pub(super) fn new() -> Self {
        let claims = (0..Self::CLAIMS).map(|_| AtomicU64::new(0)).collect();
        Self { claims, dismissed: AtomicBool::new(false) }
    }

    #[inline(always)]
    fn slot(&self, key: TableKey) -> &AtomicU64 {
        &self.claims[(key.tag >> 32) as usize % Self::CLAIMS]
    }
}

/// One thread's place in a team. When one leaves, by an answer or a panic, all do.
pub(super) struct Teammate<'a> {
    team: &'a Team,
    /// The open questions, each with the plies left until a draw by rule.
    path: Vec<(Question, Option<u32>)>,
    /// The ply of the question that another thread has answered, and its answer.
    overtaken: Option<(u32, Score)>,
}

impl<'a> Teammate<'a> {
    pub(super) fn new(team: &'a Team) -> Self {
        Self { team, path: Vec::new(), overtaken: None }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, question: Question, plies_left: Option<u32>) {
        self.path.push((question, plies_left));
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        self.path.pop();
    }

    /// Whether another thread has claimed this position. If not, this one does so where the node
    /// `is_shared`: threads that arrive at the same moment must not both find it free.
    #[inline(always)]
    pub(super) fn finds_claimed(&self, key: TableKey, is_shared: bool) -> bool {
        let claim = self.team.slot(key);
        key.tag == if is_shared { claim.swap(key.tag, Relaxed) } else { claim.load(Relaxed) }
    }

    /// The other thread's answer, if it is to this question.
    pub(super) fn answer_to(&self, question: Question) -> Option<Score> {
        self.overtaken.filter(|&(ply, _)| ply == question.ply).map(|(_, score)| score)
    }

    /// Learns whether this thread is still needed where it is.
    pub(super) fn confer(&mut self, table: &Table) -> Result<(), Halt> {
        if self.team.dismissed.load(Relaxed) {
            return Err(Halt::Dismissed);
        }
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
