//! King and pawn against king, solved backwards when it is first met. The pawn is White's, and each
//! set of squares is one of places for Black's king, so that the whole takes a millisecond.

use std::sync::LazyLock;

use cozy_chess::{BitBoard, Board, Color, Rank, Square, get_king_moves, get_pawn_attacks};

use super::view::{around, down, up};
use crate::chess::moves::beside;

/// For one square of the pawn: by the side to move and White's king, where Black's king loses.
type Wins = [[BitBoard; Square::NUM]; Color::NUM];

const NO_WINS: Wins = [[BitBoard::EMPTY; Square::NUM]; Color::NUM];

static WINS: LazyLock<Vec<Wins>> = LazyLock::new(|| {
    let mut all = vec![NO_WINS; Square::NUM];
    for &pawn in Square::ALL[8..56].iter().rev() {
        all[pawn as usize] = solve(pawn, &all);
    }
    all
});

/// Whether the `owner` of the only man besides the kings, a `pawn`, wins.
pub(super) fn wins(board: &Board, owner: Color, pawn: Square) -> bool {
    let [pawn, king, enemy] =
        [pawn, board.king(owner), board.king(!owner)].map(|square| square.relative_to(owner));
    WINS[pawn as usize][usize::from(board.side_to_move() != owner)][king as usize].has(enemy)
}

/// Adds wins until there are no more. Those with the pawn further on are `known`.
fn solve(pawn: Square, known: &[Wins]) -> Wins {
    let (mut wins, guarded) = (NO_WINS, get_pawn_attacks(pawn, Color::White));
    let advances = Square::ALL.map(|king| by_advancing(pawn, king, known));
    loop {
        let before = wins;
        let [to_move, waiting] = &mut wins;
        for king in !pawn.bitboard() {
            let (near, steps) = (around(king.bitboard()), get_king_moves(king));
            let (legal, safe) = (!(near | pawn.bitboard()), !(near | guarded));
            let won = steps
                .into_iter()
                .fold(advances[king as usize], |won, to| won | waiting[to as usize]);
            to_move[king as usize] = won & legal & safe;
            waiting[king as usize] =
                (legal & next_to(safe)) - next_to(safe - to_move[king as usize]);
        }
        if wins == before {
            return wins;
        }
    }
}

/// Where Black's king loses to a move of the pawn. A new piece wins unless it is taken.
fn by_advancing(pawn: Square, king: Square, known: &[Wins]) -> BitBoard {
    let step = |from: Square| (up(from.bitboard()) - king.bitboard()).next_square();
    let after = |to: Square| known[to as usize][Color::Black as usize][king as usize];
    let Some(next) = step(pawn) else { return BitBoard::EMPTY };
    let won = match pawn.rank() {
        Rank::Seventh if get_king_moves(king).has(next) => BitBoard::FULL,
        Rank::Seventh => !get_king_moves(next),
        Rank::Second => after(next) | step(next).map_or(BitBoard::EMPTY, after),
        _ => after(next),
    };
    won - next.bitboard()
}

/// The squares from which a king can step onto one of these.
fn next_to(squares: BitBoard) -> BitBoard {
    let wide = squares | beside(squares);
    beside(squares) | up(wide) | down(wide)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_wins_are_as_many_as_published() {
        let count = |mover: usize| -> u32 {
            super::WINS.iter().flat_map(|wins| wins[mover]).map(cozy_chess::BitBoard::len).sum()
        };
        assert_eq!([count(0), count(1)], [124_960, 97_604]);
    }
}
