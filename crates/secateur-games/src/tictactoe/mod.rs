//! Tic-tac-toe.

mod board;
mod notation;

use secateur::{Game, Key, Moves, Outcome, Player, Properties};

/// The rows, columns and diagonals, with one octal digit a row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const BOARD: u16 = 0o777;

/// Tic-tac-toe. A move is a square from 0 to 8 in reading order, and is written from `1` to `9`.
/// Coordinates from `a1`, at the bottom left, to `c3` are read too.
///
/// ```
/// use secateur::{Game, Notation, Outcome, Player};
/// use secateur_games::TicTacToe;
///
/// let game = TicTacToe::new().parse_position("14253")?;
/// assert_eq!(game.position().outcome(), Some(Outcome::win(Player::FIRST)));
/// # Ok::<(), secateur::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    marks: [u16; 2],
    turn: Player,
}

impl TicTacToe {
    /// The empty board, with X to move.
    pub fn new() -> Self {
        Self::default()
    }

    fn taken(self) -> u16 {
        self.marks[0] | self.marks[1]
    }

    fn has_line(self, player: Player) -> bool {
        LINES.iter().any(|line| line & !self.marks[player.index()] == 0)
    }

    /// How many lines `player` has not blocked.
    fn lines_free_of(self, player: Player) -> i32 {
        LINES.iter().filter(|&line| line & self.marks[player.index()] == 0).count() as i32
    }
}

impl Game for TicTacToe {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend((0..9).filter(|square| self.taken() & (1 << square) == 0));
    }

    fn play(&mut self, square: u8) {
        self.marks[self.turn.index()] |= 1 << square;
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = self.turn.opponent();
        if self.has_line(last) {
            return Some(Outcome::win(last));
        }
        (self.taken() == BOARD).then_some(Outcome::DRAW)
    }

    /// The textbooks' estimate: the lines still open to the mover, less those open to the other.
    fn evaluate(&self) -> i32 {
        self.lines_free_of(self.turn.opponent()) - self.lines_free_of(self.turn)
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(u128::from(self.marks[0]) << 9 | u128::from(self.marks[1])))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats().well_ordered()
    }
}
