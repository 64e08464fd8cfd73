//! Connect Four on lists, with unpruned minimax. It shares no code with the real one.

use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct Plain {
    /// Whether each disc is the first player's.
    columns: Vec<Vec<bool>>,
    height: usize,
    discs: usize,
}

impl Plain {
    pub fn new(width: usize, height: usize) -> Self {
        Self { columns: vec![Vec::new(); width], height, discs: 0 }
    }

    pub fn empties(&self) -> usize {
        self.columns.len() * self.height - self.discs
    }

    pub fn moves(&self) -> Vec<u8> {
        (0..)
            .zip(&self.columns)
            .filter(|(_, discs)| discs.len() < self.height)
            .map(|(column, _)| column)
            .collect()
    }

    pub fn play(&mut self, column: u8) {
        self.columns[usize::from(column)].push(self.discs.is_multiple_of(2));
        self.discs += 1;
    }

    pub fn wins(&self, column: u8) -> bool {
        let (x, y) = (isize::from(column), self.columns[usize::from(column)].len() as isize);
        let is_own = |x: isize, y: isize| {
            self.columns.get(x as usize).and_then(|discs| discs.get(y as usize))
                == Some(&self.discs.is_multiple_of(2))
        };
        let run = |dx: isize, dy: isize| {
            (1..4).take_while(|step| is_own(x + dx * step, y + dy * step)).count()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .any(|(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
    }

    /// 2 if the move ends the game, 1 if it lets the opponent end it, else 0.
    pub fn recklessness(&self, column: u8) -> u8 {
        let next = self.after(column);
        if self.wins(column) {
            2
        } else {
            u8::from(next.moves().into_iter().any(|reply| next.wins(reply)))
        }
    }

    /// Whether the side to move can force a win with at most so many moves of its own.
    pub fn wins_within(&self, moves: u32) -> bool {
        let forces = |&column: &u8| moves > 1 && self.after(column).loses_within(moves - 1);
        self.moves().iter().any(|&column| self.wins(column)) || self.moves().iter().any(forces)
    }

    /// Whether the opponent can.
    pub fn loses_within(&self, moves: u32) -> bool {
        let fails = |&column: &u8| !self.wins(column) && self.after(column).wins_within(moves);
        self.empties() > 0 && self.moves().iter().all(fails)
    }

    fn after(&self, column: u8) -> Self {
        let mut next = self.clone();
        next.play(column);
        next
    }

    pub fn move_scores(&self) -> Vec<i32> {
        self.clone().scores(0, &mut HashMap::new())
    }

    /// `added` tells apart the positions of one search: a bit for each disc played in it.
    fn scores(&mut self, added: u128, known: &mut HashMap<u128, i32>) -> Vec<i32> {
        let moves = self.moves();
        let score = |column: u8| {
            if self.wins(column) {
                return self.empties().div_ceil(2) as i32;
            }
            let cell = usize::from(column) * self.height + self.columns[usize::from(column)].len();
            let added = added | 1 << (2 * cell + self.discs % 2);
            if !known.contains_key(&added) {
                self.play(column);
                let reply = self.scores(added, known).into_iter().max().unwrap_or(0);
                self.columns[usize::from(column)].pop();
                self.discs -= 1;
                known.insert(added, -reply);
            }
            known[&added]
        };
        moves.into_iter().map(score).collect()
    }
}
