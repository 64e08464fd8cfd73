//! The inside of the chess evaluation, for the tool that fits its weights. It changes with the
//! evaluation, and no promise of stability covers it.

use cozy_chess::Color;

pub use super::terms::{COUNT, TERMS, Term};
pub use super::weights::WEIGHTS;
use super::{OPENING, Tally, endgame};
use crate::Chess;
use crate::chess::ChessMove;

/// In the middlegame, a danger above zero is squared and divided by this.
pub const PLAIN_DANGER: f32 = super::PLAIN_DANGER as f32;

/// What the evaluation sees in a position.
#[derive(Clone, Debug)]
pub struct Features {
    /// The index of each weight that applies, and how often more for White than for Black.
    pub counts: Vec<(u16, i16)>,
    /// The same for the danger that White makes for the enemy king, and that Black does.
    pub dangers: [Vec<(u16, i16)>; 2],
    /// The share of the middlegame's weights; the endgame's have the rest.
    pub middlegame: f32,
    /// The factor on the endgame's sum if that favours White, and if it does not.
    pub scales: [f32; 2],
}

impl Features {
    /// `None` where the evaluation follows a rule and not the weights.
    pub fn of(position: &Chess) -> Option<Self> {
        let board = &position.board;
        if endgame::against_lone_king(board).is_some() {
            return None;
        }
        let [white, black] = super::count::<Counts>(board);
        let difference = std::array::from_fn(|index| white.plain.0[index] - black.plain.0[index]);
        Some(Self {
            counts: Counts(difference).list(),
            dangers: [white.danger.list(), black.danger.list()],
            middlegame: super::phase(board) as f32 / OPENING as f32,
            scales: Color::ALL
                .map(|leader| endgame::scale(board, leader) as f32 / endgame::FULL_SCALE as f32),
        })
    }
}

/// Whether a move neither takes nor promotes.
pub fn is_quiet(position: &Chess, mv: ChessMove) -> bool {
    crate::chess::exchange::gain(&position.board, mv) == 0
}

struct Counts([i16; COUNT]);

impl Counts {
    fn list(&self) -> Vec<(u16, i16)> {
        (0..).zip(self.0).filter(|(_, count)| *count != 0).collect()
    }
}

impl Default for Counts {
    fn default() -> Self {
        Self([0; COUNT])
    }
}

impl Tally for Counts {
    fn add_signed(&mut self, term: Term, count: i32) {
        self.0[term.start] += count as i16;
    }
}
