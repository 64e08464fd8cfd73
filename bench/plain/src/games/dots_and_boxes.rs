use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use super::{Cell, step};

/// Whoever closes a box scores it and moves again. The grid holds dots, lines and boxes in turn,
/// so 3 by 3 boxes take 7 by 7 cells.
#[derive(Clone, Debug, Hash)]
pub struct DotsAndBoxes<const ROWS: usize, const COLUMNS: usize> {
    pub(crate) drawn: [[bool; COLUMNS]; ROWS],
    pub(crate) boxes: [u8; 2],
    turn: Player,
}

impl<const ROWS: usize, const COLUMNS: usize> Default for DotsAndBoxes<ROWS, COLUMNS> {
    fn default() -> Self {
        Self { drawn: [[false; COLUMNS]; ROWS], boxes: [0; 2], turn: Player::FIRST }
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Game for DotsAndBoxes<ROWS, COLUMNS> {
    type Move = Cell;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Cell>) {
        for row in 0..ROWS {
            let lines = (1 - row % 2..COLUMNS).step_by(2);
            out.extend(lines.filter(|&column| !self.drawn[row][column]).map(|at| (row, at)));
        }
    }

    fn play(&mut self, at: Cell) {
        self.drawn[at.0][at.1] = true;
        let (drawn, mut closed) = (&self.drawn, 0);
        for way in if at.0.is_multiple_of(2) { [(1, 0), (-1, 0)] } else { [(0, 1), (0, -1)] } {
            if let Some((row, column)) = step(at, way, (ROWS, COLUMNS)) {
                let is_between = drawn[row - 1][column] && drawn[row + 1][column];
                closed += u8::from(is_between && drawn[row][column - 1] && drawn[row][column + 1]);
            }
        }
        self.boxes[self.turn.index()] += closed;
        if closed == 0 {
            self.turn = self.turn.opponent();
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let [first, second] = self.boxes.map(i32::from);
        let is_full = (first + second) as usize == (ROWS / 2) * (COLUMNS / 2);
        is_full.then(|| Outcome::margin(Player::FIRST, first - second))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}
