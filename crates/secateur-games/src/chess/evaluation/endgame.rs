//! Endgames that a sum of features gets wrong. These rules are not fitted.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square};

use super::view::distance;
use crate::chess::exchange;

/// The [`scale`] of an endgame that is as winnable as its features say.
pub(super) const FULL_SCALE: i32 = 64;

/// How much of its advantage in the endgame `leader` can hope to turn into a win.
#[inline(always)]
pub(super) fn scale(board: &Board, leader: Color) -> i32 {
    let pawns = board.colored_pieces(leader, Piece::Pawn);
    let (ours, theirs) = (officers(board, leader), officers(board, !leader));
    let [minor, rook] = [Piece::Bishop, Piece::Rook].map(exchange::value);
    let bishops = board.pieces(Piece::Bishop);
    if pawns.is_empty() {
        let only_knights = ours == minor * board.colored_pieces(leader, Piece::Knight).len() as i32;
        if ours < rook || (only_knights && ours == 2 * minor) {
            return 0;
        } else if ours - theirs <= minor {
            return FULL_SCALE / 8;
        }
    } else if ours <= minor && holds_the_corner(board, leader, pawns) {
        return FULL_SCALE / 16;
    }
    let opposite_bishops = (bishops & BitBoard::DARK_SQUARES).len() == 1
        && (bishops & BitBoard::LIGHT_SQUARES).len() == 1;
    let base = if opposite_bishops && ours == minor && theirs == minor { 16 } else { 44 };
    let base = if ours - theirs > minor { FULL_SCALE } else { base };
    FULL_SCALE.min(base + 4 * pawns.len() as i32)
}

/// A king in front of a rook's pawns cannot be driven off, except by a knight or by a bishop that
/// sees the corner.
#[inline(always)]
fn holds_the_corner(board: &Board, leader: Color, pawns: BitBoard) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, Rank::Eighth.relative_to(leader));
        let helpers =
            board.pieces(Piece::Knight) | (board.pieces(Piece::Bishop) & colour_of(corner));
        pawns.is_subset(file.bitboard())
            && helpers.is_disjoint(board.colors(leader))
            && distance(board.king(!leader), corner) <= 1
    })
}

/// The evaluation for White when one side has a lone king and the other can force mate. It leads
/// the search there: drive the king to a corner, and bring one's own close.
#[inline(always)]
pub(super) fn against_lone_king(board: &Board) -> Option<i32> {
    const WON: i32 = 1000;
    let hunter = Color::ALL.into_iter().find(|color| board.colors(!*color).len() == 1)?;
    let has = |piece| !board.pieces(piece).is_empty();
    let bishops = board.pieces(Piece::Bishop);
    let colour = bishops.next_square().map(colour_of).filter(|colour| bishops.is_subset(*colour));
    let corners = match colour {
        _ if has(Piece::Queen) || has(Piece::Rook) => BitBoard::CORNERS,
        // Bishop and knight mate only in a corner of the bishop's colour.
        Some(colour) if has(Piece::Knight) => BitBoard::CORNERS & colour,
        None if has(Piece::Bishop) => BitBoard::CORNERS,
        _ => return None,
    };
    let (king, prey) = (board.king(hunter), board.king(!hunter));
    let to_corner = corners.into_iter().map(|corner| rook_steps(prey, corner)).min()?;
    let pawns: i32 = (board.pieces(Piece::Pawn).into_iter())
        .map(|pawn| exchange::value(Piece::Pawn) + 20 * pawn.rank().relative_to(hunter) as i32)
        .sum();
    let to_edge = from_edge(prey.file() as i32).min(from_edge(prey.rank() as i32));
    let chase = 20 * to_corner + 10 * to_edge + 8 * rook_steps(king, prey);
    let value = WON + 2 * officers(board, hunter) + pawns - chase;
    Some(if hunter == Color::White { value } else { -value })
}

/// The value of the pieces other than pawns.
#[inline(always)]
fn officers(board: &Board, color: Color) -> i32 {
    let worth = |piece| exchange::value(piece) * board.colored_pieces(color, piece).len() as i32;
    worth(Piece::Knight) + worth(Piece::Bishop) + worth(Piece::Rook) + worth(Piece::Queen)
}

#[inline(always)]
fn colour_of(square: Square) -> BitBoard {
    if BitBoard::DARK_SQUARES.has(square) {
        BitBoard::DARK_SQUARES
    } else {
        BitBoard::LIGHT_SQUARES
    }
}

fn rook_steps(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs() + (a.rank() as i32 - b.rank() as i32).abs()
}

fn from_edge(line: i32) -> i32 {
    line.min(7 - line)
}
