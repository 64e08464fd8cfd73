use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use super::{in_a_row, piece};

/// On 7x6. A move is a column.
#[derive(Clone, Debug, Default, Hash)]
pub struct ConnectFour {
    pub(crate) cells: [[u8; 7]; 6],
    turn: Player,
    is_won: bool,
}

impl Game for ConnectFour {
    type Move = usize;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        out.extend((0..7).filter(|&column| self.cells[0][column] == 0));
    }

    fn play(&mut self, column: usize) {
        let row = (0..6).rev().find(|&row| self.cells[row][column] == 0).unwrap_or(0);
        self.cells[row][column] = piece(self.turn);
        self.is_won = in_a_row(&self.cells, (row, column)) >= 4;
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let won = self.is_won.then(|| Outcome::win(self.turn.opponent()));
        won.or((!self.cells[0].contains(&0)).then_some(Outcome::DRAW))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}
