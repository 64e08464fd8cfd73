//! A game with a notation, but no board.

use std::fmt;

use secateur::{Game, Moves, Notation, Outcome, Player};

/// Take one to three stones. Whoever takes the last one wins.
#[derive(Clone)]
pub struct Pile {
    stones: u8,
    turn: Player,
}

impl Pile {
    pub fn new(stones: u8) -> Self {
        Self { stones, turn: Player::FIRST }
    }
}

impl Game for Pile {
    type Move = u8;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend(1..=self.stones.min(3));
    }

    fn play(&mut self, take: u8) {
        *self = Self { stones: self.stones - take, turn: self.turn.opponent() };
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
    }
}

impl Notation for Pile {
    fn move_name(&self, take: &u8) -> String {
        ["one", "two", "three"][usize::from(*take) - 1].to_owned()
    }

    fn player_name(&self, player: Player) -> String {
        ["Ann", "Bob"][player.index()].to_owned()
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} stones", self.stones)
    }
}
