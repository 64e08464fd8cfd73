//! Pawn structure and passed pawns.

use cozy_chess::{BitBoard, Color, Piece, Rank, Square};

use super::{Side, Tally, distance, terms};
use crate::chess::moves::{ahead, beside};

/// Every square further up the same files, as `color` sees it.
#[inline(always)]
pub(super) fn front_span(squares: BitBoard, color: Color) -> BitBoard {
    let mut span = ahead(squares, color).0;
    for shift in [8, 16, 32] {
        span |= if color == Color::White { span << shift } else { span >> shift };
    }
    BitBoard(span)
}

impl Side<'_> {
    /// Ours and theirs.
    #[inline(always)]
    pub(super) fn pawns(&self) -> (BitBoard, BitBoard) {
        let pawns = self.board.pieces(Piece::Pawn);
        (pawns & self.board.colors(self.us), pawns & self.board.colors(!self.us))
    }

    #[inline(always)]
    pub(super) fn rank(&self, square: Square) -> usize {
        square.rank().relative_to(self.us) as usize
    }

    #[inline(always)]
    pub(super) fn pawn_structure(&self, tally: &mut impl Tally) {
        let (us, (pawns, their_pawns)) = (self.us, self.pawns());
        let (in_front, behind) = (front_span(pawns, us), front_span(pawns, !us));
        let isolated = pawns - beside(pawns | in_front | behind);
        let stopped = ahead(self.theirs.by(Piece::Pawn) | their_pawns, !us);
        let backward = (pawns & stopped) - beside(pawns | in_front) - isolated;
        let opposed = front_span(their_pawns, !us);
        tally.add(terms::DOUBLED, (pawns & behind).len());
        for (kind, weak) in [isolated, backward].into_iter().enumerate() {
            tally.add(terms::WEAK_PAWN.at(kind, 0), (weak & opposed).len());
            tally.add(terms::WEAK_PAWN.at(kind, 1), (weak - opposed).len());
        }
        for (kind, linked) in [beside(pawns), self.ours.by(Piece::Pawn)].into_iter().enumerate() {
            for pawn in pawns & linked {
                tally.note(terms::CONNECTED.at(kind, self.rank(pawn)));
            }
        }
    }

    #[inline(always)]
    pub(super) fn passed_pawns(&self, tally: &mut impl Tally) {
        let (board, us, (pawns, their_pawns)) = (self.board, self.us, self.pawns());
        let watched = front_span(their_pawns | beside(their_pawns) | pawns, !us);
        let held = self.theirs.all | board.colors(!us);
        let connected = beside(pawns) | self.ours.by(Piece::Pawn);
        let mut unstoppable = false;
        for pawn in pawns - watched {
            let (rank, path) = (self.rank(pawn), front_span(pawn.bitboard(), us));
            let Some(next) = ahead(pawn.bitboard(), us).next_square() else { continue };
            let blocked = board.occupied().has(next);
            tally.note(terms::PASSED.at(0, rank));
            tally.add(terms::PASSED.at(1, rank), blocked);
            tally.add(terms::PASSED.at(2, rank), !blocked && !(held - self.ours.all).has(next));
            tally.add(terms::PASSED.at(3, rank), path.is_disjoint(held));
            tally.add(terms::PASSED.at(4, rank), connected.has(pawn));
            for (whose, color) in [us, !us].into_iter().enumerate() {
                let steps = distance(board.king(color), next);
                tally.add(terms::PASSED_KING.at(whose, steps), rank.saturating_sub(2) as u32);
            }
            unstoppable |= self.outruns_king(pawn) && path.is_disjoint(board.occupied());
        }
        tally.add(terms::UNSTOPPABLE, unstoppable);
    }

    /// The rule of the square, against a king that has no pieces to help it.
    #[inline(always)]
    fn outruns_king(&self, pawn: Square) -> bool {
        let (board, them) = (self.board, !self.us);
        let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(self.us));
        let steps = distance(pawn, goal).min(5) + usize::from(board.side_to_move() == them);
        board.colors(them).is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King))
            && steps < distance(board.king(them), goal)
    }
}
