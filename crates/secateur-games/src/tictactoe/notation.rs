//! Tic-tac-toe's moves and boards in writing.

use std::fmt;

use secateur::{Notation, NotationError, Player, Record, Sketch, legal_moves};

use super::TicTacToe;
use crate::FROM_ZERO;

const SYMBOLS: [(&str, u8); 4] = [("❌", 1), ("×", 1), ("⭕", 2), ("⬜", 0)];

impl TicTacToe {
    fn from_cells(cells: &[u8]) -> Result<Self, String> {
        let marks = [1, 2].map(|mark| {
            cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u16::from(cell == mark))
        });
        let turn = match marks.map(u16::count_ones) {
            [x, o] if x == o => Player::FIRST,
            [x, o] if x == o + 1 => Player::SECOND,
            [x, o] => {
                return Err(format!(
                    "X has {x} marks and O has {o}, but X moves first and has as many or one more"
                ));
            }
        };
        // Five marks cannot make two lines that have no square in common.
        let board = Self { marks, turn };
        if board.has_line(turn) {
            let [mover, waiter] = [turn, turn.opponent()].map(|side| board.player_name(side));
            return Err(format!(
                "{mover} has three in a line, so {waiter} cannot have moved after it"
            ));
        }
        Ok(board)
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
            [b'0'] => return Err(NotationError::new(format!("the squares are 1 to 9{FROM_ZERO}"))),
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

    /// A move list, or a board.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        Record::new(*self).play_list(text).or_else(|error| {
            let sketch = Sketch::read(self, text, &SYMBOLS)?.ok_or(error)?;
            sketch.play_from(Self::from_cells(sketch.cells()).map_err(NotationError::new)?)
        })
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
