//! Weighted sums of features, tapered between the middlegame and the endgame.
//!
//! The modules count features into a [`Tally`]. In play that sums their weights; for the tool that
//! fits the weights it lists them, so the two cannot disagree.

mod endgame;
#[cfg(feature = "fitting")]
pub mod fitting;
mod king;
mod lone_pawn;
mod pawns;
mod pieces;
mod sums;
mod terms;
mod view;

use cozy_chess::{Board, Color, Piece};

use pieces::Attacks;
use sums::Sums;
use terms::{TEMPO, Term};
use view::View;

/// The phase with all pieces on the board. It falls to 0 as they leave.
const OPENING: i32 = 24;
/// What the [`shares`] are parts of.
const WHOLE: i32 = OPENING * endgame::FULL_SCALE;
/// A lead would fade to nothing in this many plies without a capture or a pawn move. So the leader
/// looks for progress, and leaves a fortress alone.
const FADING_PLIES: i32 = 200;

/// For the side to move.
#[inline(always)]
pub(super) fn evaluate(board: &Board) -> i32 {
    evaluate_by(
        board,
        #[inline(always)]
        || count(board, Sums::default),
    )
}

#[inline(always)]
fn evaluate_by(board: &Board, sums: impl FnOnce() -> [Sums; 2]) -> i32 {
    let for_white = if let Some(known) = endgame::against_lone_king(board) {
        known
    } else {
        let (middlegame, endgame) = sums::balance(&sums());
        let leader = if (endgame, middlegame) > (0, 0) { Color::White } else { Color::Black };
        let [early, late] = shares(board, leader);
        let lead = (middlegame * early + endgame * late) / WHOLE;
        lead * (FADING_PLIES - i32::from(board.halfmove_clock())) / FADING_PLIES
    };
    if board.side_to_move() == Color::White { for_white } else { -for_white }
}

/// The features of White and of Black.
#[inline(always)]
fn count<T: Tally>(board: &Board, blank: impl Fn() -> T) -> [T; 2] {
    let views = [View::new(board, Color::White), View::new(board, Color::Black)];
    let (mut tallies, mut attacks) = ([T::default(), T::default()], [Attacks::default(); 2]);
    for side in 0..2 {
        let mut tally = blank();
        attacks[side] = pieces::count(&views[side], &mut tally);
        tallies[side] = tally;
    }
    for side in 0..2 {
        let (ours, theirs) = (&attacks[side], &attacks[1 - side].turned());
        Side { view: &views[side], ours, theirs }.count(&mut tallies[side]);
    }
    tallies
}

/// One side's view of the board, once the attacks of both are known.
struct Side<'a> {
    view: &'a View,
    ours: &'a Attacks,
    theirs: &'a Attacks,
}

impl Side<'_> {
    #[inline(always)]
    fn count(&self, total: &mut impl Tally) {
        // A tally of its own stays in the processor's registers.
        let tally = &mut std::mem::take(total);
        tally.note(TEMPO.cell(self.view.our_turn.into()));
        self.pawn_structure(tally);
        self.pawn_prospects(tally);
        self.passed_pawns(tally);
        self.shelter(tally);
        self.king_attack(tally);
        self.threats(tally);
        self.tactics(tally);
        self.imbalance(tally);
        *total = std::mem::take(tally);
    }
}

/// How much the middlegame's value counts and how much the endgame's, if `leader` is ahead in that.
#[inline(always)]
fn shares(board: &Board, leader: Color) -> [i32; 2] {
    let minors = (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)).len();
    let majors = 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
    let (phase, [early, late]) =
        (OPENING.min((minors + majors) as i32), endgame::scales(board, leader));
    [early * phase, late * (OPENING - phase)]
}

/// Where features are counted.
trait Tally: Default {
    fn add(&mut self, term: Term, count: impl Into<u32>);

    #[inline(always)]
    fn note(&mut self, term: Term) {
        self.add(term, true);
    }
}
