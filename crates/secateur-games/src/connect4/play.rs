//! What the engine is told about a position, besides how good it looks.

use secateur::{Moves, Probe};

use super::bits::Bits;
use super::{Connect4, column_of};

impl<B: Bits> Connect4<B> {
    /// A win is taken, and a threat blocked, without a search.
    #[inline(always)]
    pub(super) fn what_the_engine_needs(&self) -> Probe<u8> {
        let plies = if self.is_settled() { 0 } else { 2 };
        let probe =
            Probe::open().at_least(-self.win_after(plies + 2)).at_most(self.win_after(plies + 1));
        match self.forced() {
            Some(column) => probe.forced(column),
            None => probe,
        }
    }

    #[inline(always)]
    pub(super) fn forced(&self) -> Option<u8> {
        let cells = self.sensible_cells();
        (self.is_settled() || !cells.without_first().any()).then_some(column_of(cells))
    }

    /// Whether one side wins with its next disc.
    #[inline(always)]
    fn is_settled(&self) -> bool {
        (self.playable() & self.my_threats).any() || !self.safe_cells().any()
    }

    /// Lists the sensible moves, the central ones first.
    #[inline(always)]
    pub(super) fn list_for_the_engine(&self, out: &mut Moves<'_, u8>) {
        let cells = self.sensible_cells();
        for turn in 0..self.width {
            let from_centre = turn.div_ceil(2);
            let column = if turn % 2 == 0 {
                self.width / 2 + from_centre
            } else {
                self.width / 2 - from_centre
            };
            if (cells & B::column(column)).any() {
                out.push(column);
            }
        }
    }
}
