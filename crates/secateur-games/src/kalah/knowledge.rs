//! What Kalah tells the searches beyond its rules.

use secateur::{Moves, Probe, Score};

use super::Kalah;

impl Kalah {
    #[inline(always)]
    pub(super) fn estimate(&self) -> i32 {
        let [own, other] = self.rows;
        100 * i32::from(self.lead) + 25 * (i32::from(own.total()) - i32::from(other.total()))
    }

    /// Stored seeds stay stored, so only those in play can change the margin.
    #[inline(always)]
    pub(super) fn bounds(&self) -> Probe<u8> {
        let (lead, in_play) = (i32::from(self.lead), i32::from(self.in_play()));
        Probe::open().at_least(Score::by(lead - in_play)).at_most(Score::by(lead + in_play))
    }

    /// Extra turns first, then captures by size, then the pits nearest the store.
    #[inline(always)]
    pub(super) fn ranked_moves(&self, out: &mut Moves<'_, u8>) {
        let (width, [own, other]) = (self.width(), self.rows);
        for pit in (0..width).rev().filter(|&pit| own.seeds(pit) > 0) {
            let last = pit + usize::from(own.seeds(pit));
            let rank = if last == width {
                1000
            } else if last < width && own.seeds(last) == 0 {
                1 + i32::from(other.seeds(width - 1 - last))
            } else {
                0
            };
            out.push_ranked(pit as u8, rank);
        }
    }
}
