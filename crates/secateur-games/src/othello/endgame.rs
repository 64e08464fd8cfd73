//! The last few squares, searched without table or move lists.

use super::board::Board;
use super::cpu::Cpu;
use super::square::{CORNERS, Squares, count};
use super::stability;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0_u64 << 32];

/// A null-window search to the end of the game.
///
/// Each method answers whether the side to move can reach a `target`, with a margin: a lower bound
/// if it reaches the target, and an upper bound if not.
pub(super) struct Endgame<C> {
    cpu: C,
    nodes: u64,
}

impl<C: Cpu> Endgame<C> {
    /// The answer for a board whose mover has `moves`, and how many positions below it were entered.
    #[inline(always)]
    pub(super) fn settle(cpu: C, board: Board, moves: u64, target: i32) -> (i32, u64) {
        let mut search = Self { cpu, nodes: 0 };
        let margin = search.expand(board, moves, target);
        (margin, search.nodes)
    }

    #[inline(always)]
    fn expand(&mut self, board: Board, moves: u64, target: i32) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            || self.many(board, moves, target),
        )
    }

    #[inline(always)]
    fn many(&mut self, board: Board, moves: u64, target: i32) -> i32 {
        if moves == 0 {
            let replies = self.cpu.moves(board.passed());
            if replies == 0 {
                return board.final_margin();
            }
            self.nodes += 1;
            return -self.expand(board.passed(), replies, 1 - target);
        }
        if let Some(ceiling) = stability::ceiling_below(board, target) {
            return ceiling;
        }
        let (odd, mut best) = (odd_quadrants(board.empty()), -64);
        for class in [odd & CORNERS, odd & !CORNERS, !odd & CORNERS, !odd & !CORNERS] {
            for square in Squares(moves & class) {
                let child = board.after(square, self.cpu.flips(board, square));
                self.nodes += 1;
                best = best.max(-self.expand(child, self.cpu.moves(child), 1 - target));
                if best >= target {
                    return best;
                }
            }
        }
        best
    }
}

/// The quadrants with an odd number of empty squares. Whoever plays into one tends to get its
/// last square.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * (count(empty & quadrant) as u64 & 1);
    }
    odd
}
