//! What a position looks like.

use secateur::{Board, Layout, Symmetry};

use super::TicTacToe;

impl Board for TicTacToe {
    fn layout(&self) -> Layout {
        Layout::grid(3, 3)
            .pieces("X", "O")
            .symmetry(Symmetry::QUARTER_TURN)
            .symmetry(Symmetry::LEFT_RIGHT)
            .symmetry(Symmetry::IN_PLACE.swapping_sides())
            .whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let [x, o] = self.marks.map(|marks| marks >> (3 * row + column) & 1);
        (x + 2 * o) as u8
    }
}
