//! Hex, as a whole page: the four rules, a board and a `main`. Copy it for a game of your own.
//!
//! ```sh
//! cargo run -p secateur-page --example hex-page
//! ```

use secateur::{Board, Game, Layout, Moves, Outcome, Player, Symmetry};

fn main() -> std::process::ExitCode {
    secateur_page::page!("Hex", Hex::default())
        .sides("Blue", "Red")
        .rules("Take turns to place a stone. Blue joins top and bottom, and Red left and right.")
        .main()
}

const SIZE: usize = 5;

#[derive(Clone, Default)]
pub(crate) struct Hex {
    /// 0 for an empty cell, 1 for Blue and 2 for Red.
    cells: [[u8; SIZE]; SIZE],
    turn: Player,
    winner: Option<Player>,
}

impl Board for Hex {
    fn layout(&self) -> Layout {
        Layout::grid(SIZE, SIZE)
            .hexagonal()
            .numbered_from_top()
            .pieces("↕", "↔")
            .symmetry(Symmetry::HALF_TURN)
            .symmetry(Symmetry::DIAGONAL.swapping_sides())
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[row][column]
    }
}

impl Game for Hex {
    type Move = [usize; 2];

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, [usize; 2]>) {
        let all = (0..SIZE * SIZE).map(|at| [at / SIZE, at % SIZE]);
        out.extend(all.filter(|&[row, column]| self.cells[row][column] == 0));
    }

    fn play(&mut self, [row, column]: [usize; 2]) {
        self.cells[row][column] = 1 + self.turn.index() as u8;
        if self.edges_reached([row, column], &mut self.cells.clone()) == 0b11 {
            self.winner = Some(self.turn);
        }
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::win)
    }
}

impl Hex {
    /// A bit for each of the mover's edges that the chain through this cell touches.
    fn edges_reached(&self, [row, column]: [usize; 2], unseen: &mut [[u8; SIZE]; SIZE]) -> u8 {
        let side = self.turn.index();
        if row >= SIZE || column >= SIZE || usize::from(unseen[row][column]) != 1 + side {
            return 0;
        }
        unseen[row][column] = 0;
        let along = [row, column][side];
        let mut edges = u8::from(along == 0) | u8::from(along == SIZE - 1) << 1;
        for (down, right) in [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)] {
            let next = [row.wrapping_add_signed(down), column.wrapping_add_signed(right)];
            edges |= self.edges_reached(next, unseen);
        }
        edges
    }
}
