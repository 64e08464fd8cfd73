//! A weighted sum of features, tapered between weights for the middlegame and for the endgame.
//!
//! The modules count features into a [`Tally`]. In play that sums their weights; for the tool that
//! fits the weights it lists them, so the two cannot disagree.

mod endgame;
#[cfg(feature = "chess-fitting")]
pub mod fitting;
mod king;
mod pawns;
mod pieces;
mod terms;
mod weights;

use cozy_chess::{Board, Color, Piece, Square};

use pieces::Attacks;
use terms::{COUNT, TEMPO, Term};

/// The phase with all pieces on the board. It falls to 0 as they leave.
const OPENING: i32 = 24;
/// Threats to a king feed on each other, so in the middlegame their sum is squared. A danger of
/// this size counts as just that much.
const PLAIN_DANGER: i32 = 256;

/// For the side to move.
#[inline(always)]
pub(super) fn evaluate(board: &Board) -> i32 {
    let for_white = if let Some(known) = endgame::against_lone_king(board) {
        known
    } else {
        let [white, black] = count::<Sum>(board);
        let (white, black) = (white.total(), black.total());
        let (middlegame, endgame) = (white.0 - black.0, white.1 - black.1);
        let leader = if endgame > 0 { Color::White } else { Color::Black };
        let endgame = endgame * endgame::scale(board, leader) / endgame::FULL_SCALE;
        let phase = phase(board);
        (middlegame * phase + endgame * (OPENING - phase)) / OPENING
    };
    if board.side_to_move() == Color::White { for_white } else { -for_white }
}

/// The features of White and of Black.
#[inline(always)]
fn count<T: Tally>(board: &Board) -> [Tallies<T>; 2] {
    let (mut white, mut black) = (Tallies::default(), Tallies::default());
    let whites = pieces::count(board, Color::White, &mut white);
    let blacks = pieces::count(board, Color::Black, &mut black);
    Side { board, us: Color::White, ours: &whites, theirs: &blacks }.count(&mut white);
    Side { board, us: Color::Black, ours: &blacks, theirs: &whites }.count(&mut black);
    [white, black]
}

/// One side's view of the board, once the attacks of both are known.
struct Side<'a> {
    board: &'a Board,
    us: Color,
    ours: &'a Attacks,
    theirs: &'a Attacks,
}

impl Side<'_> {
    #[inline(always)]
    fn count(&self, Tallies { plain: tally, danger }: &mut Tallies<impl Tally>) {
        tally.add(TEMPO, self.board.side_to_move() == self.us);
        self.pawn_structure(tally);
        self.passed_pawns(tally);
        self.shelter(tally);
        self.king_attack(tally, danger);
        self.threats(tally);
    }
}

#[inline(always)]
fn phase(board: &Board) -> i32 {
    let minors = (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)).len();
    let majors = 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
    OPENING.min((minors + majors) as i32)
}

/// In king's steps.
#[inline(always)]
fn distance(a: Square, b: Square) -> usize {
    let files = (a.file() as usize).abs_diff(b.file() as usize);
    files.max((a.rank() as usize).abs_diff(b.rank() as usize))
}

/// One side's features.
#[derive(Default)]
struct Tallies<T> {
    plain: T,
    /// What endangers the other side's king.
    danger: T,
}

impl Tallies<Sum> {
    /// For the middlegame and for the endgame.
    #[inline(always)]
    fn total(&self) -> (i32, i32) {
        let (plain, danger) = (self.plain.unpack(), self.danger.unpack());
        (plain.0 + danger.0.max(0).pow(2) / PLAIN_DANGER, plain.1 + danger.1)
    }
}

/// Where features are counted.
trait Tally: Default {
    fn add_signed(&mut self, term: Term, count: i32);

    #[inline(always)]
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        self.add_signed(term, count.into() as i32);
    }

    #[inline(always)]
    fn note(&mut self, term: Term) {
        self.add_signed(term, 1);
    }
}

/// The sums for both phases in one number, the endgame's in the upper half, so that one addition
/// serves both.
#[derive(Clone, Copy, Default)]
struct Sum(i32);

static PACKED: [i32; COUNT] = {
    let mut packed = [0; COUNT];
    let mut index = 0;
    while index < COUNT {
        let [middlegame, endgame] = weights::WEIGHTS[index];
        packed[index] = ((endgame as i32) << 16) + middlegame as i32;
        index += 1;
    }
    packed
};

impl Sum {
    #[inline(always)]
    fn unpack(self) -> (i32, i32) {
        let middlegame = i32::from(self.0 as i16);
        (middlegame, (self.0 - middlegame) >> 16)
    }
}

impl Tally for Sum {
    #[inline(always)]
    fn add_signed(&mut self, term: Term, count: i32) {
        self.0 += PACKED[term.start] * count;
    }
}
