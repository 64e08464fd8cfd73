//! What Othello tells the searches beyond its rules.

use secateur::{Moves, Probe, Score};

use super::cpu::Cpu;
use super::endgame::Endgame;
use super::square::{CORNERS, Squares, around, count};
use super::{Move, Othello, stability};

/// With this many empty squares or fewer, the game answers the solver's question itself.
const SETTLED: i32 = 6;

impl Othello {
    #[inline(always)]
    pub(super) fn estimate(&self) -> i32 {
        let board = self.board;
        let lead = |squares: u64| count(board.own & squares) - count(board.other & squares);
        100 * (count(board.moves()) - count(board.passed().moves())) + 800 * lead(CORNERS)
            - 250 * lead(around(CORNERS & board.empty()))
            - 40 * lead(around(board.empty()))
    }

    #[inline(always)]
    pub(super) fn look(&self, cpu: impl Cpu, target: Option<i32>) -> Probe<Move> {
        let board = self.board;
        let moves = cpu.moves(board);
        if moves == 0 && cpu.moves(board.passed()) == 0 {
            return Probe::over(self.final_outcome(), self.to_move);
        }
        let Some(target) = target else { return Probe::open() };
        if count(board.empty()) <= SETTLED {
            let (margin, nodes) = Endgame::settle(cpu, board, moves, target);
            let (probe, bound) = (Probe::open().nodes(nodes), Score::by(margin));
            return if margin >= target { probe.at_least(bound) } else { probe.at_most(bound) };
        }
        if let Some(ceiling) = stability::ceiling_below(board, target) {
            return Probe::open().at_most(Score::by(ceiling));
        }
        let probe = Probe::open().rank(-count(moves) - count(moves & CORNERS));
        if moves == 0 { probe.forced(Move::PASS) } else { probe }
    }

    #[inline(always)]
    pub(super) fn list_moves(&self, cpu: impl Cpu, out: &mut Moves<'_, Move>) {
        out.extend(Squares(cpu.moves(self.board)).map(|square| Move(square as u8)));
        if out.is_empty() {
            out.push(Move::PASS);
        }
    }
}
