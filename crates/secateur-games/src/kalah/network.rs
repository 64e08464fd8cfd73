//! Estimates how the seeds still in play will be shared, by a [small neural network](crate::weights::Sums).

use super::row::Row;
use crate::weights::{ONE, Table};

/// An estimate of one seed in the store.
pub const SEED: i32 = ONE;

/// Larger numbers of seeds count as the last of these.
const COUNTS: usize = 16;
/// Pits farther from the store count as the last of these.
const DISTANCES: usize = 8;
/// For each side, the rows for its pits and then those for its best capture.
const SIDE: usize = (DISTANCES + 1) * COUNTS;
/// Both sides' rows, and one for each capture rule.
pub const INPUTS: usize = 2 * SIDE + 2;

/// What the network looks at.
pub(crate) struct View {
    /// The mover's pits and the opponent's, in the order of sowing.
    pub(crate) rows: [[u8; Row::PITS]; 2],
    pub(crate) width: usize,
    pub(crate) captures_empty: bool,
}

impl View {
    /// Calls `visit` with each row whose weights count.
    #[inline(always)]
    pub(crate) fn inputs(&self, mut visit: impl FnMut(usize)) {
        let (own, other) = (&self.rows[0][..self.width], &self.rows[1][..self.width]);
        let count = |seeds: u8| usize::from(seeds).min(COUNTS - 1);
        visit(2 * SIDE + usize::from(self.captures_empty));
        side(
            own,
            other,
            #[inline(always)]
            |group, seeds| visit(group * COUNTS + count(seeds)),
        );
        side(
            other,
            own,
            #[inline(always)]
            |group, seeds| visit(SIDE + group * COUNTS + count(seeds)),
        );
    }
}

/// Tells the seeds in each of one side's pits, and the most that a sowing short of the store takes.
#[inline(always)]
fn side(own: &[u8], other: &[u8], mut visit: impl FnMut(usize, u8)) {
    let (farthest, mut capture) = (own.len() - 1, 0);
    for (pit, &seeds) in own.iter().enumerate() {
        visit((farthest - pit).min(DISTANCES - 1), seeds);
        // A sowing that is empty or too long is taken to end where it began, which captures nothing.
        let last = pit + usize::from(seeds);
        let last = std::hint::select_unpredictable(last > farthest, pit, last);
        let lands = own[last] == 0 && seeds != 0;
        capture = capture.max(u8::from(lands) * (1 + other[farthest - last]));
    }
    visit(DISTANCES, capture);
}

/// How many more seeds the mover will yet store than the opponent. The network has a row for each
/// input, in units of which [`SEED`] make one.
#[inline(always)]
pub(crate) fn estimate(network: &Table<INPUTS>, view: &View) -> i32 {
    let mut sums = network.sums();
    view.inputs(
        #[inline(always)]
        |input| sums.add(input),
    );
    sums.estimate()
}
