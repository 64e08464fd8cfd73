//! A game that is any graph, with extra turns and cycles.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Score};

#[derive(Clone, Debug)]
pub enum Room {
    Doors(Player, Vec<usize>),
    End(Outcome),
}

#[derive(Clone, Debug)]
pub struct Maze {
    pub rooms: Rc<[Room]>,
    pub at: usize,
    pub drawn_at: u32,
    /// A room in which `probe` wrongly says that the side to move wins.
    pub boasts_in: Option<usize>,
}

impl Maze {
    pub fn new(rooms: impl Into<Rc<[Room]>>) -> Self {
        Self { rooms: rooms.into(), at: 0, drawn_at: 2, boasts_in: None }
    }

    pub fn random(seed: u64, has_margins: bool) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let size = rng.usize(3..14);
        let room = |index| {
            let player = if rng.bool() { Player::FIRST } else { Player::SECOND };
            match rng.u8(..12) {
                _ if index == 0 => Room::Doors(player, vec![1, rng.usize(..size)]),
                0 => Room::End(Outcome::DRAW),
                1..4 if has_margins => Room::End(Outcome::margin(player, rng.i32(1..4))),
                1..4 => Room::End(Outcome::win(player)),
                _ => Room::Doors(player, (0..rng.usize(1..4)).map(|_| rng.usize(..size)).collect()),
            }
        };
        Self::new((0..size).map(room).collect::<Vec<_>>())
    }

    /// The most plies that `player` needs to force an ending that is `good`, by plain induction.
    pub fn plies_to_force(&self, player: Player, good: impl Fn(Outcome) -> bool) -> Option<u32> {
        let mut forced = vec![false; self.rooms.len()];
        (0..=self.rooms.len() as u32).find(|_| {
            let is_forced = |room: &Room| match room {
                Room::End(outcome) => good(*outcome),
                Room::Doors(mover, doors) if *mover == player => doors.iter().any(|&to| forced[to]),
                Room::Doors(_, doors) => doors.iter().all(|&to| forced[to]),
            };
            forced = self.rooms.iter().map(is_forced).collect();
            forced[self.at]
        })
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.at.hash(state);
    }
}

impl Game for Maze {
    type Move = usize;

    fn to_move(&self) -> Player {
        if let Room::Doors(player, _) = self.rooms[self.at] { player } else { Player::FIRST }
    }

    fn moves(&self, out: &mut Moves<'_, usize>) {
        if let Room::Doors(_, doors) = &self.rooms[self.at] {
            out.extend(0..doors.len());
        }
    }

    fn play(&mut self, door: usize) {
        if let Room::Doors(_, doors) = &self.rooms[self.at] {
            self.at = doors[door];
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Room::End(outcome) = self.rooms[self.at] { Some(outcome) } else { None }
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(self.at as u128))
    }

    fn probe(&self, _: &Node) -> Probe<usize> {
        match self.outcome() {
            Some(outcome) => Probe::over(outcome, self.to_move()),
            None if self.boasts_in == Some(self.at) => Probe::open().exactly(Score::win_in(3)),
            None => Probe::open(),
        }
    }

    fn properties(&self) -> Properties {
        Properties::new().drawn_at_occurrence(self.drawn_at)
    }
}
