//! Chance nodes, by Ballard's Star1 and Star2.
//!
//! The value is a weighted sum, and each of its terms lies within the range of the payoffs. Star1
//! searches the terms one by one, and stops once the sum must lie outside the window. Star2 first
//! probes one move of each, which bounds it on the mover's side for a small part of the cost.

use super::bounds::Bounds;
use super::position::Position;
use super::searcher::{Frame, Searcher};
use crate::engine::worker::Halt;

/// What is known of one outcome.
#[derive(Clone, Copy)]
pub(super) struct Term {
    value: Bounds,
    /// The weighted sum of those after it.
    rest: Bounds,
}

impl Searcher<'_> {
    pub(super) fn average(
        &mut self,
        position: &mut dyn Position,
        at: Frame,
    ) -> Result<Bounds, Halt> {
        let (first, base) = (self.list_outcomes(position, at)?, self.sums.len());
        let unknown = Term { value: self.likely_range(), rest: Bounds::ANY };
        self.sums.resize(base + self.listed.len() - first, unknown);

        let is_open = at.window.lower <= self.range.lower && at.window.upper >= self.range.upper;
        let mut sum = Bounds::ANY;
        if !is_open {
            sum = self.narrow(position, (first, base), Frame { probe: Some(at.window), ..at })?;
        }
        if !sum.settle(at.window) {
            sum = self.narrow(position, (first, base), at)?;
        }
        self.listed.truncate(first);
        self.sums.truncate(base);
        Ok(sum)
    }

    /// Probes or searches each outcome in turn, until the sum settles the window.
    fn narrow(
        &mut self,
        position: &mut dyn Position,
        (first, base): (usize, usize),
        at: Frame,
    ) -> Result<Bounds, Halt> {
        let mut rest = Bounds::exactly(0.0);
        for (term, outcome) in self.sums[base..].iter_mut().zip(&self.listed[first..]).rev() {
            term.rest = rest;
            rest = rest + term.value * outcome.weight;
        }
        let mut done = Bounds::exactly(0.0);
        for nth in 0..self.listed.len() - first {
            let (outcome, Term { mut value, rest }) =
                (self.listed[first + nth], self.sums[base + nth]);
            // This outcome alone decides if it passes these, however the others turn out.
            let window = (at.window + -(done + rest)) * outcome.weight.recip();
            if !value.settle(window) {
                self.experience.play(at.ply, outcome.name);
                let below = Frame {
                    window: value.and(window),
                    probe: at.probe,
                    ..at.after_outcome(outcome)
                };
                value =
                    position.after(outcome.place, |child| self.search(child, below))?.and(value);
                self.sums[base + nth].value = value;
            }
            done = done + value * outcome.weight;
            // Rounding must not bring the sum back into the window.
            let Bounds { lower, upper } = done + rest;
            if value.upper <= window.lower {
                let upper = upper.min(at.window.lower);
                return Ok(Bounds { lower: lower.min(upper), upper });
            } else if value.lower >= window.upper {
                let lower = lower.max(at.window.upper);
                return Ok(Bounds { lower, upper: upper.max(lower) });
            }
        }
        Ok(done)
    }

    /// The range of an outcome that has not been looked at.
    fn likely_range(&self) -> Bounds {
        let Bounds { lower, upper } = self.seen;
        let room = (upper - lower) / 4.0;
        if self.trusts_seen_range && room > 0.0 {
            Bounds { lower: lower - room, upper: upper + room }
        } else {
            self.range
        }
    }
}
