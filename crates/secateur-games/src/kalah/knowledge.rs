//! What Kalah tells the searches beyond its rules.

use secateur::{Moves, Probe, Score};

use super::network::{self, INPUTS, SEED, View};
use super::{Capture, Kalah};
use crate::weights::{Table, body};

static NETWORK: Table<INPUTS> = Table::read(body(include_bytes!("weights.bin")));

// The ranks of moves, in the units of the evaluation.
const EXTRA_TURN: i32 = 300;
const CAPTURED_SEED: i32 = 60;

// The same for the solver. A proof ends once enough seeds are stored, so a move that empties the
// board is worth trying before one that is some seeds better.
const PROVING_EXTRA_TURN: i32 = 200;
const STORING: i32 = 170;
const SEED_IN_PLAY: i32 = 80;
/// For each that the next to move is sure of, whoever that is, up to so many.
const SEED_AT_HAND: i32 = 60;
const MOST_AT_HAND: i32 = 8;

/// The mover is seldom sure of more seeds than this, so a higher target is not worth the look.
const LIKELY_GAIN: i32 = 4;
/// With more seeds than this in play, the solver scouts a ply deeper for every four.
const SCOUTED: u8 = 25;
const DEEPEST_SCOUT: u8 = 11;
/// With fewer, the ranks alone are the quicker order.
const EVALUATED: u8 = 14;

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

    /// Stored seeds stay stored, so only those in play can change the margin; and each side is
    /// sure of a few.
    #[inline(always)]
    pub(super) fn bounds(&self, target: Option<Score>) -> Probe<u8> {
        let (lead, in_play) = (i32::from(self.lead), i32::from(self.in_play()));
        let (mut least, mut most) = (lead - in_play, lead + in_play);
        if target.is_some_and(|target| target.points() <= least + 2 * LIKELY_GAIN) {
            least += 2 * self.sure_gain();
        }
        if target.is_some_and(|target| target.points() > most - LIKELY_GAIN) {
            most -= 2 * self.sure_loss();
        }
        Probe::open().at_least(Score::by(least)).at_most(Score::by(most))
    }

    /// Calls `work` with both rows. With a constant for the usual width, its loops unroll.
    #[inline(always)]
    fn with_rows<T>(&self, work: impl FnOnce(&[u8], &[u8]) -> T) -> T {
        let [own, other] = [self.rows[0].pits(), self.rows[1].pits()];
        match self.width() {
            6 => work(&own[..6], &other[..6]),
            width => work(&own[..width], &other[..width]),
        }
    }

    /// The mover can store at least this many seeds: by one capture, or else one from each pit that
    /// gives an extra turn and from half of those that pass the store. The opponent captures at most
    /// one pit a turn.
    #[inline(always)]
    fn sure_gain(&self) -> i32 {
        self.with_rows(
            #[inline(always)]
            |own, other| {
                let (width, mut captured, mut halves) = (own.len(), 0, 1);
                for (pit, &seeds) in own.iter().enumerate() {
                    // A sowing that reaches the store is taken to end where it began.
                    let last = pit + usize::from(seeds);
                    let within = std::hint::select_unpredictable(last >= width, pit, last);
                    let opposite = other[width - 1 - within];
                    let lands = own[within] == 0 && seeds != 0 && self.capture.allows(opposite);
                    captured = captured.max(u8::from(lands) * (1 + opposite));
                    halves += u8::from(last >= width) + u8::from(last == width);
                }
                captured.max(halves / 2).into()
            },
        )
    }

    /// The same for the opponent, from whom the mover may capture first.
    #[inline(always)]
    fn sure_loss(&self) -> i32 {
        self.with_rows(
            #[inline(always)]
            |_, other| {
                let mut reaching = 0;
                for (pit, &seeds) in other.iter().enumerate() {
                    reaching += i32::from(pit + usize::from(seeds) >= other.len());
                }
                reaching / 2
            },
        )
    }

    /// How soon a proof is likely to end from here.
    #[inline(always)]
    pub(super) fn brevity(&self) -> i32 {
        SEED_AT_HAND * self.sure_gain().min(MOST_AT_HAND) - SEED_IN_PLAY * i32::from(self.in_play())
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
        let deeper = self.in_play().saturating_sub(SCOUTED) / 4;
        (u8::from(self.in_play() >= EVALUATED) + deeper).min(DEEPEST_SCOUT).into()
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

    /// The same for the solver.
    #[inline(always)]
    #[expect(clippy::needless_bitwise_bool, reason = "a branch here is hard to predict")]
    pub(super) fn proving_moves(&self, out: &mut Moves<'_, u8>) {
        self.with_rows(
            #[inline(always)]
            |own, _| {
                for pit in (0..own.len()).rev() {
                    let last = pit + usize::from(own[pit]);
                    let stores = (last >= own.len()) | (own[last.min(own.len() - 1)] == 0);
                    let rank = PROVING_EXTRA_TURN * i32::from(last == own.len())
                        + STORING * i32::from(stores);
                    if last > pit {
                        out.push_ranked(pit as u8, rank);
                    }
                }
            },
        );
    }
}
