//! The pieces: what they are worth, where they stand, what they reach and what they threaten.

use cozy_chess::{
    BitBoard, File, Piece, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

use super::terms::{self, Term};
use super::view::{View, above, below, distance, down, files, offset, traits, up};
use super::{Side, Tally, king};
use crate::chess::moves::beside;

/// For each kind from the knight up: its squares, its approach to the enemy king, and its mobility.
const TABLES: [[Term; 3]; 4] = [
    [terms::KNIGHT_SQUARES, terms::KNIGHT_APPROACH, terms::KNIGHT_MOBILITY],
    [terms::BISHOP_SQUARES, terms::BISHOP_APPROACH, terms::BISHOP_MOBILITY],
    [terms::ROOK_SQUARES, terms::ROOK_APPROACH, terms::ROOK_MOBILITY],
    [terms::QUEEN_SQUARES, terms::QUEEN_APPROACH, terms::QUEEN_MOBILITY],
];

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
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

    /// As the other side sees them.
    #[inline(always)]
    pub(super) fn turned(mut self) -> Self {
        for squares in &mut self.by {
            *squares = squares.flip_ranks();
        }
        Self { all: self.all.flip_ranks(), twice: self.twice.flip_ranks(), ..self }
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
    view: &'a View,
    pawns: BitBoard,
    blocked_pawns: BitBoard,
    /// The squares that count towards mobility.
    room: BitBoard,
    ground: [BitBoard; 4],
    king_zone: BitBoard,
    /// Mirrors the files, if that brings our king to the right half.
    mirror: usize,
    attacks: Attacks,
}

/// Counts what can be said of each piece alone, and gathers the attacks on the way.
#[inline(always)]
pub(super) fn count(view: &View, tally: &mut impl Tally) -> Attacks {
    let mut army = Army::new(view);
    for pawn in army.pawns {
        tally.note(army.square(terms::PAWN_SQUARES, pawn));
    }
    let king = view.king as usize ^ army.mirror;
    tally.note(terms::KING_SQUARES.at(king / 8, king % 4));
    tally.add(terms::MATERIAL, army.pawns.len());
    army.officers(Piece::Knight, tally);
    army.officers(Piece::Bishop, tally);
    army.officers(Piece::Rook, tally);
    army.officers(Piece::Queen, tally);
    army.posts(tally);
    army.attacks
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn new(view: &'a View) -> Self {
        let (pawns, their_pawns) = (view.our(Piece::Pawn), view.their(Piece::Pawn));
        let blocked_pawns = pawns & down(view.occupied());
        let guarded = beside(down(their_pawns));
        let mut attacks = Attacks::default();
        attacks.add(Piece::Pawn, beside(up(pawns)));
        attacks.add(Piece::King, get_king_moves(view.king));
        Self {
            view,
            pawns,
            blocked_pawns,
            room: !(guarded | blocked_pawns | view.king.bitboard()),
            // Behind our pawns, before theirs, guarded by ours, and where theirs may yet attack.
            ground: [
                below(pawns),
                below(their_pawns),
                beside(up(pawns)),
                beside(below(their_pawns)),
            ],
            king_zone: king::zone(view.their_king),
            mirror: if view.king.file() < File::E { File::NUM - 1 } else { 0 },
            attacks,
        }
    }

    #[inline(always)]
    fn square(&self, table: Term, square: Square) -> Term {
        table.cell(square as usize ^ self.mirror)
    }

    #[inline(always)]
    fn officers(&mut self, piece: Piece, tally: &mut impl Tally) {
        let (view, kind) = (self.view, piece as usize - 1);
        let [squares, approach, mobility] = TABLES[kind];
        let count = view.our(piece).len();
        tally.add(terms::MATERIAL.cell(piece as usize), count);
        tally.add(terms::WITH_PAWNS.at(kind, self.pawns.len().min(8) as usize), count);
        for square in view.our(piece) {
            let reach = self.reach(piece, square);
            self.attacks.add(piece, reach);
            let (ranks, files) = offset(square, view.their_king);
            tally.note(self.square(squares, square));
            tally.note(approach.at(ranks, files));
            tally.note(mobility.cell((reach & self.room).len() as usize));
            tally.note(terms::ESCORT.at(kind, distance(square, view.king)));
            tally.note(terms::SIEGE.at(kind, (reach & self.king_zone).len().min(4) as usize));
            let rank = square.rank() as usize;
            let ahead = BitBoard(!0xFF << (8 * rank)) & (self.room - view.us);
            tally.note(terms::ADVANCES.at(kind, (reach & ahead).len().min(9) as usize));
            tally.note(terms::STATIONS.at(16 * kind + traits(square, &self.ground), rank));
        }
    }

    /// Bishops and rooks see through the pieces that they back up.
    #[inline(always)]
    fn reach(&self, piece: Piece, square: Square) -> BitBoard {
        let (view, occupied) = (self.view, self.view.occupied());
        let but_queens = occupied - view.our(Piece::Queen);
        match piece {
            Piece::Knight => get_knight_moves(square),
            Piece::Bishop => get_bishop_moves(square, but_queens),
            Piece::Rook => get_rook_moves(square, but_queens - view.our(Piece::Rook)),
            _ => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        }
    }

    /// How the pieces stand with regard to the pawns.
    #[inline(always)]
    fn posts(&self, tally: &mut impl Tally) {
        let view = self.view;
        let (knights, bishops) = (view.our(Piece::Knight), view.our(Piece::Bishop));
        let their_pawns = view.their(Piece::Pawn);
        let advanced = above(Rank::Third.bitboard());
        let outposts = (self.attacks.by(Piece::Pawn) & advanced) - beside(below(their_pawns));
        tally.add(terms::OUTPOST.cell(0), (knights & outposts).len());
        tally.add(terms::OUTPOST.cell(1), (bishops & outposts).len());
        tally.add(terms::MINOR_BEHIND_PAWN, (up(knights | bishops) & view.all(Piece::Pawn)).len());

        let (dark, light) = (BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES);
        let shades = |men: BitBoard| {
            usize::from(!men.is_disjoint(dark)) + 2 * usize::from(!men.is_disjoint(light))
        };
        let (ours, theirs) = (shades(bishops), shades(view.their(Piece::Bishop)));
        tally.add(terms::BISHOP_PAIR, ours == 3);
        tally.add(terms::OPPOSITE_BISHOPS, ours * theirs == 2);
        let shade = [BitBoard::EMPTY, dark, light, BitBoard::FULL][ours];
        tally.add(terms::BISHOP_PAWNS.cell(0), (self.pawns & shade).len());
        tally.add(terms::BISHOP_PAWNS.cell(1), (self.blocked_pawns & shade).len());

        let rooks = view.our(Piece::Rook) - files(self.pawns);
        tally.add(terms::ROOK_FILE.cell(0), (rooks & files(their_pawns)).len());
        tally.add(terms::ROOK_FILE.cell(1), (rooks - files(their_pawns)).len());
    }
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn threats(&self, tally: &mut impl Tally) {
        let Self { view, ours, theirs } = *self;
        let turn = usize::from(view.our_turn);
        let firm = theirs.by(Piece::Pawn) | (theirs.twice - ours.twice);
        let pawns = view.their(Piece::Pawn);
        let minors = view.their(Piece::Knight) | view.their(Piece::Bishop);
        let (rooks, queens) = (view.their(Piece::Rook), view.their(Piece::Queen));
        let officers = minors | rooks | queens;
        let by_minor = ours.by(Piece::Knight) | ours.by(Piece::Bishop);
        let (by_pawn, by_rook) = (ours.by(Piece::Pawn), ours.by(Piece::Rook));
        let loose = ours.all - theirs.all;
        let victims = [
            by_pawn & minors,
            by_pawn & (rooks | queens),
            (by_minor & pawns) - firm,
            by_minor & minors,
            by_minor & (rooks | queens),
            (by_rook & pawns) - firm,
            by_rook & minors,
            by_rook & queens,
            loose & pawns,
            loose & officers,
        ];
        for (kind, victims) in victims.into_iter().enumerate() {
            tally.add(terms::THREATS.at(turn, kind), victims.len());
        }

        let step = up(view.our(Piece::Pawn)) - view.occupied();
        let double = up(step & Rank::Third.bitboard()) - view.occupied();
        let safe = ((step | double) & (ours.all | !theirs.all)) - theirs.by(Piece::Pawn);
        tally.add(terms::THREAT_BY_PUSH, (beside(up(safe)) & officers).len());
        tally.add(terms::RESTRICTION, ((ours.all & theirs.all) - firm).len());
    }

    /// Threats that take two attackers, or a move to prepare.
    #[inline(always)]
    pub(super) fn tactics(&self, tally: &mut impl Tally) {
        let Self { view, ours, theirs } = *self;
        let outnumbered = (view.them & ours.twice) - theirs.twice - theirs.by(Piece::Pawn);
        let pawns = view.all(Piece::Pawn);
        let safe = !(view.us | theirs.by(Piece::Pawn) | (theirs.all - ours.twice));
        let (mut by_knight, mut by_slider) = (BitBoard::EMPTY, BitBoard::EMPTY);
        if let Some(queen) = view.their(Piece::Queen).next_square() {
            by_knight = get_knight_moves(queen) & ours.by(Piece::Knight) & safe;
            by_slider = (get_bishop_moves(queen, view.occupied()) & ours.by(Piece::Bishop))
                | (get_rook_moves(queen, view.occupied()) & ours.by(Piece::Rook));
        }
        let found = [
            outnumbered & pawns,
            outnumbered - pawns,
            view.them - pawns - view.all(Piece::King) - theirs.all,
            by_knight,
            by_knight & get_knight_moves(view.their_king),
            by_slider & safe & ours.twice,
        ];
        for (kind, squares) in found.into_iter().enumerate() {
            tally.add(terms::TACTICS.at(view.our_turn.into(), kind), squares.len());
        }
    }

    /// What the two armies are worth against each other.
    #[inline(always)]
    pub(super) fn imbalance(&self, tally: &mut impl Tally) {
        let view = self.view;
        let lead = |men: BitBoard, most: i32| {
            let lead = (men & view.us).len() as i32 - (men & view.them).len() as i32;
            (lead.clamp(-most, most) + most) as usize
        };
        let (pawns, minors) =
            (view.all(Piece::Pawn), view.all(Piece::Knight) | view.all(Piece::Bishop));
        let majors = 5 * lead(view.all(Piece::Queen), 1) + lead(view.all(Piece::Rook), 2);
        tally.note(terms::IMBALANCE.at(majors, lead(minors, 3)));
        let pieces = (view.occupied() - pawns - view.all(Piece::King)).len() as usize;
        tally.note(terms::PAWN_LEAD.at(lead(pawns, 3), pieces.div_ceil(2).min(7)));
        let army = |side: BitBoard| {
            let has = |men: BitBoard| usize::from(!men.is_disjoint(side));
            has(minors) + 2 * has(view.all(Piece::Rook)) + 4 * has(view.all(Piece::Queen))
        };
        tally.note(terms::ARMIES.at(8 * army(view.us) + army(view.them), lead(pawns, 2)));
        let (ranks, files) = offset(view.king, view.their_king);
        tally.add(terms::KINGS.at(ranks, files), view.our_turn);
    }
}
