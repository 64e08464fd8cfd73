//! Nim, whose winner is known in closed form, and which is large enough to start threads.

use std::sync::Arc;

use secateur::{Game, Key, Moves, Outcome, Player};

#[derive(Clone)]
pub struct Nim {
    pub heaps: [u16; 4],
    pub most: u16,
    pub keyed: bool,
    turn: Player,
    /// Called with every move that is played.
    pub spy: Arc<dyn Fn() + Send + Sync>,
}

impl Nim {
    pub fn new(heaps: [u16; 4]) -> Self {
        Self { heaps, most: u16::MAX, keyed: true, turn: Player::FIRST, spy: Arc::new(|| ()) }
    }

    pub fn spied(self, spy: impl Fn() + Send + Sync + 'static) -> Self {
        Self { spy: Arc::new(spy), ..self }
    }

    /// Bouton's theorem.
    pub fn is_won(&self) -> bool {
        self.heaps.iter().fold(0, |sum, heap| sum ^ heap) != 0
    }
}

impl Game for Nim {
    type Move = (usize, u16);

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Self::Move>) {
        for (heap, &stones) in self.heaps.iter().enumerate() {
            out.extend((1..=stones.min(self.most)).map(|take| (heap, take)));
        }
    }

    fn play(&mut self, (heap, take): Self::Move) {
        (self.spy)();
        self.heaps[heap] -= take;
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heaps == [0; 4]).then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        self.keyed.then(|| Key::hash(&self.heaps))
    }
}
