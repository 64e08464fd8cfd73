//! Dodgem, as an ordinary programmer would write it: the four rules and a key.
//!
//! The first player's cars start in the left column and leave on the right; the second's start in
//! the bottom row and leave at the top. A car goes forwards or sideways. A side wins when it has no
//! car left or cannot move.

use secateur::{Game, Key, Moves, Outcome, Player};

const SIZE: i32 = 4;

#[derive(Clone, Hash)]
pub struct Dodgem {
    /// By rows from the bottom.
    cells: Vec<Option<Player>>,
    turn: Player,
}

impl Dodgem {
    pub fn new() -> Self {
        let car = |cell| match (cell / SIZE, cell % SIZE) {
            (1.., 0) => Some(Player::FIRST),
            (0, 1..) => Some(Player::SECOND),
            _ => None,
        };
        Self { cells: (0..SIZE * SIZE).map(car).collect(), turn: Player::FIRST }
    }

    /// Each has the car's cell, and the one that it goes to unless it leaves.
    fn drives(&self) -> Vec<(usize, Option<usize>)> {
        let ways = [[(0, 1), (1, 0), (-1, 0)], [(1, 0), (0, 1), (0, -1)]][self.turn.index()];
        let mut drives = Vec::new();
        for from in (0..self.cells.len()).filter(|&cell| self.cells[cell] == Some(self.turn)) {
            for (way, (up, right)) in ways.into_iter().enumerate() {
                let (row, column) = (from as i32 / SIZE + up, from as i32 % SIZE + right);
                let is_inside = (0..SIZE).contains(&row) && (0..SIZE).contains(&column);
                let to = is_inside.then_some((row * SIZE + column) as usize);
                if to.map_or(way == 0, |to| self.cells[to].is_none()) {
                    drives.push((from, to));
                }
            }
        }
        drives
    }
}

impl Game for Dodgem {
    type Move = (usize, Option<usize>);

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Self::Move>) {
        out.extend(self.drives());
    }

    fn play(&mut self, (from, to): Self::Move) {
        self.cells[from] = None;
        if let Some(to) = to {
            self.cells[to] = Some(self.turn);
        }
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.cells.contains(&Some(self.turn.opponent())) {
            return Some(Outcome::win(self.turn.opponent()));
        }
        self.drives().is_empty().then(|| Outcome::win(self.turn))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }
}
