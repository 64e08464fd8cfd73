//! Which of chance's moves are searched, and with which probabilities.

use fastrand::Rng;

use super::position::{Listed, Position};
use super::searcher::{Frame, Searcher};
use crate::engine::Technique;
use crate::engine::worker::Halt;
use crate::game::company::{Turn, total_weight};

const MOST_SAMPLES: f32 = 24.0;

impl Frame {
    /// After one of chance's moves, which takes no depth.
    pub(super) fn after_outcome(self, outcome: Listed) -> Self {
        let lot = Rng::with_seed(self.lot ^ u64::from(outcome.place)).u64(..);
        let breadth = self.breadth * outcome.weight as f32;
        Self { ply: self.ply + 1, probe: None, breadth, lot, ..self }
    }
}

impl Searcher<'_> {
    /// Lists the outcomes, with weights that sum to 1, and returns where they begin. The likeliest
    /// come first, since they narrow the bounds most. Each helper starts at another.
    pub(super) fn list_outcomes(
        &mut self,
        position: &mut dyn Position,
        at: Frame,
    ) -> Result<usize, Halt> {
        let first = self.list(position, Turn::Chance, at.ply)?;
        let weights = self.listed[first..].iter().map(|outcome| outcome.weight);
        let total = total_weight(weights).map_err(|error| self.fail(error))?;
        self.listed[first..].iter_mut().for_each(|outcome| outcome.weight /= total);
        let is_too_wide = (self.listed.len() - first) as f32 > at.breadth.max(1.0);
        if is_too_wide && self.terms.techniques.has(Technique::Sampling) {
            sample(&mut self.listed[first..], at.breadth.clamp(1.0, MOST_SAMPLES) as u32, at.lot);
            self.guesses += 1;
        }
        let outcomes = &mut self.listed[first..];
        outcomes.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        let count = outcomes.partition_point(|outcome| outcome.weight > 0.0);
        let turned = (self.terms.thread as f64 * 0.618).fract() * count as f64;
        outcomes[..count].rotate_left(turned as usize);
        self.listed.truncate(first + count);
        Ok(first)
    }
}

/// Gives all the weight to `count` draws, one from each equal share of it.
fn sample(outcomes: &mut [Listed], count: u32, seed: u64) {
    let (mut random, count) = (Rng::with_seed(seed), f64::from(count));
    let mut draws = (0..).map(|nth| (f64::from(nth) + random.f64()) / count).peekable();
    let mut passed = 0.0;
    for outcome in outcomes {
        passed += outcome.weight;
        let hits = std::iter::from_fn(|| draws.next_if(|&draw| draw < passed)).count();
        outcome.weight = hits as f64 / count;
    }
}
