//! A question is asked again and again with more nodes, and what has been learned meanwhile may
//! favour other moves. But a proof that is half done is likelier to be the cheaper one.

use std::collections::VecDeque;

use crate::Score;
use crate::solver::question::Question;

const MUCH_WORK: u64 = 50_000;
const MOST: usize = 32;

/// The latest questions that were broken off after much work, by their tags and targets.
#[derive(Clone, Default)]
pub(super) struct Unfinished(VecDeque<(u64, Score)>);

impl Unfinished {
    #[cold]
    pub(super) fn note(&mut self, question: Question, nodes: u64) {
        if let Some(key) = question.key
            && nodes >= MUCH_WORK
            && !self.0.contains(&(key.tag, question.target))
        {
            self.0.truncate(MOST - 1);
            self.0.push_front((key.tag, question.target));
        }
    }

    pub(super) fn has(&self, tag: u64, target: Score) -> bool {
        self.0.contains(&(tag, target))
    }
}
