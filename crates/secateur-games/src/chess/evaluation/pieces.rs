//! The pieces: what they are worth, where they stand, what they reach and what they threaten.

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_rook_moves,
};

use super::pawns::front_span;
use super::terms::{self, Term};
use super::{Side, Tallies, Tally, distance, king};
use crate::chess::moves::{ahead, pawn_attacks};

/// The squares that one side attacks.
#[derive(Default)]
pub(super) struct Attacks {
    by: [BitBoard; Piece::NUM],
    pub(super) all: BitBoard,
    pub(super) twice: BitBoard,
}

impl Attacks {
    #[inline(always)]
    pub(super) fn by(&self, piece: Piece) -> BitBoard {
        self.by[piece as usize]
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, squares: BitBoard) {
        self.twice |= self.all & squares;
        self.all |= squares;
        self.by[piece as usize] |= squares;
    }
}

/// What the pieces of one side have in common.
struct Army<'a> {
    board: &'a Board,
    us: Color,
    kings: [Square; 2],
    pawns: BitBoard,
    blocked_pawns: BitBoard,
    /// The squares that count towards mobility.
    room: BitBoard,
    king_zone: BitBoard,
    attacks: Attacks,
}

/// Counts what can be said of each piece alone, and gathers the attacks on the way.
#[inline(always)]
pub(super) fn count<T: Tally>(board: &Board, us: Color, tallies: &mut Tallies<T>) -> Attacks {
    let (mut army, tally) = (Army::new(board, us), &mut tallies.plain);
    tally.add(terms::MATERIAL, army.pawns.len());
    for pawn in army.pawns {
        tally.note(army.square(terms::PAWN_SQUARES, pawn));
    }
    tally.note(army.square(terms::KING_SQUARES, army.kings[0]));
    army.officers(Piece::Knight, [terms::KNIGHT_SQUARES, terms::KNIGHT_MOBILITY], tallies);
    army.officers(Piece::Bishop, [terms::BISHOP_SQUARES, terms::BISHOP_MOBILITY], tallies);
    army.officers(Piece::Rook, [terms::ROOK_SQUARES, terms::ROOK_MOBILITY], tallies);
    army.officers(Piece::Queen, [terms::QUEEN_SQUARES, terms::QUEEN_MOBILITY], tallies);
    army.posts(&mut tallies.plain);
    army.attacks
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn new(board: &'a Board, us: Color) -> Self {
        let kings = [board.king(us), board.king(!us)];
        let pawns = board.colored_pieces(us, Piece::Pawn);
        let blocked_pawns = pawns & ahead(board.occupied(), !us);
        let guarded = pawn_attacks(board.colored_pieces(!us, Piece::Pawn), !us);
        let room = !(guarded | blocked_pawns | kings[0].bitboard());
        let mut attacks = Attacks::default();
        attacks.add(Piece::Pawn, pawn_attacks(pawns, us));
        attacks.add(Piece::King, get_king_moves(kings[0]));
        Self {
            board,
            us,
            kings,
            pawns,
            blocked_pawns,
            room,
            king_zone: king::zone(kings[1]),
            attacks,
        }
    }

    #[inline(always)]
    fn square(&self, table: Term, square: Square) -> Term {
        let file = square.file() as usize;
        table.at(square.rank().relative_to(self.us) as usize, file.min(File::NUM - 1 - file))
    }

    #[inline(always)]
    fn officers(
        &mut self,
        piece: Piece,
        [squares, mobility]: [Term; 2],
        tallies: &mut Tallies<impl Tally>,
    ) {
        let Tallies { plain: tally, danger } = tallies;
        let kind = piece as usize - 1;
        for square in self.board.colored_pieces(self.us, piece) {
            let reach = self.reach(piece, square);
            self.attacks.add(piece, reach);
            tally.note(terms::MATERIAL.of(piece as usize));
            tally.note(self.square(squares, square));
            tally.note(mobility.of((reach & self.room).len() as usize));
            danger.add(terms::DANGER_ATTACKS.at(0, kind), !reach.is_disjoint(self.king_zone));
            danger.add(terms::DANGER_ATTACKS.at(1, kind), (reach & self.king_zone).len());
            tally.add_signed(terms::PIECE_WITH_PAWNS.of(kind), self.pawns.len() as i32 - 5);
            for (whose, king) in self.kings.into_iter().enumerate() {
                let steps = distance(square, king) as i32;
                tally.add_signed(terms::KING_DISTANCE.at(whose, kind), steps - 4);
            }
        }
    }

    /// Bishops and rooks see through the pieces that they back up.
    #[inline(always)]
    fn reach(&self, piece: Piece, square: Square) -> BitBoard {
        let occupied = self.board.occupied();
        let own = |piece| self.board.colored_pieces(self.us, piece);
        match piece {
            Piece::Knight => get_knight_moves(square),
            Piece::Bishop => get_bishop_moves(square, occupied - own(Piece::Queen)),
            Piece::Rook => get_rook_moves(square, occupied - own(Piece::Queen) - own(Piece::Rook)),
            _ => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        }
    }

    /// How the pieces stand with regard to the pawns.
    #[inline(always)]
    fn posts(&self, tally: &mut impl Tally) {
        let (board, us) = (self.board, self.us);
        let [knights, bishops] =
            [Piece::Knight, Piece::Bishop].map(|piece| board.colored_pieces(us, piece));
        let their_pawns = board.colored_pieces(!us, Piece::Pawn);
        let contested = pawn_attacks(their_pawns | front_span(their_pawns, !us), !us);
        let advanced = front_span(Rank::Third.relative_to(us).bitboard(), us);
        let outposts = (self.attacks.by(Piece::Pawn) & advanced) - contested;
        tally.add(terms::OUTPOST.of(0), (knights & outposts).len());
        tally.add(terms::OUTPOST.of(1), (bishops & outposts).len());
        let shielded = ahead(knights | bishops, us) & board.pieces(Piece::Pawn);
        tally.add(terms::MINOR_BEHIND_PAWN, shielded.len());
        tally.add(terms::BISHOP_PAIR, bishops.len() > 1);
        for colour in [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES] {
            let here = (bishops & colour).len();
            tally.add(
                terms::BISHOP_PAWNS.of(0),
                here * ((self.pawns - self.blocked_pawns) & colour).len(),
            );
            tally.add(terms::BISHOP_PAWNS.of(1), here * (self.blocked_pawns & colour).len());
        }
        for rook in board.colored_pieces(us, Piece::Rook) {
            let file = rook.file().bitboard();
            let open = usize::from(file.is_disjoint(their_pawns));
            tally.add(terms::ROOK_FILE.of(open), file.is_disjoint(self.pawns));
        }
    }
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn threats(&self, tally: &mut impl Tally) {
        let Self { board, us, ours, theirs } = *self;
        let turn = usize::from(board.side_to_move() == us);
        let firm = theirs.by(Piece::Pawn) | (theirs.twice - ours.twice);
        let minors = ours.by(Piece::Knight) | ours.by(Piece::Bishop);
        for kind in 0..Piece::NUM - 1 {
            let victims = board.colored_pieces(!us, Piece::index(kind));
            let exposed = if kind == Piece::Pawn as usize { victims - firm } else { victims };
            tally.add(terms::THREAT_BY_PAWN.at(turn, kind), (victims & ours.by(Piece::Pawn)).len());
            tally.add(terms::THREAT_BY_MINOR.at(turn, kind), (exposed & minors).len());
            tally.add(terms::THREAT_BY_ROOK.at(turn, kind), (exposed & ours.by(Piece::Rook)).len());
        }
        let pawns = board.pieces(Piece::Pawn);
        let officers = board.colors(!us) - pawns - board.pieces(Piece::King);
        let loose = ours.all - theirs.all;
        tally.add(terms::HANGING.at(turn, 0), (loose & pawns & board.colors(!us)).len());
        tally.add(terms::HANGING.at(turn, 1), (loose & officers).len());

        let step = ahead(pawns & board.colors(us), us) - board.occupied();
        let double = ahead(step & Rank::Third.relative_to(us).bitboard(), us) - board.occupied();
        let safe = ((step | double) & (ours.all | !theirs.all)) - theirs.by(Piece::Pawn);
        tally.add(terms::THREAT_BY_PUSH, (pawn_attacks(safe, us) & officers).len());
        tally.add(terms::RESTRICTION, ((ours.all & theirs.all) - firm).len());
    }
}
