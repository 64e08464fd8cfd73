use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use super::{Cell, piece, step};

/// A stone takes an enemy next to it. Whoever cannot move has lost.
#[derive(Clone, Debug, Hash)]
pub struct Clobber<const ROWS: usize, const COLUMNS: usize> {
    pub(crate) cells: [[u8; COLUMNS]; ROWS],
    turn: Player,
}

impl<const ROWS: usize, const COLUMNS: usize> Default for Clobber<ROWS, COLUMNS> {
    fn default() -> Self {
        let row = |row: usize| std::array::from_fn(|column| 1 + ((row + column) % 2) as u8);
        Self { cells: std::array::from_fn(row), turn: Player::FIRST }
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Clobber<ROWS, COLUMNS> {
    /// Calls `found` for each move, until it returns true.
    fn any_move(&self, mut found: impl FnMut((Cell, Cell)) -> bool) -> bool {
        let (own, enemy) = (piece(self.turn), piece(self.turn.opponent()));
        for row in 0..ROWS {
            for column in (0..COLUMNS).filter(|&column| self.cells[row][column] == own) {
                for way in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
                    if let Some(to) = step((row, column), way, (ROWS, COLUMNS))
                        && self.cells[to.0][to.1] == enemy
                        && found(((row, column), to))
                    {
                        return true;
                    }
                }
            }
        }
        false
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Game for Clobber<ROWS, COLUMNS> {
    type Move = (Cell, Cell);

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, (Cell, Cell)>) {
        self.any_move(|mv| {
            out.push(mv);
            false
        });
    }

    fn play(&mut self, (from, to): (Cell, Cell)) {
        self.cells[to.0][to.1] = std::mem::take(&mut self.cells[from.0][from.1]);
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        (!self.any_move(|_| true)).then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}
