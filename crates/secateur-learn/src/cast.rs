//! A game with chance or more players, as a model sees it: which head of the network judges a
//! position for a seat, and what its outputs are as payoffs.

use secateur::internal::{Company, MOST_SEATS};
use serde::{Deserialize, Serialize};

/// Payoffs of no more kinds than this are taken to be all that there are.
const FEW_PAYOFFS: usize = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub(crate) seats: usize,
    /// Whether a position is judged only for its seat to move.
    pub(crate) has_one_value: bool,
    pub(crate) has_chance: bool,
    /// The payoff that is worth 0.
    centre: f64,
    /// How much more is worth 1, or half of that if payoffs have no end.
    reach: f64,
    is_endless: bool,
}

impl Cast {
    /// `payoffs` are those of some random games. Good play may reach far beyond them.
    pub(crate) fn new(company: &Company, has_chance: bool, mut payoffs: Vec<f64>) -> Self {
        payoffs.sort_by(f64::total_cmp);
        payoffs.dedup();
        let is_endless = payoffs.len() > FEW_PAYOFFS;
        let [least, most] = match (&payoffs[..], company.range) {
            (&[least, .., most], _) => [least, most],
            (_, declared) if declared.iter().all(|end| end.is_finite()) => declared,
            _ => [-1.0, 1.0],
        };
        let centre =
            if company.has_one_value && company.seats == 2 { 0.0 } else { least.midpoint(most) };
        let reach =
            (most - centre).max(centre - least).max(1e-9) * if is_endless { 2.0 } else { 1.0 };
        let Company { seats, has_one_value, .. } = *company;
        Self { seats, has_one_value, has_chance, centre, reach, is_endless }
    }

    pub(crate) fn is_sound(&self) -> bool {
        let most = if self.has_one_value { 2 } else { MOST_SEATS };
        (1..=most).contains(&self.seats)
            && self.reach > 0.0
            && (self.centre.abs() + self.reach) < 1e300
    }

    pub(crate) fn heads(&self) -> usize {
        if self.has_one_value { 4 } else { 2 * self.seats * self.seats }
    }

    /// The head that judges for `viewer`, and whether its sign is the other seat's.
    pub(crate) fn head(&self, mover: usize, is_chance: bool, viewer: usize) -> (usize, bool) {
        let (mover, chance) = (mover % self.seats, usize::from(is_chance));
        if self.has_one_value {
            (2 * chance + mover, viewer != mover)
        } else {
            ((2 * mover + chance) * self.seats + viewer, false)
        }
    }

    /// A payoff, from -1 to 1.
    pub(crate) fn worth(&self, payoff: f64) -> f32 {
        let part = (payoff - self.centre) / self.reach;
        (if self.is_endless { part / (1.0 + part.abs()) } else { part.clamp(-1.0, 1.0) }) as f32
    }

    pub(crate) fn payoff(&self, worth: f32) -> f64 {
        let worth = f64::from(worth.clamp(-0.999, 0.999));
        self.centre + self.reach * if self.is_endless { worth / (1.0 - worth.abs()) } else { worth }
    }
}
