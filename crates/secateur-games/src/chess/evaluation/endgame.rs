//! Endgames that a sum of features gets wrong. These rules are not fitted.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square};

use super::lone_pawn;
use super::view::{above, distance};
use crate::chess::moves::beside;
use crate::chess::{exchange, share_a_colour};

/// The [`scales`] of a position that is as winnable as its features say.
pub(super) const FULL_SCALE: i32 = 64;

/// How much of its advantage `leader` can hope to turn into a win: of the middlegame's value, and
/// of the endgame's.
#[inline(always)]
pub(super) fn scales(board: &Board, leader: Color) -> [i32; 2] {
    let pawns = board.colored_pieces(leader, Piece::Pawn);
    let (ours, theirs) = (officers(board, leader), officers(board, !leader));
    if let Some(scale) = drawn(board, leader, ours, theirs) {
        return [scale; 2];
    }
    let (minor, bishops) = (exchange::value(Piece::Bishop), board.pieces(Piece::Bishop));
    let opposite_bishops = bishops.len() == 2 && !share_a_colour(bishops);
    let base = if opposite_bishops && ours == minor && theirs == minor { 16 } else { 44 };
    let base = if ours - theirs > minor { FULL_SCALE } else { base };
    [FULL_SCALE, FULL_SCALE.min(base + 4 * pawns.len() as i32)]
}

/// What is left of a lead in the endings that are known to be drawn. A little is, where the
/// defender can still go wrong. The sides' pieces are worth `ours` and `theirs`.
#[inline(always)]
fn drawn(board: &Board, leader: Color, ours: i32, theirs: i32) -> Option<i32> {
    let [minor, rook, queen] = [Piece::Bishop, Piece::Rook, Piece::Queen].map(exchange::value);
    let our = |piece| board.colored_pieces(leader, piece);
    let (pawns, bishops) = (our(Piece::Pawn), our(Piece::Bishop));
    if ours > queen && !pawns.is_empty() {
        return None;
    }
    let like_bishops = ours == minor * bishops.len() as i32 && share_a_colour(bishops);
    if pawns.is_empty() {
        let two_knights = ours == 2 * minor && our(Piece::Knight).len() == 2;
        let cannot_mate = ours < rook || like_bishops || two_knights;
        return if cannot_mate {
            Some(0)
        } else {
            (ours - theirs <= minor).then_some(FULL_SCALE / 8)
        };
    }
    if (ours <= minor || like_bishops) && holds_the_corner(board, leader, pawns) {
        return Some(if theirs == 0 { 0 } else { FULL_SCALE / 16 });
    }
    // A piece can be given for the last pawn, if what is left cannot mate.
    let may_give_up = ours <= minor && theirs >= minor;
    match pawns.len() {
        1 if theirs >= ours.max(minor) && stands_before(board, leader, pawns) => {
            Some(FULL_SCALE / 8)
        }
        1 if may_give_up => Some(FULL_SCALE / 2),
        _ => None,
    }
}

/// Whether the other king stands ahead of `leader`'s pawn, on its file or the next.
#[inline(always)]
fn stands_before(board: &Board, leader: Color, pawn: BitBoard) -> bool {
    let pawn = if leader == Color::White { pawn } else { pawn.flip_ranks() };
    above(pawn | beside(pawn)).has(board.king(!leader).relative_to(leader))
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

/// The evaluation for White when one side has a lone king, and the other has one pawn or can force
/// mate. It leads the search there: drive the king to a corner, and bring one's own close.
#[inline(always)]
pub(super) fn against_lone_king(board: &Board) -> Option<i32> {
    const WON: i32 = 1000;
    let hunter = Color::ALL.into_iter().find(|color| board.colors(!*color).len() == 1)?;
    let sign = if hunter == Color::White { 1 } else { -1 };
    if let (3, Some(pawn)) = (board.occupied().len(), board.pieces(Piece::Pawn).next_square()) {
        let won = WON / 2 + 50 * pawn.rank().relative_to(hunter) as i32;
        return Some(if lone_pawn::wins(board, hunter, pawn) { sign * won } else { 0 });
    }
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
    Some(sign * (WON + 2 * officers(board, hunter) + pawns - chase))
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
