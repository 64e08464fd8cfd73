//! EinStein würfelt nicht, as an ordinary programmer would write it.

use secateur::{Game, Key, Moves, Outcome, Player, Properties};

/// Each side counts its squares from its own corner, five to a row.
#[derive(Clone, Copy, Hash)]
pub struct EinStein<const EVALUATES: bool> {
    cubes: [[Option<u8>; 6]; 2],
    die: Option<u8>,
    turn: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Die(u8),
    Step { cube: u8, to: u8 },
}

impl<const EVALUATES: bool> EinStein<EVALUATES> {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let cubes = [0, 1].map(|_| {
            let mut squares = [0, 1, 2, 5, 6, 10].map(Some);
            random.shuffle(&mut squares);
            squares
        });
        Self { cubes, die: None, turn: Player::FIRST }
    }

    /// The cube with this number, or else the nearest on each side of it.
    fn movable(cubes: &[Option<u8>; 6], die: usize) -> [Option<usize>; 2] {
        let lower = (0..=die).rev().find(|&cube| cubes[cube].is_some());
        [lower, (die..6).find(|&cube| cubes[cube].is_some()).filter(|&cube| Some(cube) != lower)]
    }

    /// How near the goal the cube is that a roll lets a side move, summed over the rolls.
    fn prospects(&self, side: Player) -> i32 {
        let cubes = &self.cubes[side.index()];
        let nearness = |cube: usize| cubes[cube].map_or(0, |at| 1 << (at / 5).min(at % 5));
        let best = |die| Self::movable(cubes, die).into_iter().flatten().map(nearness).max();
        (0..6).filter_map(best).sum()
    }
}

macro_rules! rules {
    () => {
        type Move = Move;

        fn to_move(&self) -> Player {
            self.turn
        }

        fn chance_to_move(&self) -> bool {
            self.die.is_none()
        }

        fn moves(&self, out: &mut Moves<'_, Move>) {
            let Some(die) = self.die else { return out.extend((0..6).map(Move::Die)) };
            let cubes = &self.cubes[self.turn.index()];
            for cube in Self::movable(cubes, die.into()).into_iter().flatten() {
                let at = cubes[cube].unwrap_or_default();
                let steps = [(1, at % 5 < 4), (5, at < 20), (6, at % 5 < 4 && at < 20)];
                let open = steps.into_iter().filter(|(_, is_open)| *is_open);
                out.extend(open.map(|(step, _)| Move::Step { cube: cube as u8, to: at + step }));
            }
        }

        fn play(&mut self, mv: Move) {
            let (cube, to) = match mv {
                Move::Die(die) => return self.die = Some(die),
                Move::Step { cube, to } => (cube, to),
            };
            for (side, square) in [(self.turn, to), (self.turn.opponent(), 24 - to)] {
                for other in &mut self.cubes[side.index()] {
                    other.take_if(|at| *at == square);
                }
            }
            self.cubes[self.turn.index()][usize::from(cube)] = Some(to);
            (self.die, self.turn) = (None, self.turn.opponent());
        }

        fn outcome(&self) -> Option<Outcome> {
            let last = self.turn.opponent();
            let has_won = self.cubes[last.index()].contains(&Some(24))
                || self.cubes[self.turn.index()] == [None; 6];
            has_won.then_some(Outcome::win(last))
        }

        fn key(&self) -> Option<Key> {
            Some(Key::hash(self))
        }

        fn properties(&self) -> Properties {
            Properties::new().payoffs_between(-1.0, 1.0).evaluation_per_point(50)
        }
    };
}

impl Game for EinStein<false> {
    rules!();
}

impl Game for EinStein<true> {
    rules!();

    fn evaluate(&self) -> i32 {
        self.prospects(self.turn) - self.prospects(self.turn.opponent())
    }
}
