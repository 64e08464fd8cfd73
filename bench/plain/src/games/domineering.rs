use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use super::Cell;

/// The first player lays dominoes upright, and the second flat. Whoever cannot has lost.
#[derive(Clone, Debug, Hash)]
pub struct Domineering<const N: usize> {
    pub(crate) covered: [[bool; N]; N],
    turn: Player,
}

impl<const N: usize> Default for Domineering<N> {
    fn default() -> Self {
        Self { covered: [[false; N]; N], turn: Player::FIRST }
    }
}

impl<const N: usize> Domineering<N> {
    fn other_half(&self, (row, column): Cell) -> Cell {
        if self.turn == Player::FIRST { (row + 1, column) } else { (row, column + 1) }
    }

    fn fits(&self, at: Cell) -> bool {
        let (row, column) = self.other_half(at);
        row < N && column < N && !self.covered[at.0][at.1] && !self.covered[row][column]
    }
}

impl<const N: usize> Game for Domineering<N> {
    type Move = Cell;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Cell>) {
        for row in 0..N {
            out.extend((0..N).map(|column| (row, column)).filter(|&at| self.fits(at)));
        }
    }

    fn play(&mut self, at: Cell) {
        for (row, column) in [at, self.other_half(at)] {
            self.covered[row][column] = true;
        }
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_move = (0..N).any(|row| (0..N).any(|column| self.fits((row, column))));
        (!has_move).then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}
