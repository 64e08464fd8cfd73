//! The inside of the chess evaluation, for the tool that makes its weights. It changes with the
//! evaluation, and no promise of stability covers it.

use cozy_chess::Color;

pub use super::sums::{GRAIN, PLAIN, UNITS, phases};
pub use super::terms::{COUNT, TERMS, Term};
use super::{FADING_PLIES, Sums, Tally, WHOLE, endgame};
use crate::Chess;
use crate::chess::ChessMove;
pub use crate::weights::Table;

/// The evaluation with other weights.
#[inline(always)]
pub fn evaluate(weights: &Table<COUNT>, position: &Chess) -> i32 {
    let blank = || Weighed { sums: Sums::default(), rows: &weights.0 };
    super::evaluate_by(
        &position.board,
        #[inline(always)]
        || super::count(&position.board, blank).map(|tally| tally.sums),
    )
}

/// What the evaluation sees in a position.
#[derive(Clone, Debug)]
pub struct Features {
    /// For White and for Black: the row of each feature that it has, and how often.
    pub counts: [Vec<(usize, f32)>; 2],
    /// The factors on White's lead in the middlegame and in the endgame: if the latter is above
    /// zero, and if it is not.
    pub shares: [[f32; 2]; 2],
}

impl Features {
    /// `None` where the evaluation follows a rule and not the weights.
    pub fn of(position: &Chess) -> Option<Self> {
        let board = &position.board;
        if endgame::against_lone_king(board).is_some() {
            return None;
        }
        let unfaded = 1.0 - f32::from(board.halfmove_clock()) / FADING_PLIES as f32;
        let factor = |share| unfaded * share as f32 / WHOLE as f32;
        Some(Self {
            counts: super::count(board, || Counts(Vec::with_capacity(128))).map(|counts| counts.0),
            shares: Color::ALL.map(|leader| super::shares(board, leader).map(factor)),
        })
    }
}

/// Whether a move neither takes nor promotes.
pub fn is_quiet(position: &Chess, mv: ChessMove) -> bool {
    crate::chess::exchange::gain(&position.board, mv) == 0
}

#[derive(Default)]
struct Weighed<'a> {
    sums: Sums,
    rows: &'a [[i16; 2 * UNITS]],
}

impl Tally for Weighed<'_> {
    #[inline(always)]
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        self.sums.add_row(&self.rows[term.start], count.into());
    }
}

#[derive(Default)]
struct Counts(Vec<(usize, f32)>);

impl Tally for Counts {
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        let count = count.into();
        if count != 0 {
            self.0.push((term.start, count as f32));
        }
    }
}
