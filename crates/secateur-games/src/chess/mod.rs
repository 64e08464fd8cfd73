//! Chess. `cozy-chess` keeps the board and knows the legal moves.

mod board;
mod diagram;
mod endings;
mod evaluation;
mod exchange;
mod fen;
mod mate;
mod material;
mod moves;
mod notation;
mod pgn;

use cozy_chess::{BitBoard, Board, Color, Piece};
use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning};

pub use endings::Endings;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use evaluation::fitting;
pub use moves::ChessMove;

/// The plies without a capture or a pawn move that draw the game.
const FIFTY_MOVES: u8 = 100;

/// A position of chess. White is the first player.
///
/// Threefold repetition, fifty quiet moves and insufficient material draw the game without a claim.
///
/// ```
/// use secateur::{Game, Notation, Outcome, Player};
/// use secateur_games::Chess;
///
/// let game = Chess::new().parse_position("1. f3 e5 2. g4 Qh4#")?;
/// assert_eq!(game.outcome(), Some(Outcome::win(Player::SECOND)));
///
/// let ending = Chess::from_fen("8/8/8/4k3/8/8/8/R3K3 w Q -")?;
/// assert_eq!(ending.san(ending.parse_move("e1c1")?), "O-O-O");
/// # Ok::<(), secateur::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chess {
    board: Board,
}

impl Chess {
    /// The start of a game.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of the move to be played, as in a score sheet: 1 until Black has moved once.
    pub fn move_number(&self) -> u32 {
        self.board.fullmove_number().into()
    }

    /// What the rule on repetition compares, in FEN without the counters.
    #[doc(hidden)]
    pub fn placement(&self) -> String {
        let fields = if moves::can_take_en_passant(&self.board) { 4 } else { 3 };
        self.fen().split(' ').take(fields).collect::<Vec<_>>().join(" ")
    }

    /// The moves that the pieces may make, even after a [draw by rule](Game::drawn_by_rule).
    #[doc(hidden)]
    pub fn playable_moves(&self) -> Vec<ChessMove> {
        let mut list = Vec::new();
        moves::for_each(&self.board, |mv| list.push(mv));
        list
    }

    /// The position to search when nobody has claimed the fifty-move draw: its clock is put back
    /// far enough that a move which loses at once is seen to.
    #[must_use]
    #[doc(hidden)]
    pub fn unclaimed(mut self) -> Self {
        if self.board.halfmove_clock() >= FIFTY_MOVES {
            self.board.set_halfmove_clock(FIFTY_MOVES - 20);
        }
        self
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    #[inline(always)]
    fn can_move(&self) -> bool {
        let (board, us) = (&self.board, self.board.side_to_move());
        let free_pawns = board.colored_pieces(us, Piece::Pawn) - board.pinned();
        let can_step = !moves::ahead(free_pawns, us).is_subset(board.occupied());
        (can_step && !self.in_check()) || board.generate_moves(|_| true)
    }

    #[inline(always)]
    fn rule_says_draw(&self) -> bool {
        self.board.halfmove_clock() >= FIFTY_MOVES || self.has_insufficient_material()
    }

    /// No series of moves can mate: there is one knight at most, or only bishops of one colour.
    #[inline(always)]
    fn has_insufficient_material(&self) -> bool {
        let men = self.board.occupied() ^ self.board.pieces(Piece::King);
        let (knights, bishops) =
            (self.board.pieces(Piece::Knight), self.board.pieces(Piece::Bishop));
        (men == bishops && share_a_colour(bishops)) || (men == knights && knights.len() == 1)
    }
}

#[inline(always)]
fn share_a_colour(squares: BitBoard) -> bool {
    squares.is_subset(BitBoard::DARK_SQUARES) || squares.is_subset(BitBoard::LIGHT_SQUARES)
}

impl Game for Chess {
    type Move = ChessMove;

    #[inline(always)]
    fn to_move(&self) -> Player {
        match self.board.side_to_move() {
            Color::White => Player::FIRST,
            Color::Black => Player::SECOND,
        }
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<'_, ChessMove>) {
        moves::for_each(&self.board, |mv| out.push(mv));
    }

