//! What Othello tells the searches beyond its rules.

use std::sync::LazyLock;

use secateur::{Probe, Score};

use super::cpu::Cpu;
use super::endgame::{Endgame, SETTLED};
use super::evaluation::{View, Weights};
use super::square::{CORNERS, around, count};
use super::{Move, Othello, stability};
use crate::weights::body;

/// With this many or more, the solver orders the moves by a shallow search.
const SCOUTED: i32 = 16;
const DEEPEST_SCOUT: i32 = 12;

// Each reply that a move leaves makes its proof longer, and the more so the farther the end is.
// These costs are in the units of the evaluation.
const REPLY: i32 = 230;
const REPLY_PER_EMPTY: i32 = 60;
const NEAR_THE_END: i32 = 14;
const CORNER_REPLY: i32 = 135;
/// For each empty square beside the player's discs, where a reply may yet come.
const OPENING: i32 = 50;

/// The weights overrate the mover by this much for each empty square beyond [`FREE_EMPTIES`]: half
/// the mean difference between searches of two and three plies, in self-play. Pruning compares
/// evaluations a ply apart, and needs them level. Training takes it into account, so it need not be
/// measured again for new weights.
const OPTIMISM_PER_EMPTY: i32 = 24;
const FREE_EMPTIES: i32 = 5;

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::unfold(const { body(include_bytes!("weights.bin")) }));

impl Othello {
    /// The evaluation of this position, whose mover has `moves`.
    #[inline(always)]
    pub(super) fn estimate(&self, cpu: impl Cpu, moves: u64) -> i32 {
        WEIGHTS.estimate(&self.view(cpu, moves))
    }

    #[inline(always)]
    pub(super) fn view(&self, cpu: impl Cpu, moves: u64) -> View<'_> {
        let (board, patterns) = (self.board, &self.patterns);
        View { board, patterns, moves, replies: cpu.moves(board.passed()) }
    }

    #[inline(always)]
    pub(super) fn optimism(&self) -> i32 {
        OPTIMISM_PER_EMPTY * (self.empties() - FREE_EMPTIES).max(0)
    }

    #[inline(always)]
    pub(super) fn look(&self, cpu: impl Cpu, target: Option<i32>) -> Probe<Move> {
        let moves = cpu.moves(self.board);
        if moves == 0 && cpu.moves(self.board.passed()) == 0 {
            return Probe::over(self.final_outcome(), self.to_move);
        }
        let Some(target) = target else { return Probe::open() };
        if let Some(ceiling) = stability::ceiling_below(self.board, target) {
            return Probe::open().at_most(Score::by(ceiling));
        }
        if moves == 0 { Probe::open().forced(Move::PASS) } else { Probe::open() }
    }

    /// How good this position looks, and how little work it leaves, for the player who has moved.
    #[inline(always)]
    pub(super) fn promise(&self, cpu: impl Cpu) -> i32 {
        let moves = cpu.moves(self.board);
        let work = (REPLY + REPLY_PER_EMPTY * (self.empties() - NEAR_THE_END).max(0))
            * count(moves)
            + CORNER_REPLY * count(moves & CORNERS)
            + OPENING * count(around(self.board.other) & self.board.empty());
        -self.estimate(cpu, moves) - work
    }

    #[inline(always)]
    pub(super) fn search_out(&self, cpu: impl Cpu, target: i32) -> Probe<Move> {
        if self.empties() > SETTLED as i32 {
            return Probe::open();
        }
        let (margin, nodes) = Endgame::settle(cpu, self.board, target);
        let (probe, bound) = (Probe::open().nodes(nodes), Score::by(margin));
        if margin >= target { probe.at_least(bound) } else { probe.at_most(bound) }
    }

    /// Seven plies deeper for every four squares, which keeps scouting a small share of the work.
    #[inline(always)]
    pub(super) fn scouting_depth(&self) -> u32 {
        match self.empties() - SCOUTED {
            ..0 => 0,
            more => (2 + more * 7 / 4).min(DEEPEST_SCOUT) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn empties(&self) -> i32 {
        count(self.board.empty())
    }
}
