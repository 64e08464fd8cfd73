//! What both searches remember of the moves that have been good elsewhere: histories and killers.
//!
//! The engine learns from cutoffs and the solver from the cost of proofs, so each has its own rule
//! for changing the scores.

mod lexicon;

pub(crate) use lexicon::{Bookmark, Lexicon, Register};

use crate::Player;
use crate::game::MOVE_INDICES;

/// The name of a null move, and of the move before the first.
pub(crate) const NO_NAME: u16 = MOVE_INDICES as u16 - 1;
const NO_KILLERS: [u16; 2] = [u16::MAX; 2];
/// Plies this far apart share their killers.
const PLIES: usize = 256;

/// `SCORES` scores: one for each move, and for each move after each other one. Their rows begin
/// `ROW` apart, so they overlap in a game with more moves than that, which costs only accuracy.
#[derive(Clone)]
pub(crate) struct Experience<S, const SCORES: usize, const ROW: usize> {
    pub(crate) register: Register,
    scores: Box<[S; SCORES]>,
    plies: [Ply; PLIES],
}

#[derive(Clone, Copy)]
struct Ply {
    /// The last two moves that were good here, the newer first.
    killers: [u16; 2],
    /// The move that led here.
    last_move: u16,
}

const NEW_PLY: Ply = Ply { killers: NO_KILLERS, last_move: NO_NAME };

/// What the scores of a node's moves depend on.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// Where they begin: by themselves, as replies to the last move, and as sequels to the one before.
    pub(crate) rows: [usize; 3],
    pub(crate) killers: [u16; 2],
    pub(crate) ply: usize,
}

impl<S: Copy + Default, const SCORES: usize, const ROW: usize> Experience<S, SCORES, ROW> {
    pub(crate) fn new() -> Self {
        Self { register: Register::default(), scores: zeros(), plies: [NEW_PLY; PLIES] }
    }

    /// Forgets what belongs to one root, and keeps the scores.
    pub(crate) fn forget_plies(&mut self) {
        self.plies.fill(NEW_PLY);
    }

    /// Notes the move that leads to `ply`.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, ply: usize, name: u16) {
        self.plies[ply % PLIES].last_move = name;
    }

    /// The move that led to `ply`, and the one before.
    #[inline(always)]
    pub(crate) fn last_moves(&self, ply: usize) -> [u16; 2] {
        [self.plies[ply % PLIES].last_move, self.plies[ply.saturating_sub(1) % PLIES].last_move]
    }

    #[inline(always)]
    pub(crate) fn context(&self, player: Player, ply: usize) -> Context {
        let [last, before] = self.last_moves(ply);
        let replies = 2 * MOVE_INDICES + (usize::from(last) * 4 + player.index()) * ROW;
        let sequels = 2 * MOVE_INDICES + (usize::from(before) * 4 + 2 + player.index()) * ROW;
        let rows = [player.index() * MOVE_INDICES, replies, sequels];
        Context { rows, killers: self.killers(ply), ply }
    }

    #[inline(always)]
    pub(crate) fn score(&self, row: usize, name: u16) -> S {
        self.scores[(row + usize::from(name)) % SCORES]
    }

    #[inline(always)]
    pub(crate) fn score_mut(&mut self, row: usize, name: u16) -> &mut S {
        &mut self.scores[(row + usize::from(name)) % SCORES]
    }

    #[inline(always)]
    pub(crate) fn killers(&self, ply: usize) -> [u16; 2] {
        self.plies[ply % PLIES].killers
    }

    #[inline(always)]
    pub(crate) fn add_killer(&mut self, ply: usize, name: u16) {
        let killers = &mut self.plies[ply % PLIES].killers;
        if killers[0] != name {
            *killers = [name, killers[0]];
        }
    }

    #[inline(always)]
    pub(crate) fn forget_killers(&mut self, ply: usize) {
        self.plies[ply % PLIES].killers = NO_KILLERS;
    }
}

/// An array that is too large to be made on the stack. Its pages cost nothing until they are used.
#[expect(clippy::unnecessary_box_returns)]
pub(crate) fn zeros<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("the length is right")
}
