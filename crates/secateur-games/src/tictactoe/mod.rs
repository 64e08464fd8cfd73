//! Tic-tac-toe.

mod board;

use std::fmt;

use secateur::{
    Game, Key, Moves, Notation, NotationError, Outcome, Player, Properties, legal_moves,
};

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
        if LINES.iter().any(|line| line & !self.marks[last.index()] == 0) {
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

impl Notation for TicTacToe {
    fn move_name(&self, square: &u8) -> String {
        (square + 1).to_string()
    }

    fn parse_move(&self, name: &str) -> Result<u8, NotationError> {
        let square = match *name.to_ascii_lowercase().as_bytes() {
            [digit @ b'1'..=b'9'] => digit - b'1',
            [file @ b'a'..=b'c', rank @ b'1'..=b'3'] => 3 * (b'3' - rank) + (file - b'a'),
            _ => return Err(NotationError::illegal_move(self, name)),
        };
        if legal_moves(self).contains(&square) {
            Ok(square)
        } else {
            Err(NotationError::new(format!("square {name} is taken")))
        }
    }

    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        let length = if word.starts_with(|c: char| c.is_ascii_digit()) { 1 } else { 2 };
        word.get(..length).unwrap_or(word)
    }

    fn player_name(&self, player: Player) -> String {
        ["X", "O"][player.index()].to_owned()
    }
}

impl fmt::Display for TicTacToe {
    /// An empty square shows its name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |square: u8| match self.marks.map(|marks| marks >> square & 1) {
            [1, _] => 'X',
            [_, 1] => 'O',
            _ => char::from(b'1' + square),
        };
        let rows =
            [0, 3, 6].map(|at| format!(" {} | {} | {}", cell(at), cell(at + 1), cell(at + 2)));
        f.write_str(&rows.join("\n---+---+---\n"))
    }
}
