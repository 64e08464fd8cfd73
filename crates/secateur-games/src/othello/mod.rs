//! Othello, on the usual board of 8 by 8.

mod board;
mod cpu;
mod endgame;
mod evaluation;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub mod fitting;
mod ggf;
mod knowledge;
mod layout;
mod notation;
mod patterns;
mod square;
mod stability;

use std::fmt;
use std::hash::{Hash, Hasher};

use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning, Score};

use board::Board;
use cpu::{Avx2, Cpu, Portable};
use patterns::Patterns;
use square::{Squares, around, count};

/// A position of Othello. Black is the first player.
///
/// A player with no disc to flip must [pass](Move::PASS). The game ends when neither can move, and
/// its margin is the difference in discs, with the empty squares going to the winner.
///
/// ```
/// use secateur::{Notation, Player};
/// use secateur_games::Othello;
///
/// let game = Othello::new().parse_position("f5 d6 c3")?;
/// assert_eq!(game.position().discs(Player::FIRST).count_ones(), 5);
/// # Ok::<(), secateur::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello {
    board: Board,
    patterns: Patterns,
    to_move: Player,
}

/// A square to play on, or a pass. It is written like `d3`, or `pass`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u8);

impl Move {
    /// The only move of a player who cannot flip a disc.
    pub const PASS: Self = Self(64);

    /// The move on a square from 0 to 63, in the order `a1`, `b1` and so on to `h8`.
    pub fn on(square: u32) -> Option<Self> {
        (square < 64).then_some(Self(square as u8))
    }

    /// The square, or `None` for a pass.
    #[inline(always)]
    pub fn square(self) -> Option<u32> {
        (self != Self::PASS).then_some(self.0.into())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Discs that no game of Othello can lead to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BoardError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("both players have a disc on {0}")]
    Shared(Move),
    #[error("{0} is empty, but the four centre squares are taken from the start")]
    EmptyCentre(Move),
    #[error("the disc on {0} cannot have been played: no chain of discs joins it to the centre")]
    Detached(Move),
}

impl Othello {
    /// The start, with Black to move.
    pub fn new() -> Self {
        Self::of(Board::START, Player::FIRST)
    }

    /// A position from each player's [discs](Self::discs).
    ///
    /// # Errors
    ///
    /// If a square has two discs, a centre square has none, or a disc is cut off from the centre.
    pub fn from_discs(black: u64, white: u64, to_move: Player) -> Result<Self, BoardError> {
        let refuse = |squares: u64, fault: fn(Move) -> Fault| {
            Move::on(squares.trailing_zeros())
                .map_or(Ok(()), |square| Err(BoardError(fault(square))))
        };
        let (discs, centre) = (black | white, !Board::START.empty());
        let joined = (0..count(discs)).fold(centre, |joined, _| around(joined) & discs);
        refuse(black & white, Fault::Shared)?;
        refuse(centre & !discs, Fault::EmptyCentre)?;
        refuse(discs & !joined, Fault::Detached)?;
        let board = Board { own: black, other: white };
        Ok(Self::of(if to_move == Player::FIRST { board } else { board.passed() }, to_move))
    }

    fn of(board: Board, to_move: Player) -> Self {
        Self { board, patterns: Patterns::of(board), to_move }
    }

    /// A player's discs, a bit for each [square](Move::on): `a1` is the lowest.
    pub fn discs(&self, player: Player) -> u64 {
        if player == self.to_move { self.board.own } else { self.board.other }
    }

    #[inline(always)]
    fn final_outcome(&self) -> Outcome {
        Outcome::margin(self.to_move, self.board.final_margin())
    }
}

impl Default for Othello {
    fn default() -> Self {
        Self::new()
    }
}

impl Hash for Othello {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board, self.to_move).hash(state);
    }
}

impl Game for Othello {
    type Move = Move;

    #[inline(always)]
    fn to_move(&self) -> Player {
        self.to_move
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<'_, Move>) {
        list(self.board.moves(), out);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.to_move = self.to_move.opponent();
        (self.board, self.patterns) = match mv.square() {
            Some(square) => {
                let flips = self.board.flips(square);
                (self.board.after(square, flips), self.patterns.after(square, flips))
            }
            None => (self.board.passed(), self.patterns.passed()),
        };
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        (self.board.moves() == 0 && self.board.passed().moves() == 0).then(|| self.final_outcome())
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.estimate(Portable, self.board.moves()) - self.optimism()
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(Key::exact(u128::from(self.board.own) << 64 | u128::from(self.board.other)))
    }

    #[inline(always)]
    fn probe(&self, node: &Node) -> Probe<Move> {
        let target = node.target().map(Score::points);
        match Avx2::of(node) {
            Some(cpu) => self.look(cpu, target),
            None => self.look(Portable, target),
        }
    }

    #[inline(always)]
    fn search_moves(&self, node: &Node, out: &mut Moves<'_, Move>) {
        let squares = match Avx2::of(node) {
            Some(cpu) => cpu.moves(self.board),
            None => self.board.moves(),
        };
        list(squares, out);
    }

    #[inline(always)]
    fn rank(&self, node: &Node) -> i32 {
        match Avx2::of(node) {
            Some(cpu) => self.promise(cpu),
            None => self.promise(Portable),
        }
    }

    #[inline(always)]
    fn settle(&self, node: &Node) -> Probe<Move> {
        let Some(target) = node.target().map(Score::points) else { return Probe::open() };
        match Avx2::of(node) {
            Some(cpu) => self.search_out(cpu, target),
            None => self.search_out(Portable, target),
        }
    }

    #[inline(always)]
    fn scouting(&self) -> u32 {
        self.scouting_depth()
    }

    #[inline(always)]
    fn move_index(&self, mv: &Move) -> Option<usize> {
        Some(mv.0.into())
    }

    fn pruning(&self) -> Pruning {
        Pruning::new().futility(200).reverse_futility(120).singular(15)
    }

    #[inline(always)]
    fn properties(&self) -> Properties {
        Properties::new()
            .margins_up_to(64)
            .never_repeats()
            .well_ordered()
            .evaluation_per_point(evaluation::DISC as u32)
    }
}

/// Lists the moves on `squares`, or a pass if there are none.
#[inline(always)]
fn list(squares: u64, out: &mut Moves<'_, Move>) {
    out.extend(Squares(squares).map(|square| Move(square as u8)));
    if squares == 0 {
        out.push(Move::PASS);
    }
}
