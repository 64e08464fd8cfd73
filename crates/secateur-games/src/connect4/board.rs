//! What a position looks like.

use secateur::{Board, Layout, Symmetry};

use super::Connect4;
use super::bits::Bits;

impl<B: Bits> Board for Connect4<B> {
    fn layout(&self) -> Layout {
        Layout::grid(self.height.into(), self.width.into())
            .pieces("X", "O")
            .symmetry(Symmetry::LEFT_RIGHT)
            .symmetry(Symmetry::IN_PLACE.swapping_sides())
            .whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let owner = self.disc(column as u8, self.height - 1 - row as u8);
        owner.map_or(0, |owner| 1 + owner.index() as u8)
    }
}
