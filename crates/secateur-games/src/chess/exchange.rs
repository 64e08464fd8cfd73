//! Static exchange evaluation: what a capture comes to when both sides keep taking on its square
//! with their least valuable piece, and either may stop.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

use super::{ChessMove, moves};

/// The values that beginners learn, which are exact enough to order captures.
#[inline(always)]
pub(super) fn value(piece: Piece) -> i32 {
    [100, 300, 300, 500, 900, 10_000][piece as usize]
}

/// The material that a move wins at once.
#[inline(always)]
pub(super) fn gain(board: &Board, mv: ChessMove) -> i32 {
    let promotion = mv.inner.promotion.map_or(0, |piece| value(piece) - value(Piece::Pawn));
    mv.victim(board).map_or(0, value) + promotion
}

/// Whether the exchange that `mv` starts loses no material. Pins are not considered.
#[inline(always)]
pub(super) fn holds(board: &Board, mv: ChessMove) -> bool {
    let square = mv.inner.to;
    let mut occupied = board.occupied() - mv.inner.from.bitboard();
    if mv.piece == Piece::Pawn && !occupied.has(square) {
        // Empty or not before, this is where a pawn taken en passant stood.
        occupied -= Square::new(square.file(), mv.inner.from.rank()).bitboard();
    }
    // What the last side to take is left with if its piece is taken in turn. Each side is content
    // as soon as that is enough: the mover with an even trade, the other only with a profit.
    let mut balance = gain(board, mv) - value(mv.inner.promotion.unwrap_or(mv.piece));
    let mut last = board.side_to_move();
    while balance < 0 {
        let Some((piece, from)) = cheapest_attacker(board, square, !last, occupied) else { break };
        occupied -= from.bitboard();
        balance = -balance - 1 - value(piece);
        last = !last;
    }
    last == board.side_to_move()
}

/// The squares that the side which waits attacks, so that most moves need no exchange counted.
pub(super) struct Threats {
    /// For each kind of piece, where a cheaper one would take it.
    by_cheaper: [BitBoard; Piece::NUM],
    all: BitBoard,
}

impl Threats {
    #[inline(always)]
    pub(super) fn new(board: &Board) -> Self {
        let (them, occupied) = (!board.side_to_move(), board.occupied());
        let their = |piece| board.colored_pieces(them, piece);
        let pawn = moves::pawn_attacks(their(Piece::Pawn), them);
        let mut all = pawn;
        for from in their(Piece::Knight) {
            all |= get_knight_moves(from);
        }
        for from in their(Piece::Bishop) {
            all |= get_bishop_moves(from, occupied);
        }
        let minor = all;
        for from in their(Piece::Rook) {
            all |= get_rook_moves(from, occupied);
        }
        let by_cheaper = [BitBoard::EMPTY, pawn, pawn, minor, all, BitBoard::EMPTY];
        for from in their(Piece::Queen) {
            all |= get_bishop_moves(from, occupied) | get_rook_moves(from, occupied);
        }
        Self { by_cheaper, all: all | get_king_moves(board.king(them)) }
    }

    /// Where a cheaper piece would take one of this kind.
    #[inline(always)]
    pub(super) fn by_cheaper(&self, piece: Piece) -> BitBoard {
        self.by_cheaper[piece as usize]
    }

    /// Whether a quiet move loses material.
    #[inline(always)]
    pub(super) fn punish(&self, board: &Board, mv: ChessMove) -> bool {
        let to = mv.inner.to;
        self.by_cheaper[mv.piece as usize].has(to)
            || (mv.piece != Piece::King && self.all.has(to) && !holds(board, mv))
    }
}

#[inline(always)]
fn cheapest_attacker(
    board: &Board,
    square: Square,
    color: Color,
    occupied: BitBoard,
) -> Option<(Piece, Square)> {
    let (diagonal, straight) =
        (get_bishop_moves(square, occupied), get_rook_moves(square, occupied));
    let reach = [
        get_pawn_attacks(square, !color),
        get_knight_moves(square),
        diagonal,
        straight,
        diagonal | straight,
        get_king_moves(square),
    ];
    let men = board.colors(color) & occupied;
    for (piece, reach) in Piece::ALL.into_iter().zip(reach) {
        if let Some(from) = (reach & men & board.pieces(piece)).next_square() {
            return Some((piece, from));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use secateur::Notation;

    use crate::Chess;

    #[test]
    fn a_quiet_move_is_punished_where_the_piece_is_lost() {
        let position = Chess::from_fen("2r1k3/8/1p6/8/3P4/3N4/8/R3K2R w KQ -").unwrap();
        let threats = super::Threats::new(&position.board);
        for (mv, punished) in [
            ("Ra4", false),
            ("Ra5", true),
            ("Nc5", true),
            ("Nc1", false),
            ("Ra8", true),
            ("Rh8+", false),
            ("O-O", false),
        ] {
            let punish = threats.punish(&position.board, position.parse_move(mv).unwrap());
            assert_eq!(punish, punished, "{mv}");
        }
    }

    #[test]
    fn exchanges_are_counted_to_their_end() {
        for (fen, mv, holds) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", true),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5", false),
            ("4k3/8/4p3/3n4/8/2N5/8/4K3 w - -", "Nxd5", true),
            // A rook behind a rook joins in.
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", true),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", false),
            // A king takes only what is undefended.
            ("8/8/4k3/3p4/8/8/8/3RK3 w - -", "Rxd5", false),
            ("8/8/4k3/3p4/8/8/6B1/3RK3 w - -", "Rxd5", true),
            // A defender that would lose by taking back does not.
            ("3qk3/8/8/3p4/8/2N5/8/3RK3 w - -", "Nxd5", true),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b8=Q+", false),
            ("r3k3/1P6/8/8/8/8/8/1R2K3 w - -", "b8=Q+", true),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", true),
        ] {
            let position = Chess::from_fen(fen).unwrap();
            let mv = position.parse_move(mv).unwrap();
            assert_eq!(super::holds(&position.board, mv), holds, "{fen}");
        }
    }
}
