//! The order in which moves are tried.

use secateur::Moves;

use super::bits::Bits;
use super::{Connect4, column_of};

impl<B: Bits> Connect4<B> {
    /// Lists the columns of `cells`, ranked by how central the cell is.
    #[inline(always)]
    pub(super) fn rank_cells(&self, mut cells: B, out: &mut Moves<'_, u8>) {
        while cells.any() {
            let column = column_of(cells);
            let off_centre = (2 * i32::from(column) + 1 - i32::from(self.width)).abs();
            out.push_ranked(column, -off_centre);
            cells = cells.without_first();
        }
    }

    /// How promising the last move was.
    #[inline(always)]
    pub(super) fn rank(&self) -> i32 {
        16 * self.their_threats.count()
    }
}
