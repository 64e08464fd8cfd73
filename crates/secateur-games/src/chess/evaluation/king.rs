//! The king's shelter, and attacks on it.

use cozy_chess::{
    BitBoard, File, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_bishop_rays,
    get_king_moves, get_knight_moves, get_rook_moves, get_rook_rays,
};

use super::view::{above, file_bits, files};
use super::{Side, Tally, terms};

/// The nine squares around a king, or nearest to one on the edge.
#[inline(always)]
pub(super) fn zone(king: Square) -> BitBoard {
    let inside = |line: usize| line.clamp(1, File::NUM - 2);
    let middle =
        Square::index(inside(king.rank() as usize) * File::NUM + inside(king.file() as usize));
    get_king_moves(middle) | middle.bitboard()
}

/// Zero if there is no pawn.
#[inline(always)]
fn lowest_rank(pawns: BitBoard) -> usize {
    (pawns.0.trailing_zeros() as usize / File::NUM) % File::NUM
}

impl Side<'_> {
    /// The pawns in front of our king.
    #[inline(always)]
    pub(super) fn shelter(&self, tally: &mut impl Tally) {
        let (king, (pawns, their_pawns)) = (self.view.king, self.pawns());
        let in_front = king.rank().bitboard() | above(king.rank().bitboard());
        let middle = (king.file() as usize).clamp(1, File::NUM - 2);
        let (outer, inner) = if middle < File::NUM / 2 {
            (middle - 1, middle + 1)
        } else {
            (middle + 1, middle - 1)
        };
        for (place, file) in [middle, outer, inner].into_iter().enumerate() {
            let lane = File::index(file).bitboard() & in_front;
            let (own, enemy) = (lowest_rank(pawns & lane), lowest_rank(their_pawns & lane));
            tally.note(terms::SHELTER.at(place, own));
            tally.note(terms::STORM.at(usize::from(own != 0 && own + 1 == enemy), enemy));
        }
        tally.add(terms::CASTLING, self.view.castlings);
    }

    /// Our attack on their king.
    #[inline(always)]
    pub(super) fn king_attack(&self, tally: &mut impl Tally) {
        let Self { view, ours, theirs } = *self;
        let (king, zone) = (view.their_king, zone(view.their_king));
        let poorly_held = !theirs.all | theirs.by(Piece::King) | theirs.by(Piece::Queen);
        let weak = (ours.all & poorly_held) - theirs.twice;
        let covered = theirs.by(Piece::Knight) | theirs.by(Piece::Bishop);
        let flights = theirs.by(Piece::King) - ours.all - view.them;
        tally.add(terms::KING_ZONE.cell(0), (weak & zone).len());
        tally.add(terms::KING_ZONE.cell(1), (ours.by(Piece::Pawn) & zone).len());
        tally.add(terms::KING_ZONE.cell(2), (covered & zone).len());
        tally.add(terms::KING_ZONE.cell(3), (ours.twice & zone).len());
        tally.note(terms::FLIGHTS.cell(flights.len() as usize));

        let safe = (!theirs.all | (weak & ours.twice)) - view.us;
        let diagonal = get_bishop_moves(king, view.occupied());
        let straight = get_rook_moves(king, view.occupied());
        let lines = [get_knight_moves(king), diagonal, straight, diagonal | straight];
        let safe_row = 1 + usize::from(view.our_turn);
        for (kind, lines) in lines.into_iter().enumerate() {
            let checks = (lines & ours.by(Piece::index(kind + 1))) - view.us;
            let row = safe_row * usize::from(!checks.is_disjoint(safe));
            tally.add(terms::CHECKS.at(row, kind), !checks.is_empty());
        }
        let contact = theirs.by(Piece::King) & ours.by(Piece::Queen);
        tally.add(terms::CONTACT_CHECK, !contact.is_disjoint(safe));
        tally.add(terms::EXPOSURE, ((diagonal | straight) - view.occupied()).len());
        self.screens(king, tally);
        self.flank(zone, tally);
    }

    /// Pins, and checks that wait to be discovered.
    #[inline(always)]
    fn screens(&self, king: Square, tally: &mut impl Tally) {
        let view = self.view;
        let queens = view.all(Piece::Queen);
        let in_line = (get_bishop_rays(king) & (view.all(Piece::Bishop) | queens))
            | (get_rook_rays(king) & (view.all(Piece::Rook) | queens));
        for piece in in_line & view.us {
            let between = get_between_rays(piece, king) & view.occupied();
            let own = usize::from(between.is_subset(view.us));
            let officer = usize::from(between.is_disjoint(view.all(Piece::Pawn)));
            tally.add(terms::SCREEN.cell(2 * own + officer), between.len() == 1);
        }
    }

    /// The three files at their king, where an attack gathers before it reaches the `zone`.
    #[inline(always)]
    fn flank(&self, zone: BitBoard, tally: &mut impl Tally) {
        let Self { ours, theirs, .. } = *self;
        let (pawns, their_pawns) = self.pawns();
        let flank = files(zone) & above(Rank::Third.bitboard());
        tally.add(terms::FLANK.cell(0), (ours.all & flank).len() + (ours.twice & flank).len());
        tally.add(terms::FLANK.cell(1), (theirs.all & flank).len());
        tally.add(terms::KING_FILES.cell(0), 3 - file_bits(their_pawns & zone).count_ones());
        tally.add(terms::KING_FILES.cell(1), 3 - file_bits(pawns & files(zone)).count_ones());
    }
}
