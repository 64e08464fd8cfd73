use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use super::{Cell, piece, step};

/// The first player joins the top to the bottom, and the second the sides. There is no swap.
#[derive(Clone, Debug, Hash)]
pub struct Hex<const N: usize> {
    pub(crate) cells: [[u8; N]; N],
    turn: Player,
    is_won: bool,
}

impl<const N: usize> Default for Hex<N> {
    fn default() -> Self {
        Self { cells: [[0; N]; N], turn: Player::FIRST, is_won: false }
    }
}

impl<const N: usize> Hex<N> {
    /// Marks the rows, or for the second player the columns, that the chain through `at` reaches.
    fn follow(&self, at: Cell, seen: &mut [[bool; N]; N], reached: &mut [bool; N]) {
        seen[at.0][at.1] = true;
        reached[if self.turn == Player::FIRST { at.0 } else { at.1 }] = true;
        for way in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)] {
            if let Some((row, column)) = step(at, way, (N, N))
                && self.cells[row][column] == piece(self.turn)
                && !seen[row][column]
            {
                self.follow((row, column), seen, reached);
            }
        }
    }
}

impl<const N: usize> Game for Hex<N> {
    type Move = Cell;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Cell>) {
        for row in 0..N {
            out.extend((0..N).filter(|&column| self.cells[row][column] == 0).map(|at| (row, at)));
        }
    }

    fn play(&mut self, at: Cell) {
        self.cells[at.0][at.1] = piece(self.turn);
        let mut reached = [false; N];
        self.follow(at, &mut [[false; N]; N], &mut reached);
        self.is_won = reached[0] && reached[N - 1];
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_won.then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}
