//! The king's shelter, and attacks on it.

use cozy_chess::{
    BitBoard, Color, File, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

use super::pawns::front_span;
use super::{Side, Tally, terms};

/// The squares around a king.
#[inline(always)]
pub(super) fn zone(king: Square) -> BitBoard {
    get_king_moves(king) | king.bitboard()
}

impl Side<'_> {
    /// The pawns in front of our king.
    #[inline(always)]
    pub(super) fn shelter(&self, tally: &mut impl Tally) {
        let (king, (pawns, their_pawns)) = (self.board.king(self.us), self.pawns());
        let rank = king.rank().bitboard();
        let in_front = rank | front_span(rank, self.us);
        let middle = (king.file() as usize).clamp(1, File::NUM - 2);
        let (outer, inner) = if middle < File::NUM / 2 {
            (middle - 1, middle + 1)
        } else {
            (middle + 1, middle - 1)
        };
        for (place, file) in [middle, outer, inner].into_iter().enumerate() {
            let lane = File::index(file).bitboard() & in_front;
            let (own, enemy) =
                (self.lowest_rank(pawns & lane), self.lowest_rank(their_pawns & lane));
            tally.note(terms::SHELTER.at(place, own));
            tally.note(terms::STORM.at(usize::from(own != 0 && own + 1 == enemy), enemy));
        }
        if !self.board.colored_pieces(!self.us, Piece::Queen).is_empty() {
            let cover = self.board.colors(self.us) | their_pawns;
            let lines = get_bishop_moves(king, cover) | get_rook_moves(king, cover);
            tally.add(terms::KING_EXPOSURE, (lines - cover).len());
        }
    }

    /// Zero if there is no pawn.
    #[inline(always)]
    fn lowest_rank(&self, pawns: BitBoard) -> usize {
        let from_home = if self.us == Color::White { pawns } else { pawns.flip_ranks() };
        (from_home.0.trailing_zeros() as usize / File::NUM) % File::NUM
    }

    /// Our attack on their king.
    #[inline(always)]
    pub(super) fn king_attack(&self, tally: &mut impl Tally) {
        let Self { board, us, ours, theirs } = *self;
        let king = board.king(!us);
        let with_queen = usize::from(!board.colored_pieces(us, Piece::Queen).is_empty());
        let poorly_held = !theirs.all | theirs.by(Piece::King) | theirs.by(Piece::Queen);
        let weak = (ours.all & poorly_held) - theirs.twice;
        tally.note(terms::KING_ATTACKERS.at(with_queen, ours.king_attackers.min(5)));
        tally.note(terms::KING_WEAKNESS.at(with_queen, (weak & zone(king)).len().min(5) as usize));

        let safe = !theirs.all | (weak & ours.twice);
        let diagonal = get_bishop_moves(king, board.occupied());
        let straight = get_rook_moves(king, board.occupied());
        let lines = [get_knight_moves(king), diagonal, straight, diagonal | straight];
        for (kind, lines) in lines.into_iter().enumerate() {
            let checks = (lines & ours.by(Piece::index(kind + 1))) - board.colors(us);
            tally.add(
                terms::CHECKS.at(usize::from(!checks.is_disjoint(safe)), kind),
                !checks.is_empty(),
            );
        }
    }
}
