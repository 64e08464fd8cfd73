//! What a position looks like: the first player sits below, and seeds travel anticlockwise.

use secateur::{Board, Layout, Player, Symmetry};

use super::Kalah;

impl Board for Kalah {
    fn layout(&self) -> Layout {
        Layout::grid(2, self.width())
            .counter("first player's store", Player::FIRST)
            .counter("second player's store", Player::SECOND)
            .symmetry(Symmetry::HALF_TURN.swapping_sides())
            .whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let (owner, pit) = match row {
            0 => (Player::SECOND, self.width() - 1 - column),
            _ => (Player::FIRST, column),
        };
        self.rows[usize::from(owner != self.to_move)].seeds(pit)
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        [Player::FIRST, Player::SECOND].map(|player| self.store(player).into())
    }
}
