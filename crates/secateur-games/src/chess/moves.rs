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

/// Captures and promotions to a queen, ranked by what they win at once and then by the cheapest
/// attacker. If the exchange that follows loses material, the rank is below zero by the most
/// that it may lose.
#[inline(always)]
pub(super) fn noisy(board: &Board, out: &mut Moves<'_, ChessMove>) {
    let them = !board.side_to_move();
    let prey = board.colors(them) | en_passant_target(board);
    captures(board, Piece::Pawn, pawn_attacks(prey, them) | ahead(LAST_RANKS, them), out);
    captures(board, Piece::Knight, BitBoard::FULL, out);
    captures(board, Piece::Bishop, BitBoard::FULL, out);
    captures(board, Piece::Rook, BitBoard::FULL, out);
    captures(board, Piece::Queen, BitBoard::FULL, out);
    captures(board, Piece::King, BitBoard::FULL, out);
}

/// The noisy moves of each of `movers`, which are of one kind. Most positions are asked for these
/// alone, and have few. So they are found from the attacks, without a list of all moves.
#[inline(always)]
fn captures(board: &Board, piece: Piece, movers: BitBoard, out: &mut Moves<'_, ChessMove>) {
    let (us, occupied) = (board.side_to_move(), board.occupied());
    let (enemies, is_pawn) = (board.colors(!us), piece == Piece::Pawn);
    let passed = if is_pawn { en_passant_target(board) } else { BitBoard::EMPTY };
    for from in board.colored_pieces(us, piece) & movers {
        let attacks = match piece {
            Piece::Pawn => get_pawn_attacks(from, us),
            Piece::Knight => get_knight_moves(from),
            Piece::Bishop => get_bishop_moves(from, occupied),
            Piece::Rook => get_rook_moves(from, occupied),
            Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
            Piece::King => get_king_moves(from),
        };
        let step = if is_pawn { ahead(from.bitboard(), us) - occupied } else { BitBoard::EMPTY };
        for to in attacks & (enemies | passed) | step & LAST_RANKS {
            let promotion = (is_pawn && LAST_RANKS.has(to)).then_some(Piece::Queen);
            let mv = ChessMove { inner: Move { from, to, promotion }, piece };
            let is_free = board.checkers().is_empty() && !board.pinned().has(from);
            if (is_free && piece != Piece::King && !passed.has(to)) || board.is_legal(mv.inner) {
                let risked = exchange::value(promotion.unwrap_or(piece));
                let cost = if exchange::holds(board, mv) { piece as i32 } else { risked };
                out.push_ranked(mv, exchange::gain(board, mv) - cost);
            }
        }
    }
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
