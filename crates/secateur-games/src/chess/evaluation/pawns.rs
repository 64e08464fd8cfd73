//! Pawn structure and passed pawns.

use cozy_chess::{BitBoard, File, Piece, Rank, Square};

use super::view::{above, around, below, distance, down, file_bits, files, traits, up};
use super::{Side, Tally, terms};
use crate::chess::moves::beside;

impl Side<'_> {
    /// Ours and theirs.
    #[inline(always)]
    pub(super) fn pawns(&self) -> (BitBoard, BitBoard) {
        (self.view.our(Piece::Pawn), self.view.their(Piece::Pawn))
    }

    #[inline(always)]
    pub(super) fn pawn_structure(&self, tally: &mut impl Tally) {
        let (pawns, their_pawns) = self.pawns();
        let isolated = pawns - beside(files(pawns));
        let stopped = down(self.theirs.by(Piece::Pawn) | their_pawns);
        let supportable = beside(pawns | above(pawns));
        let backward = (pawns & stopped) - supportable - isolated;
        let opposed = below(their_pawns);
        tally.add(terms::DOUBLED, (pawns & below(pawns)).len());
        for (kind, weak) in [isolated, backward].into_iter().enumerate() {
            tally.add(terms::WEAK_PAWN.at(kind, 0), (weak & opposed).len());
            tally.add(terms::WEAK_PAWN.at(kind, 1), (weak - opposed).len());
        }
        let blocked = down(self.view.occupied());
        let states = [opposed, blocked, self.theirs.all, self.ours.all, supportable];
        for pawn in pawns {
            tally.note(terms::PAWN_STATES.at(traits(pawn, &states), pawn.rank() as usize));
        }
        let (flanked, guarded) = (beside(pawns), self.ours.by(Piece::Pawn));
        for pawn in pawns & (flanked | guarded) {
            let links = usize::from(flanked.has(pawn)) + 2 * usize::from(guarded.has(pawn));
            tally.note(terms::CONNECTED.at(links - 1, pawn.rank() as usize));
        }
    }

    /// What the pawns may yet come to, which tells the endings that can be won from the dead ones.
    #[inline(always)]
    pub(super) fn pawn_prospects(&self, tally: &mut impl Tally) {
        const CENTRE_FILES: BitBoard = BitBoard(File::C.bitboard().0 * 0b1111);
        let (pawns, their_pawns) = self.pawns();
        let (guarded, bits) = (self.theirs.by(Piece::Pawn), file_bits(pawns));
        let width = 8_u32.saturating_sub(bits.leading_zeros() + bits.trailing_zeros());
        tally.note(terms::PAWNS.cell(pawns.len().min(8) as usize));
        tally.note(terms::PAWN_WIDTH.cell(width as usize));
        tally.add(terms::PAWN_FREEDOM.cell(0), (up(pawns) & their_pawns).len());
        tally.add(terms::PAWN_FREEDOM.cell(1), (up(pawns) - self.view.occupied() - guarded).len());
        tally.add(terms::PAWN_FREEDOM.cell(2), (pawns - below(their_pawns)).len());
        tally.add(terms::SPACE, ((below(pawns) & CENTRE_FILES) - guarded).len());

        let open = pawns - below(pawns | their_pawns);
        let helped = open & below(beside(their_pawns)) & beside(pawns | above(pawns));
        let foremost = (helped.0 | 1).ilog2() as usize / File::NUM;
        tally.note(terms::CANDIDATE.cell(foremost));

        let next = self.ours.by(Piece::King);
        for (row, pawns) in [pawns, their_pawns - guarded].into_iter().enumerate() {
            tally.add(terms::KING_NEAR_PAWNS.at(row, 0), (pawns & next).len());
            tally.add(terms::KING_NEAR_PAWNS.at(row, 1), (pawns & around(next)).len());
        }
    }

    #[inline(always)]
    pub(super) fn passed_pawns(&self, tally: &mut impl Tally) {
        let (view, (pawns, their_pawns)) = (self.view, self.pawns());
        let watched = below(their_pawns | beside(their_pawns) | pawns);
        let held = self.theirs.all | view.them;
        let connected = beside(pawns) | self.ours.by(Piece::Pawn);
        let mut unstoppable = false;
        for pawn in pawns - watched {
            let (rank, file) = (pawn.rank() as usize, pawn.file() as usize);
            let (path, trail) = (above(pawn.bitboard()), below(pawn.bitboard()));
            let Some(next) = up(pawn.bitboard()).next_square() else { continue };
            let free = !(view.occupied() | (held - self.ours.all)).has(next);
            let freedom = usize::from(!view.occupied().has(next))
                + usize::from(free)
                + usize::from(free & path.is_disjoint(held));
            tally.note(terms::PASSED.at(freedom, rank));
            tally.add(terms::PASSED.at(4, rank), connected.has(pawn));
            tally.note(terms::PASSED_FILE.cell(file.min(File::NUM - 1 - file)));
            tally.add(terms::PASSED_ROOK.cell(0), !view.our(Piece::Rook).is_disjoint(trail));
            tally.add(terms::PASSED_ROOK.cell(1), !view.their(Piece::Rook).is_disjoint(trail));
            for (whose, king) in [view.king, view.their_king].into_iter().enumerate() {
                let steps = distance(king, next);
                tally.add(terms::PASSED_KING.at(whose, steps), rank.saturating_sub(2) as u32);
            }
            unstoppable |= self.outruns_king(pawn) && path.is_disjoint(view.occupied());
        }
        tally.add(terms::UNSTOPPABLE, unstoppable);
    }

    /// The rule of the square, against a king that has no pieces to help it.
    #[inline(always)]
    fn outruns_king(&self, pawn: Square) -> bool {
        let (view, goal) = (self.view, Square::new(pawn.file(), Rank::Eighth));
        let steps = distance(pawn, goal).min(5) + usize::from(!view.our_turn);
        view.them.is_subset(view.all(Piece::Pawn) | view.all(Piece::King))
            && steps < distance(view.their_king, goal)
    }
}
