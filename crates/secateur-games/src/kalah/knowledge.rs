//! What Kalah tells the searches beyond its rules.

use secateur::{Moves, Probe, Score};

use super::Kalah;
use super::row::Row;

/// An estimate of one seed in the store.
pub(super) const SEED: i32 = 100;

// The evaluation's weights, by least squares on solved positions with 10 to 30 seeds in play.
// Whoever can keep seeds at home longest collects them when the opponent runs out.
const SEED_IN_ROW: i32 = 75;
const OCCUPIED_PIT: i32 = 190;
const OVERFLOWING_PIT: i32 = -520;
const SEED_TO_CAPTURE: i32 = 110;
const HAVING_TO_MOVE: i32 = -100;

// The ranks of moves, in the same units.
const EXTRA_TURN: i32 = 450;
const CAPTURED_SEED: i32 = 120;
const FEEDS_OPPONENT: i32 = -60;

impl Kalah {
    #[inline(always)]
    pub(super) fn estimate(&self) -> i32 {
        let rows = self.worth(&self.rows[0]) - self.worth(&self.rows[1]);
        SEED * i32::from(self.lead) + rows + SEED_TO_CAPTURE * self.best_capture() + HAVING_TO_MOVE
    }

    #[inline(always)]
    fn worth(&self, row: &Row) -> i32 {
        SEED_IN_ROW * i32::from(row.total())
            + OCCUPIED_PIT * i32::from(row.occupied())
            + OVERFLOWING_PIT * i32::from(row.overflowing(self.width()))
    }

    #[inline(always)]
    fn best_capture(&self) -> i32 {
        let mut best = 0;
        for pit in 0..self.width() {
            best = best.max(self.capture_by(pit));
        }
        best
    }

    /// The seeds that sowing a pit captures without passing the store.
    #[inline(always)]
    fn capture_by(&self, pit: usize) -> i32 {
        let (width, [own, other]) = (self.width(), &self.rows);
        let last = pit + usize::from(own.seeds(pit));
        let opposite = other.seeds((width - 1).wrapping_sub(last));
        let lands = last != pit && last < width && own.seeds(last) == 0;
        i32::from(lands && self.capture.allows(opposite)) * (1 + i32::from(opposite))
    }

    /// Stored seeds stay stored, so only those in play can change the margin.
    #[inline(always)]
    pub(super) fn bounds(&self) -> Probe<u8> {
        let (lead, in_play) = (i32::from(self.lead), i32::from(self.in_play()));
        Probe::open().at_least(Score::by(lead - in_play)).at_most(Score::by(lead + in_play))
    }

    #[inline(always)]
    pub(super) fn scouting_depth(&self) -> u32 {
        (self.in_play().saturating_sub(16) / 3).min(10).into()
    }

    /// Among equals, the pits nearest the store come first.
    #[inline(always)]
    pub(super) fn ranked_moves(&self, out: &mut Moves<'_, u8>) {
        for pit in (0..self.width()).rev() {
            let seeds = usize::from(self.rows[0].seeds(pit));
            if seeds > 0 {
                let rank = EXTRA_TURN * i32::from(pit + seeds == self.width())
                    + FEEDS_OPPONENT * i32::from(pit + seeds > self.width())
                    + CAPTURED_SEED * self.capture_by(pit);
                out.push_ranked(pit as u8, rank);
            }
        }
    }
}
