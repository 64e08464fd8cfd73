//! Three games for three players, on one board of six by six.

use secateur::{Game, Key, Moves, Outcome, Player, Properties};

const SIDE: i8 = 6;
const WAYS: [[i8; 2]; 8] = [[0, 1], [1, 0], [1, 1], [1, -1], [0, -1], [-1, 0], [-1, -1], [-1, 1]];
/// Where each seat starts a race. It runs to the opposite corner.
const CORNERS: [Square; 3] = [[0, 0], [0, SIDE - 1], [SIDE - 1, SIDE - 1]];
const RACE_PLIES: u8 = 24;

type Square = [i8; 2];

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Rules {
    /// A disc goes next to another, and flips every row that it closes. Most discs win.
    Flips,
    /// Discs drop. Each four in a row scores, and so does each three, less.
    Rows,
    /// Four men step or jump towards the far corner. Whoever has got furthest wins.
    Race,
}

#[derive(Clone, Copy, Hash)]
pub struct Three {
    rules: Rules,
    /// A seat's number from 1, or 0.
    cells: [[u8; SIDE as usize]; SIDE as usize],
    plies: u8,
}

fn squares() -> impl Iterator<Item = Square> {
    (0..SIDE * SIDE).map(|at| [at / SIDE, at % SIDE])
}

fn step([row, column]: Square, [down, right]: [i8; 2], steps: i8) -> Square {
    [row + down * steps, column + right * steps]
}

impl Three {
    pub fn new(rules: Rules) -> Self {
        let mut game = Self { rules, cells: Default::default(), plies: 0 };
        for (owner, [row, column]) in (1..).zip(CORNERS) {
            match rules {
                Rules::Flips => game.put([2 + row / 5, 2 + column / 5], owner),
                Rules::Rows => {}
                Rules::Race => squares()
                    .filter(|[r, c]| r.abs_diff(row) < 2 && c.abs_diff(column) < 2)
                    .for_each(|square| game.put(square, owner)),
            }
        }
        game
    }

    fn get(&self, [row, column]: Square) -> Option<u8> {
        self.cells.get(row as usize)?.get(column as usize).copied()
    }

    fn put(&mut self, [row, column]: Square, owner: u8) {
        self.cells[row as usize][column as usize] = owner;
    }

    fn points(&self, seat: usize) -> i32 {
        let own = Some(seat as u8 + 1);
        let points = |at: Square| match self.rules {
            Rules::Flips => 1,
            Rules::Rows => WAYS[..4]
                .iter()
                .map(|&way| {
                    (1..4).take_while(|&steps| self.get(step(at, way, steps)) == own).count()
                })
                .map(|more| [0, 0, 1, 3][more])
                .sum(),
            Rules::Race => {
                i32::from(at[0].abs_diff(CORNERS[seat][0]) + at[1].abs_diff(CORNERS[seat][1]))
            }
        };
        squares().filter(|&at| self.get(at) == own).map(points).sum()
    }

    /// Over the better of the others.
    fn lead(&self, seat: usize) -> i32 {
        self.points(seat) - self.points((seat + 1) % 3).max(self.points((seat + 2) % 3))
    }
}

impl Game for Three {
    /// From and to. A disc comes from where it goes, and a man who cannot move stays.
    type Move = [Square; 2];

    fn to_move(&self) -> Player {
        Player::FIRST
    }

    fn seat_to_move(&self) -> usize {
        usize::from(self.plies % 3)
    }

    fn moves(&self, out: &mut Moves<'_, [Square; 2]>) {
        let own = Some(self.plies % 3 + 1);
        let is_taken = |at| self.get(at).is_some_and(|owner| owner > 0);
        for at in squares() {
            let is_placed = match self.rules {
                Rules::Flips => WAYS.iter().any(|&way| is_taken(step(at, way, 1))),
                Rules::Rows => self.get(step(at, [1, 0], 1)) != Some(0),
                Rules::Race => false,
            };
            if is_placed && !is_taken(at) {
                out.push([at, at]);
            } else if self.rules == Rules::Race && self.get(at) == own {
                let ends = WAYS.map(|way| step(at, way, 1 + i8::from(is_taken(step(at, way, 1)))));
                out.extend(
                    ends.into_iter().filter(|&to| self.get(to) == Some(0)).map(|to| [at, to]),
                );
            }
        }
        if out.is_empty() {
            out.extend(squares().find(|&at| self.get(at) == own).map(|at| [at, at]));
        }
    }

    fn play(&mut self, [from, to]: [Square; 2]) {
        let own = self.plies % 3 + 1;
        self.put(from, 0);
        self.put(to, own);
        for way in WAYS.into_iter().take(if self.rules == Rules::Flips { 8 } else { 0 }) {
            let is_other =
                |&steps: &i8| self.get(step(to, way, steps)).is_some_and(|it| it != 0 && it != own);
            let others = (1..).take_while(is_other).count() as i8;
            if self.get(step(to, way, others + 1)) == Some(own) {
                (1..=others).for_each(|steps| self.put(step(to, way, steps), own));
            }
        }
        self.plies += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        let length = match self.rules {
            Rules::Flips => 33,
            Rules::Rows => 36,
            Rules::Race => RACE_PLIES,
        };
        let winner = || (0..3).find(|&seat| self.lead(seat) > 0);
        (self.plies == length).then(|| winner().map_or(Outcome::DRAW, Outcome::won_by))
    }

    fn seat_estimate(&self, seat: usize) -> f64 {
        f64::from(self.lead(seat))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().players(3).payoffs_between(-1.0, 1.0).variant(self.rules as u64)
    }
}
