//! What Kalah tells the searches beyond its rules.

use secateur::{Moves, Probe, Score};

use super::network::{self, INPUTS, SEED, View};
use super::{Capture, Kalah};
use crate::weights::{Table, body};

static NETWORK: Table<INPUTS> = Table::read(body(include_bytes!("weights.bin")));

// The ranks of moves, in the units of the evaluation.
const EXTRA_TURN: i32 = 300;
const CAPTURED_SEED: i32 = 60;

/// One move seldom stores more seeds than this, so a higher target is not worth the look.
const LIKELY_GAIN: i32 = 4;
/// With more seeds than this in play, the solver scouts a ply deeper for every three.
const SCOUTED: u8 = 22;
const DEEPEST_SCOUT: u8 = 11;

impl Kalah {
    #[inline(always)]
    pub(super) fn estimate(&self) -> i32 {
        self.estimate_by(&NETWORK)
    }

    #[inline(always)]
    pub(super) fn estimate_by(&self, weights: &Table<INPUTS>) -> i32 {
        let to_come = match self.width() {
            // With a constant for the usual width, the loops over the pits unroll.
            6 => network::estimate(weights, &self.view(6)),
            width => network::estimate(weights, &self.view(width)),
        };
        SEED * i32::from(self.lead) + to_come
    }

    #[inline(always)]
    pub(super) fn view(&self, width: usize) -> View {
        let rows = [self.rows[0].pits(), self.rows[1].pits()];
        View { rows, width, captures_empty: self.capture == Capture::Always }
    }

    /// Stored seeds stay stored, so only those in play can change the margin; and the mover is
    /// sure of those that one move stores.
    #[inline(always)]
    pub(super) fn bounds(&self, target: Option<Score>) -> Probe<u8> {
        let (lead, in_play) = (i32::from(self.lead), i32::from(self.in_play()));
        let mut least = lead - in_play;
        if target.is_some_and(|target| target.points() <= least + 2 * LIKELY_GAIN) {
            least += 2 * self.sure_gain();
        }
        Probe::open().at_least(Score::by(least)).at_most(Score::by(lead + in_play))
    }

    /// Some move stores at least this many seeds.
    #[inline(always)]
    fn sure_gain(&self) -> i32 {
        let mut most = 0;
        for pit in 0..self.width() {
            let reaches_store = pit + usize::from(self.rows[0].seeds(pit)) >= self.width();
            most = most.max(self.capture_by(pit)).max(reaches_store.into());
        }
        most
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

    #[inline(always)]
    pub(super) fn scouting_depth(&self) -> u32 {
        (1 + self.in_play().saturating_sub(SCOUTED) / 3).min(DEEPEST_SCOUT).into()
    }

    /// Among equals, the pits nearest the store come first.
    #[inline(always)]
    pub(super) fn ranked_moves(&self, out: &mut Moves<'_, u8>) {
        for pit in (0..self.width()).rev() {
            let seeds = usize::from(self.rows[0].seeds(pit));
            if seeds > 0 {
                let rank = EXTRA_TURN * i32::from(pit + seeds == self.width())
                    + CAPTURED_SEED * self.capture_by(pit);
                out.push_ranked(pit as u8, rank);
            }
        }
    }
}
