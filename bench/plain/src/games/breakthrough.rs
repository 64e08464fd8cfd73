use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use super::{Cell, piece, step};

/// Each side has two rows of pawns. The first player starts at the bottom.
#[derive(Clone, Debug, Hash)]
pub struct Breakthrough<const ROWS: usize, const COLUMNS: usize> {
    pub(crate) cells: [[u8; COLUMNS]; ROWS],
    turn: Player,
}

impl<const ROWS: usize, const COLUMNS: usize> Default for Breakthrough<ROWS, COLUMNS> {
    fn default() -> Self {
        let mut cells = [[0; COLUMNS]; ROWS];
        cells[..2].fill([piece(Player::SECOND); COLUMNS]);
        cells[ROWS - 2..].fill([piece(Player::FIRST); COLUMNS]);
        Self { cells, turn: Player::FIRST }
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Game for Breakthrough<ROWS, COLUMNS> {
    type Move = (Cell, Cell);

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, (Cell, Cell)>) {
        let (own, forward) = (piece(self.turn), if self.turn == Player::FIRST { -1 } else { 1 });
        for row in 0..ROWS {
            for column in (0..COLUMNS).filter(|&column| self.cells[row][column] == own) {
                for aside in [-1, 0, 1] {
                    if let Some(to) = step((row, column), (forward, aside), (ROWS, COLUMNS))
                        && let there = self.cells[to.0][to.1]
                        && (there == 0 || aside != 0 && there != own)
                    {
                        out.push(((row, column), to));
                    }
                }
            }
        }
    }

    fn play(&mut self, (from, to): (Cell, Cell)) {
        self.cells[to.0][to.1] = std::mem::take(&mut self.cells[from.0][from.1]);
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = self.turn.opponent();
        let goal = if last == Player::FIRST { 0 } else { ROWS - 1 };
        let is_won = self.cells[goal].contains(&piece(last))
            || !self.cells.iter().any(|row| row.contains(&piece(self.turn)));
        is_won.then(|| Outcome::win(last))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}
