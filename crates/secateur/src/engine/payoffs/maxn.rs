//! Max^n: a value holds a payoff for every seat, and each player takes what is best for itself.

use super::bounds::Bounds;
use super::entry::Entry;
use super::position::Position;
use super::searcher::{Frame, Searcher};
use crate::engine::worker::Halt;
use crate::game::company::{MOST_SEATS, Turn, is_better};

pub(super) type Payoffs = [f64; MOST_SEATS];

impl Searcher<'_> {
    pub(super) fn maxn(&mut self, position: &mut dyn Position, at: Frame) -> Result<Payoffs, Halt> {
        let (turn, seats) = (self.enter(position, at.ply)?, self.terms.party.company.seats);
        let mut payoffs = [0.0; MOST_SEATS];
        if turn == Turn::Over || at.is_horizon() {
            for (seat, payoff) in payoffs[..seats].iter_mut().enumerate() {
                *payoff = self.leaf(position, turn, seat)?;
            }
            return Ok(payoffs);
        }

        // The table has an entry for each seat.
        let (tag, guesses) = (position.tag(turn), self.guesses);
        let is_known = payoffs[..seats].iter_mut().enumerate().all(|(seat, payoff)| {
            let entry = self.recall(self.tag(tag, seat), at.depth);
            self.guesses += u64::from(entry.is_guess);
            *payoff = entry.bounds.lower;
            entry.bounds.is_exact()
        });
        if is_known {
            return Ok(payoffs);
        }

        payoffs = match turn {
            Turn::Seat(seat) => self.best_for(position, seat, at)?,
            _ => self.expected(position, at)?,
        };
        for (seat, &payoff) in payoffs[..seats].iter().enumerate() {
            let (bounds, is_guess) = (Bounds::exactly(payoff), self.guesses > guesses);
            self.store(self.tag(tag, seat), at.depth, Entry { bounds, is_guess, hint: None });
        }
        Ok(payoffs)
    }

    /// The first of equal moves is taken, so the search ends at one that nothing can beat.
    fn best_for(
        &mut self,
        position: &mut dyn Position,
        seat: usize,
        at: Frame,
    ) -> Result<Payoffs, Halt> {
        let first = self.list(position, Turn::Seat(seat), at.ply)?;
        let mut best = [0.0; MOST_SEATS];
        for place in 0..(self.listed.len() - first) as u32 {
            let found =
                position.after(place, |child| self.maxn(child, at.after_move(at.window)))?;
            if place == 0 || is_better(found[seat], best[seat]) {
                best = found;
                self.adopt(at.ply, place);
            }
            if best[seat] >= self.range.upper {
                break;
            }
        }
        self.listed.truncate(first);
        Ok(best)
    }

    fn expected(&mut self, position: &mut dyn Position, at: Frame) -> Result<Payoffs, Halt> {
        let (first, mut sum) = (self.list_outcomes(position, at)?, [0.0; MOST_SEATS]);
        for next in first..self.listed.len() {
            let outcome = self.listed[next];
            let found = position
                .after(outcome.place, |child| self.maxn(child, at.after_outcome(outcome)))?;
            sum = std::array::from_fn(|seat| sum[seat] + outcome.weight * found[seat]);
        }
        self.listed.truncate(first);
        Ok(sum)
    }
}