    #[inline(always)]
    fn play(&mut self, mv: ChessMove) {
        self.board.play_unchecked(mv.inner);
    }

    /// Mate comes before the fifty-move rule.
    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.can_move() {
            self.rule_says_draw().then_some(Outcome::DRAW)
        } else if self.in_check() {
            Some(Outcome::win(self.to_move().opponent()))
        } else {
            Some(Outcome::DRAW)
        }
    }

    /// In hundredths of a pawn.
    #[inline(always)]
    fn evaluate(&self) -> i32 {
        evaluation::evaluate(&self.board)
    }

    /// As in the rule on repetition, a double step counts only if the pawn can be taken.
    #[inline(always)]
    fn key(&self) -> Option<Key> {
        let board = &self.board;
        let counts = moves::can_take_en_passant(board);
        Some(Key::prehashed(if counts { board.hash() } else { board.hash_without_ep() }))
    }

    #[inline(always)]
    fn probe(&self, node: &Node) -> Probe<ChessMove> {
        match (self.outcome(), node.target()) {
            (Some(outcome), _) => Probe::over(outcome, self.to_move()),
            (None, Some(target)) => mate::probe(&self.board, target),
            (None, None) => Probe::open(),
        }
    }

    #[inline(always)]
    fn search_moves(&self, node: &Node, out: &mut Moves<'_, ChessMove>) {
        if node.target().is_some() {
            mate::ranked_moves(&self.board, out);
        } else {
            moves::ranked(&self.board, out);
        }
    }

    #[inline(always)]
    fn rank(&self, _: &Node) -> i32 {
        mate::rank(&self.board)
    }

    #[inline(always)]
    fn noisy_moves(&self, out: &mut Moves<'_, ChessMove>) {
        moves::noisy(&self.board, out);
    }

    #[inline(always)]
    fn threatened(&self) -> bool {
        self.in_check()
    }

    /// With only pawns to move, zugzwang is common.
    #[inline(always)]
    fn null_move(&self) -> Option<Self> {
        let board = &self.board;
        let pawns_and_kings = board.pieces(Piece::Pawn) | board.pieces(Piece::King);
        if board.colors(board.side_to_move()).is_subset(pawns_and_kings) {
            return None;
        }
        board.null_move().map(|board| Self { board })
    }

    #[inline(always)]
    fn move_index(&self, mv: &ChessMove) -> Option<usize> {
        Some(mv.piece as usize * 64 + mv.inner.to as usize)
    }

    /// The pawns, and each side's other men.
    #[inline(always)]
    fn families(&self) -> impl IntoIterator<Item = u64> {
        let pawns = self.board.pieces(Piece::Pawn);
        let [white, black] = [Color::White, Color::Black].map(|color| self.board.colors(color));
        let structure = (pawns & white).0.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ pawns.0;
        [structure, (white - pawns).0, (black - pawns).0]
    }

    fn pruning(&self) -> Pruning {
        let margins = Pruning::new().futility(56).reverse_futility(44).exchanges(130);
        let depths = margins.reductions(135).null_move(4).singular(3).correction(80);
        depths.late_moves(7).many_moves(true).spare_rank(moves::CHECK)
    }

    #[inline(always)]
    fn properties(&self) -> Properties {
        Properties::new().drawn_at_occurrence(3).well_ordered()
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some((FIFTY_MOVES - self.board.halfmove_clock()).into())
    }

    #[inline(always)]
    fn drawn_by_rule(&self) -> bool {
        self.rule_says_draw() && self.can_move()
    }

    /// A lone knight, or bishops of one colour, mate only a king that its own men hem in.
    fn may_still_win(&self, player: Player) -> bool {
        let board = &self.board;
        let [pawns, knights, bishops, _, queens, kings] = Piece::ALL.map(|kind| board.pieces(kind));
        let ours = board.colors(Color::index(player.index())) - kings;
        if ours.is_empty() {
            false
        } else if ours.len() == 1 && ours.is_subset(knights) {
            !(board.occupied() - ours - kings - queens).is_empty()
        } else {
            !(ours.is_subset(bishops) && share_a_colour(bishops) && (pawns | knights).is_empty())
        }
    }
}
