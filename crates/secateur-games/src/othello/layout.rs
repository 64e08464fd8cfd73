//! What a position looks like.

use secateur::{Board, Layout, Player, Symmetry};

use super::Othello;

impl Board for Othello {
    fn layout(&self) -> Layout {
        Layout::grid(8, 8)
            .numbered_from_top()
            .pieces("X", "O")
            .symmetry(Symmetry::QUARTER_TURN)
            .symmetry(Symmetry::LEFT_RIGHT)
            .symmetry(Symmetry::IN_PLACE.swapping_sides())
            .whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let has = |player| (self.discs(player) >> (8 * row + column) & 1) as u8;
        has(Player::FIRST) + 2 * has(Player::SECOND)
    }
}
