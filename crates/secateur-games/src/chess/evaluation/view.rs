//! The board as one side sees it: from its own home, which is always the first rank. So one piece
//! of code counts for both sides, and fits in the processor's cache.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Square};

use crate::chess::moves::beside;

/// One side's view of the board.
pub(super) struct View {
    pieces: [BitBoard; Piece::NUM],
    pub(super) us: BitBoard,
    pub(super) them: BitBoard,
    pub(super) king: Square,
    pub(super) their_king: Square,
    pub(super) our_turn: bool,
    /// On how many wings we may still castle.
    pub(super) castlings: u32,
}

impl View {
    #[inline(always)]
    pub(super) fn new(board: &Board, us: Color) -> Self {
        let turned = |men: BitBoard| if us == Color::White { men } else { men.flip_ranks() };
        let mut pieces = [BitBoard::EMPTY; Piece::NUM];
        for piece in Piece::ALL {
            pieces[piece as usize] = turned(board.pieces(piece));
        }
        let rights = board.castle_rights(us);
        Self {
            pieces,
            us: turned(board.colors(us)),
            them: turned(board.colors(!us)),
            king: board.king(us).relative_to(us),
            their_king: board.king(!us).relative_to(us),
            our_turn: board.side_to_move() == us,
            castlings: u32::from(rights.short.is_some()) + u32::from(rights.long.is_some()),
        }
    }

    #[inline(always)]
    pub(super) fn all(&self, piece: Piece) -> BitBoard {
        self.pieces[piece as usize]
    }

    #[inline(always)]
    pub(super) fn our(&self, piece: Piece) -> BitBoard {
        self.all(piece) & self.us
    }

    #[inline(always)]
    pub(super) fn their(&self, piece: Piece) -> BitBoard {
        self.all(piece) & self.them
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> BitBoard {
        self.us | self.them
    }
}

/// The squares one rank further from home.
#[inline(always)]
pub(super) fn up(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 << 8)
}

#[inline(always)]
pub(super) fn down(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 >> 8)
}

/// Every square further up the same files.
#[inline(always)]
pub(super) fn above(squares: BitBoard) -> BitBoard {
    let span = squares.0 << 8 | squares.0 << 16;
    let span = span | span << 16;
    BitBoard(span | span << 32)
}

#[inline(always)]
pub(super) fn below(squares: BitBoard) -> BitBoard {
    let span = squares.0 >> 8 | squares.0 >> 16;
    let span = span | span >> 16;
    BitBoard(span | span >> 32)
}

/// These squares and all that touch them.
#[inline(always)]
pub(super) fn around(squares: BitBoard) -> BitBoard {
    let wide = squares | beside(squares);
    wide | up(wide) | down(wide)
}

/// A bit for each file that holds any of these squares.
#[inline(always)]
pub(super) fn file_bits(squares: BitBoard) -> u8 {
    let folded = squares.0 | squares.0 >> 32;
    let folded = folded | folded >> 16;
    (folded | folded >> 8) as u8
}

/// The whole of each file that holds any of these squares.
#[inline(always)]
pub(super) fn files(squares: BitBoard) -> BitBoard {
    BitBoard(u64::from(file_bits(squares)) * File::A.bitboard().0)
}

/// A bit for each of `sets` that holds the square.
#[inline(always)]
pub(super) fn traits<const N: usize>(square: Square, sets: &[BitBoard; N]) -> usize {
    let mut bits = 0;
    for (bit, set) in sets.iter().enumerate() {
        bits |= ((set.0 >> square as u32) as usize & 1) << bit;
    }
    bits
}

/// The ranks and the files from one square to another.
#[inline(always)]
pub(super) fn offset(a: Square, b: Square) -> (usize, usize) {
    let ranks = (a.rank() as usize).abs_diff(b.rank() as usize);
    (ranks, (a.file() as usize).abs_diff(b.file() as usize))
}

/// In king's steps.
#[inline(always)]
pub(super) fn distance(a: Square, b: Square) -> usize {
    let (ranks, files) = offset(a, b);
    ranks.max(files)
}
