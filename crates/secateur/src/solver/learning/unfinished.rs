//! A question is asked again and again with more nodes, and what has been learned meanwhile may
//! favour other moves. But a proof that is well under way is likelier to be the cheaper one.

use std::collections::VecDeque;

use crate::Score;
use crate::solver::forecast::Forecast;
use crate::solver::question::Question;

const MUCH_WORK: u64 = 50_000;
const WELL_UNDER_WAY: f64 = 0.2;
const MOST: usize = 32;

/// The latest questions that were broken off in such a proof, by their tags and targets.
#[derive(Clone, Default)]
pub(super) struct Unfinished(VecDeque<(u64, Score)>);

impl Unfinished {
    #[cold]
    pub(super) fn note(&mut self, question: Question, nodes: u64, forecast: &Forecast) {
        let Some(key) = question.key.filter(|_| nodes >= MUCH_WORK) else { return };
        self.0.retain(|&earlier| earlier != (key.tag, question.target));
        if forecast.done().is_some_and(|done| done >= WELL_UNDER_WAY) {
            self.0.truncate(MOST - 1);
            self.0.push_front((key.tag, question.target));
        }
    }

    pub(super) fn has(&self, tag: u64, target: Score) -> bool {
        self.0.contains(&(tag, target))
    }
}
