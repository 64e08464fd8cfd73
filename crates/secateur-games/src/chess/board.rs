//! What a position looks like. The rights to castle and to take en passant are left out.

use cozy_chess::{Color, File, Rank, Square};
use secateur::{Board, Layout, Symmetry};

use super::Chess;

/// In the order of `cozy_chess::Piece`.
const MEN: [[&str; 2]; 6] =
    [["P", "p"], ["N", "n"], ["B", "b"], ["R", "r"], ["Q", "q"], ["K", "k"]];

impl Board for Chess {
    fn layout(&self) -> Layout {
        let board = Layout::grid(8, 8).symmetry(Symmetry::TOP_BOTTOM.swapping_sides());
        MEN.into_iter().fold(board, |board, [white, black]| board.pieces(white, black))
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let square = Square::new(File::index(column), Rank::index(7 - row));
        let is_black = self.board.colors(Color::Black).has(square);
        self.board.piece_on(square).map_or(0, |piece| 1 + 2 * piece as u8 + u8::from(is_black))
    }
}
