//! Connect Four as a beginner writes it: an array, the four rules and `Key::hash`. It answers as
//! `secateur solve --file - --fresh --json` does.

use std::error::Error;
use std::io::stdin;

use secateur::solver::{Request, Solver};
use secateur::{Game, Key, Moves, Outcome, Player};

#[derive(Clone, Default, Hash)]
struct Connect4 {
    /// 0 for an empty cell, else 1 or 2 for its owner.
    columns: [[u8; 6]; 7],
    discs: u8,
    won: bool,
}

impl Connect4 {
    /// How many discs like the one in this cell follow it in a direction.
    fn run(&self, column: usize, row: usize, (across, up): (isize, isize)) -> usize {
        let cell = |steps: isize| {
            let column = self.columns.get(column.checked_add_signed(across * steps)?)?;
            column.get(row.checked_add_signed(up * steps)?)
        };
        (1..4).take_while(|&steps| cell(steps) == cell(0)).count()
    }
}

impl Game for Connect4 {
    type Move = usize;

    fn to_move(&self) -> Player {
        if self.discs.is_multiple_of(2) { Player::FIRST } else { Player::SECOND }
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        out.extend((0..7).filter(|&column| self.columns[column][5] == 0));
    }

    fn play(&mut self, column: usize) {
        let row = self.columns[column].iter().take_while(|&&cell| cell != 0).count();
        self.columns[column][row] = 1 + self.discs % 2;
        self.discs += 1;
        self.won = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(across, up)| {
            self.run(column, row, (across, up)) + self.run(column, row, (-across, -up)) >= 3
        });
    }

    fn outcome(&self) -> Option<Outcome> {
        let won = self.won.then(|| Outcome::win(self.to_move().opponent()));
        won.or((self.discs == 42).then_some(Outcome::DRAW))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new();
    for line in stdin().lines() {
        let mut game = Connect4::default();
        line?.bytes().for_each(|digit| game.play(usize::from(digit - b'1')));
        solver.clear();
        let solution = solver.solve_with(&game, Request::new().best_line(false))?;
        // The usual score counts the discs that the winner has to spare.
        let last_disc = i32::from(game.discs) + solution.lower().plies().unwrap_or(0) as i32;
        let score = solution.lower().points() * ((44 - last_disc) / 2);
        let (nodes, seconds) = (solution.nodes(), solution.elapsed().as_secs_f64());
        println!(r#"{{"score":{score},"nodes":{nodes},"seconds":{seconds}}}"#);
    }
    Ok(())
}
