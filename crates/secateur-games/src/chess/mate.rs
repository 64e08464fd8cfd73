//! What chess tells the solver, which looks for mates.

use cozy_chess::{
    BitBoard, Board, Piece, PieceMoves, get_between_rays, get_bishop_rays, get_rook_rays,
};
use secateur::{Moves, Probe, Score};

use super::moves::{self, LAST_RANKS};
use super::{ChessMove, exchange};

/// For a position in which the game goes on.
#[inline(always)]
pub(super) fn probe(board: &Board, target: Score) -> Probe<ChessMove> {
    // Only the opponent's move can mate the side to move.
    let probe = Probe::open().at_least(Score::loss_in(2));
    if target <= Score::loss_in(2) {
        probe
    } else if target > Score::win_in(3) {
        let (mates, tried) = mate_in_one(board);
        let probe = probe.nodes(tried);
        if mates { probe.exactly(Score::win_in(1)) } else { probe.at_most(Score::win_in(3)) }
    } else {
        with_only_move(probe, board)
    }
}

/// The fewer replies a move leaves, the sooner it is proved good or bad. A king's flights count
/// for more, since a mate has to take them all.
#[inline(always)]
pub(super) fn rank(board: &Board) -> i32 {
    const FLIGHT: i32 = 5;
    let mut freedom = 0;
    board.generate_moves(|moves| {
        freedom += moves.len() as i32 * if moves.piece == Piece::King { FLIGHT } else { 1 };
        false
    });
    -freedom
}

#[inline(always)]
fn with_only_move(probe: Probe<ChessMove>, board: &Board) -> Probe<ChessMove> {
    let (mut count, mut last) = (0, None);
    board.generate_moves(|moves| {
        count += moves.len();
        last = Some(moves);
        count > 1
    });
    let only = last.filter(|_| count == 1).and_then(|moves| {
        moves.into_iter().next().map(|inner| ChessMove { inner, piece: moves.piece })
    });
    match only {
        Some(mv) => probe.forced(mv),
        None => probe,
    }
}

/// Whether a move mates, and how many were played to find out.
#[inline(always)]
fn mate_in_one(board: &Board) -> (bool, u64) {
    let checks = Checks::new(board);
    let (mut mates, mut tried) = (false, 0);
    moves::for_each_to(
        board,
        BitBoard::FULL,
        |moves| checks.possible(moves),
        |mv| {
            if !mates {
                let mut after = board.clone();
                after.play_unchecked(mv.inner);
                tried += 1;
                mates = !after.checkers().is_empty() && !after.generate_moves(|_| true);
            }
        },
    );
    (mates, tried)
}

/// Every move, with a bonus for what it takes.
#[inline(always)]
pub(super) fn ranked_moves(board: &Board, out: &mut Moves<'_, ChessMove>) {
    moves::for_each(board, |mv| out.push_ranked(mv, exchange::gain(board, mv) / 100));
}

/// The moves that may give check: all that do, and a few special ones that may not.
struct Checks {
    /// For each kind of piece, the squares on which it may check.
    direct: [BitBoard; Piece::NUM],
    /// The pieces that alone stand between a slider and the enemy king.
    shields: BitBoard,
}

impl Checks {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let (us, occupied) = (board.side_to_move(), board.occupied());
        let king = board.king(!us);
        let mut direct = moves::checking_squares(board);
        direct[Piece::Pawn as usize] |= LAST_RANKS | moves::en_passant_target(board);
        // The king castles by moving onto its rook.
        direct[Piece::King as usize] = board.colored_pieces(us, Piece::Rook);

        let queens = board.pieces(Piece::Queen);
        let sliders = get_bishop_rays(king) & (board.pieces(Piece::Bishop) | queens)
            | get_rook_rays(king) & (board.pieces(Piece::Rook) | queens);
        let mut shields = BitBoard::EMPTY;
        for slider in sliders & board.colors(us) {
            let between = get_between_rays(slider, king) & occupied;
            if between.len() == 1 {
                shields |= between;
            }
        }
        Self { direct, shields }
    }

    #[inline(always)]
    fn possible(&self, moves: &PieceMoves) -> BitBoard {
        if self.shields.has(moves.from) {
            BitBoard::FULL
        } else {
            self.direct[moves.piece as usize]
        }
    }
}
