//! The last few squares, searched without a table.

use super::board::Board;
use super::cpu::Cpu;
use super::square::{CORNERS, QUADRANTS, Squares, around, count};
use super::stability;

/// The most empty squares that a board may have. With more, the solver's table and the evaluation
/// save more time than they take.
pub(crate) const SETTLED: usize = 10;
/// A power of two above any child's index.
const INDICES: u32 = 16;
/// From this many empty squares on, sorting the moves saves more than it costs.
const SORTED: i32 = 6;

/// A null-window search to the end of the game.
///
/// Each method answers whether the side to move can reach a `target`, with a margin: a lower bound
/// if it reaches the target, and an upper bound if not.
pub(crate) struct Endgame<C> {
    cpu: C,
    /// Counts each move and pass, the last ones too, which are scored without making a board.
    nodes: u64,
}

impl<C: Cpu> Endgame<C> {
    /// The answer for a board, and how many positions below it were entered.
    #[inline(always)]
    pub(crate) fn settle(cpu: C, board: Board, target: i32) -> (i32, u64) {
        let mut search = Self { cpu, nodes: 0 };
        let margin = search.many(board, cpu.moves(board), target);
        (margin, search.nodes)
    }

    #[inline(always)]
    fn many(&mut self, board: Board, moves: u64, target: i32) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            || {
                if moves == 0 {
                    return self.pass(board, target);
                }
                match count(board.empty()) {
                    SORTED.. => self.fewest_replies_first(board, moves, target),
                    3 => self.odd_first::<3>(board, moves, target),
                    4 => self.odd_first::<4>(board, moves, target),
                    _ => self.odd_first::<0>(board, moves, target),
                }
            },
        )
    }

    #[inline(always)]
    fn pass(&mut self, board: Board, target: i32) -> i32 {
        let replies = self.cpu.moves(board.passed());
        if replies == 0 {
            return board.final_margin();
        }
        self.nodes += 1;
        -self.many(board.passed(), replies, 1 - target)
    }

    /// A move that leaves few replies is often good, and quick to prove either way. The
    /// costs were tuned for the fewest nodes on positions of self-play, by SPSA.
    #[inline(always)]
    fn fewest_replies_first(&mut self, board: Board, moves: u64, target: i32) -> i32 {
        let odd = odd_quadrants(board.empty());
        let mut children = [(Board { own: 0, other: 0 }, 0); SETTLED];
        // Each cost has its child's index in its lowest bits.
        let mut costs = [0; SETTLED];
        let mut left = 0;
        for square in Squares(moves) {
            let child = self.play(board, square);
            if let Some(ceiling) = stability::ceiling_below(child, 1 - target) {
                return -ceiling;
            }
            let replies = self.cpu.moves(child);
            let is_alone = around(1 << square) & child.empty() == 0;
            let cost = 8 * count(replies)
                + 5 * count(replies & CORNERS)
                + 2 * (count(!odd & 1 << square) + count(!CORNERS & 1 << square))
                + 2 * i32::from(!is_alone)
                + 7 * i32::from(replies == 0);
            children[left] = (child, replies);
            costs[left] = cost as u32 * INDICES + left as u32;
            left += 1;
        }
        let mut best = i32::MIN;
        while best < target && left > 0 {
            // Most nodes end with their first child, so picking beats sorting.
            left -= 1;
            let mut least = costs[left];
            for cost in &mut costs[..left] {
                (least, *cost) = (least.min(*cost), least.max(*cost));
            }
            let (child, replies) = children[(least % INDICES) as usize];
            best = best.max(-self.many(child, replies, 1 - target));
        }
        best
    }

    /// Whoever plays into a quadrant with an odd number of empty squares tends to get its last.
    /// `EMPTIES` is their number on the whole board where that has code of its own, or else zero.
    #[inline(always)]
    fn odd_first<const EMPTIES: u32>(&mut self, board: Board, mut moves: u64, target: i32) -> i32 {
        let (odd, mut best) = (odd_quadrants(board.empty()), -64);
        loop {
            let square = prefer(prefer(moves, odd), CORNERS).trailing_zeros();
            let child = self.play(board, square);
            best = best.max(-match EMPTIES {
                3 => self.two(child, 1 - target),
                4 => self.three(child, 1 - target),
                _ => match stability::ceiling_below(child, 1 - target) {
                    Some(ceiling) => ceiling,
                    None => self.many(child, self.cpu.moves(child), 1 - target),
                },
            });
            moves ^= 1 << square;
            if best >= target || moves == 0 {
                return best;
            }
        }
    }

    #[inline(always)]
    fn three(&mut self, board: Board, target: i32) -> i32 {
        match self.cpu.moves(board) {
            0 => self.pass(board, target),
            moves => self.odd_first::<3>(board, moves, target),
        }
    }

    #[inline(always)]
    fn two(&mut self, board: Board, target: i32) -> i32 {
        if let Some(margin) = self.either(board, target) {
            return margin;
        }
        let Some(margin) = self.either(board.passed(), 1 - target) else {
            return board.final_margin();
        };
        self.nodes += 1;
        -margin
    }

    /// Tries the last two squares. `None` if neither is legal.
    #[inline(always)]
    fn either(&mut self, board: Board, target: i32) -> Option<i32> {
        let (low, high) = (board.empty().trailing_zeros(), (board.empty() | 1).ilog2());
        let mut best = i32::MIN;
        for (square, last) in [(low, high), (high, low)] {
            let flips = self.cpu.flips(board, square);
            if flips != 0 {
                self.nodes += 1;
                best = best.max(-self.one(board.after(square, flips), last));
                if best >= target {
                    break;
                }
            }
        }
        (best != i32::MIN).then_some(best)
    }

    /// The exact margin with one square left.
    #[inline(always)]
    fn one(&mut self, board: Board, square: u32) -> i32 {
        let lead = 2 * count(board.own) - 63;
        let (margin, plies) = match count(self.cpu.flips(board, square)) {
            0 => match count(self.cpu.flips(board.passed(), square)) {
                0 => (lead + lead.signum(), 0),
                lost => (lead - 2 * lost - 1, 2),
            },
            won => (lead + 2 * won + 1, 1),
        };
        self.nodes += plies;
        margin
    }

    #[inline(always)]
    fn play(&mut self, board: Board, square: u32) -> Board {
        self.nodes += 1;
        board.after(square, self.cpu.flips(board, square))
    }
}

/// Those of `moves` that are `preferred`, or all if none is.
#[inline(always)]
fn prefer(moves: u64, preferred: u64) -> u64 {
    std::hint::select_unpredictable(moves & preferred == 0, moves, moves & preferred)
}

/// The quadrants with an odd number of empty squares.
#[inline(always)]
fn odd_quadrants(empty: u64) -> u64 {
    // Each quadrant's parity gathers on its lowest square, and then fills it.
    let mut parity = empty;
    for step in [1, 2, 8, 16] {
        parity ^= parity >> step;
    }
    (parity & 0x0011_0000_0011) * QUADRANTS[0]
}
