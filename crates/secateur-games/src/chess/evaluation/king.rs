//! The king's shelter, and attacks on it.

use cozy_chess::{
    BitBoard, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

use super::pawns::front_span;
use super::{Side, Tally, terms};

/// The nine squares around a king, or nearest to one on the edge.
#[inline(always)]
pub(super) fn zone(king: Square) -> BitBoard {
    let inside = |line: usize| line.clamp(1, File::NUM - 2);
    let middle =
        Square::index(inside(king.rank() as usize) * File::NUM + inside(king.file() as usize));
    get_king_moves(middle) | middle.bitboard()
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
    }

    /// Zero if there is no pawn.
    #[inline(always)]
    fn lowest_rank(&self, pawns: BitBoard) -> usize {
        let from_home = if self.us == Color::White { pawns } else { pawns.flip_ranks() };
        (from_home.0.trailing_zeros() as usize / File::NUM) % File::NUM
    }

    /// Our attack on their king. Most of it is counted as `danger`.
    #[inline(always)]
    pub(super) fn king_attack<T: Tally>(&self, tally: &mut T, danger: &mut T) {
        let Self { board, us, ours, theirs } = *self;
        let (king, zone) = (board.king(!us), zone(board.king(!us)));
        let with_queen = !board.colored_pieces(us, Piece::Queen).is_empty();
        danger.note(terms::DANGER.of(with_queen.into()));

        let poorly_held = !theirs.all | theirs.by(Piece::King) | theirs.by(Piece::Queen);
        let weak = (ours.all & poorly_held) - theirs.twice;
        let covered = theirs.by(Piece::Knight) | theirs.by(Piece::Bishop);
        let flights = theirs.by(Piece::King) - ours.all - board.colors(!us);
        danger.add(terms::DANGER_SQUARES.of(0), (weak & zone).len());
        danger.add(terms::DANGER_SQUARES.of(1), (ours.by(Piece::Pawn) & zone).len());
        danger.add(terms::DANGER_SQUARES.of(2), (covered & zone).len());
        danger.add(terms::DANGER_SQUARES.of(3), flights.len());

        let safe = !theirs.all | (weak & ours.twice);
        let diagonal = get_bishop_moves(king, board.occupied());
        let straight = get_rook_moves(king, board.occupied());
        let lines = [get_knight_moves(king), diagonal, straight, diagonal | straight];
        for (kind, lines) in lines.into_iter().enumerate() {
            let checks = (lines & ours.by(Piece::index(kind + 1))) - board.colors(us);
            let row = usize::from(!checks.is_disjoint(safe));
            tally.add(terms::CHECKS.at(row, kind), !checks.is_empty());
            danger.add(terms::DANGER_CHECKS.at(row, kind), !checks.is_empty());
        }
        danger.add(terms::DANGER_EXPOSURE, ((diagonal | straight) - board.occupied()).len());
        self.flank(zone, tally, danger);
    }

    /// The three files at their king, where an attack gathers before it reaches the `zone`.
    #[inline(always)]
    fn flank<T: Tally>(&self, zone: BitBoard, tally: &mut T, danger: &mut T) {
        let Self { us, ours, theirs, .. } = *self;
        let (pawns, their_pawns) = self.pawns();
        let files = zone | front_span(zone, us) | front_span(zone, !us);
        let flank = files & front_span(Rank::Third.relative_to(us).bitboard(), us);
        let pressure = (ours.all & flank).len() + (ours.twice & flank).len();
        tally.add(terms::FLANK_PRESSURE, pressure);
        danger.add(terms::DANGER_FLANK.of(0), pressure);
        danger.add(terms::DANGER_FLANK.of(1), (theirs.all & flank).len());
        danger.add(terms::DANGER_FILES.of(0), 3 - file_count(their_pawns & zone));
        danger.add(terms::DANGER_FILES.of(1), 3 - file_count(pawns & files));
    }
}

/// How many files hold any of these squares.
#[inline(always)]
fn file_count(squares: BitBoard) -> u32 {
    let folded = [32, 16, 8].into_iter().fold(squares.0, |bits, shift| bits | bits >> shift);
    (folded as u8).count_ones()
}
