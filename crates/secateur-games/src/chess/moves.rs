//! Moves, and the stages in which the engine gets them.

use std::fmt;

use cozy_chess::{
    BitBoard, Board, Color, File, Move, Piece, PieceMoves, Rank, Square, get_bishop_moves,
    get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves,
};
use secateur::Moves;

use super::exchange;

/// A move of chess. It prints as UCI writes it: `e2e4`, `e1g1` for castling, `e7e8q`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessMove {
    /// Here the king castles by moving onto its rook.
    pub(super) inner: Move,
    pub(super) piece: Piece,
}

impl ChessMove {
    #[inline(always)]
    pub(super) fn is_castling(self) -> bool {
        let Move { from, to, .. } = self.inner;
        self.piece == Piece::King && (from.file() as u8).abs_diff(to.file() as u8) > 1
    }

    /// The piece that this move takes.
    #[inline(always)]
    pub(super) fn victim(self, board: &Board) -> Option<Piece> {
        let Move { from, to, .. } = self.inner;
        if board.colors(!board.side_to_move()).has(to) {
            board.piece_on(to)
        } else {
            (self.piece == Piece::Pawn && from.file() != to.file()).then_some(Piece::Pawn)
        }
    }
}

impl fmt::Display for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut mv = self.inner;
        if self.is_castling() {
            mv.to = Square::new(if mv.to > mv.from { File::G } else { File::C }, mv.to.rank());
        }
        f.pad(&mv.to_string())
    }
}

impl fmt::Debug for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[inline(always)]
pub(super) fn for_each(board: &Board, visit: impl FnMut(ChessMove)) {
    for_each_to(board, BitBoard::FULL, |_| BitBoard::FULL, visit);
}

/// Visits the legal moves of each of `movers` to those of its destinations that `targets` selects.
#[inline(always)]
pub(super) fn for_each_to(
    board: &Board,
    movers: BitBoard,
    targets: impl Fn(&PieceMoves) -> BitBoard,
    mut visit: impl FnMut(ChessMove),
) {
    board.generate_moves_for(
        movers,
        #[inline(always)]
        |moves| {
            let PieceMoves { piece, from, to } = moves;
            let to = to & targets(&moves);
            let mv = |to, promotion| ChessMove { inner: Move { from, to, promotion }, piece };
            if piece == Piece::Pawn && !to.is_disjoint(LAST_RANKS) {
                for to in to {
                    for promotion in [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop] {
                        visit(mv(to, Some(promotion)));
                    }
                }
            } else {
                for to in to {
                    visit(mv(to, None));
                }
            }
            false
        },
    );
}

pub(super) const LAST_RANKS: BitBoard =
    BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// Captures and promotions to a queen: the most valuable victim first, then the least valuable
/// attacker, and below zero if the exchange that follows loses material.
#[inline(always)]
pub(super) fn noisy(board: &Board, out: &mut Moves<'_, ChessMove>) {
    const LOSING: i32 = 100_000;
    let enemies = board.colors(!board.side_to_move());
    let for_pawns = enemies | LAST_RANKS | en_passant_target(board);
    let targets = |moves: &PieceMoves| if moves.piece == Piece::Pawn { for_pawns } else { enemies };
    // Pawns and the king are costly to ask, and seldom have anything to take.
    let us = board.side_to_move();
    let active_pawns = pawn_attacks(for_pawns, !us) | ahead(LAST_RANKS, !us);
    let king_is_idle = get_king_moves(board.king(us)).is_disjoint(enemies);
    let idle_king = if king_is_idle { board.pieces(Piece::King) } else { BitBoard::EMPTY };
    for_each_to(
        board,
        !((board.pieces(Piece::Pawn) - active_pawns) | idle_king),
        targets,
        #[inline(always)]
        |mv| {
            if !is_underpromotion(mv) {
                let rank = exchange::gain(board, mv) - mv.piece as i32;
                out.push_ranked(mv, if exchange::holds(board, mv) { rank } else { rank - LOSING });
            }
        },
    );
}

/// The rank of a direct check that does not lose the piece.
pub(super) const CHECK: i32 = 2;
/// The rank of a move that takes a piece away from a cheaper attacker.
const ESCAPE: i32 = 1;

/// Every move. Checks and escapes come first; underpromotions, and moves that lose the piece, last.
#[inline(always)]
pub(super) fn ranked(board: &Board, out: &mut Moves<'_, ChessMove>) {
    let threats = exchange::Threats::new(board);
    let checks = checking_squares(board);
    for_each(
        board,
        #[inline(always)]
        |mv| {
            let check = CHECK * i32::from(checks[mv.piece as usize].has(mv.inner.to));
            let escape = ESCAPE * i32::from(threats.by_cheaper(mv.piece).has(mv.inner.from));
            let bad = is_underpromotion(mv) || threats.punish(board, mv);
            out.push_ranked(mv, if bad { -1 } else { check.max(escape) });
        },
    );
}

/// For each kind of piece, the squares from which one of the side to move would give check.
#[inline(always)]
pub(super) fn checking_squares(board: &Board) -> [BitBoard; Piece::NUM] {
    let them = !board.side_to_move();
    let (king, occupied) = (board.king(them), board.occupied());
    let (diagonal, straight) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
    let (pawn, knight) = (get_pawn_attacks(king, them), get_knight_moves(king));
    [pawn, knight, diagonal, straight, diagonal | straight, BitBoard::EMPTY]
}

#[inline(always)]
fn is_underpromotion(mv: ChessMove) -> bool {
    mv.inner.promotion.is_some_and(|piece| piece != Piece::Queen)
}

/// The square that a pawn has just stepped over, if any.
#[inline(always)]
pub(super) fn en_passant_target(board: &Board) -> BitBoard {
    let rank = Rank::Sixth.relative_to(board.side_to_move());
    board.en_passant().map_or(BitBoard::EMPTY, |file| Square::new(file, rank).bitboard())
}

#[inline(always)]
pub(super) fn can_take_en_passant(board: &Board) -> bool {
    let Some(to) = en_passant_target(board).next_square() else { return false };
    let us = board.side_to_move();
    let takers = get_pawn_attacks(to, !us) & board.colored_pieces(us, Piece::Pawn);
    takers.into_iter().any(|from| board.is_legal(Move { from, to, promotion: None }))
}

/// The squares one rank further from `color`'s home.
#[inline(always)]
pub(super) fn ahead(squares: BitBoard, color: Color) -> BitBoard {
    BitBoard(if color == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

/// The squares to the left and to the right.
#[inline(always)]
pub(super) fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares - File::A.bitboard()).0 >> 1 | (squares - File::H.bitboard()).0 << 1)
}

#[inline(always)]
pub(super) fn pawn_attacks(pawns: BitBoard, color: Color) -> BitBoard {
    beside(ahead(pawns, color))
}
