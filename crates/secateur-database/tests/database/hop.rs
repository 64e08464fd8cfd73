//! A game with cycles, of any size, that counts its moves and can be made to break the rules.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use secateur::{Game, Moves, Numbered, Numbering, Outcome, Player, Properties, Stop};
use secateur_database::Positions;

#[derive(Default)]
pub struct Ring {
    pub size: u64,
    /// Whoever is to move on a multiple of this has lost.
    pub traps: u64,
    pub properties: Properties,
    /// A place that has neither a move nor an outcome.
    pub dead_end: Option<u64>,
    pub played: AtomicU64,
    /// It is stopped once so many moves have been played.
    pub stop: (Stop, u64),
}

/// A token on a ring, which hops to one of three places.
#[derive(Clone)]
pub struct Hop {
    pub ring: Arc<Ring>,
    pub place: u64,
    turn: Player,
}

impl Ring {
    pub fn of(size: u64) -> Self {
        Self { size, traps: 23, ..Self::default() }
    }

    pub fn start(self) -> Hop {
        Hop { ring: Arc::new(self), place: 1, turn: Player::FIRST }
    }
}

impl Hop {
    /// Those that can be reached, and those that are numbered.
    pub fn positions(&self) -> [Positions<Self>; 2] {
        [Positions::reachable(self), Positions::numbered(self, "").unwrap()]
    }
}

impl Hash for Hop {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place.hash(hasher);
    }
}

impl Game for Hop {
    type Move = u64;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, u64>) {
        out.extend([2, 3, 7].into_iter().filter(|_| self.ring.dead_end != Some(self.place)));
    }

    fn play(&mut self, factor: u64) {
        self.place =
            ((u128::from(self.place) * u128::from(factor) + 1) % u128::from(self.ring.size)) as u64;
        self.turn = self.turn.opponent();
        if self.ring.played.fetch_add(1, Relaxed) + 1 == self.ring.stop.1 {
            self.ring.stop.0.stop();
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.place.is_multiple_of(self.ring.traps).then(|| Outcome::win(self.turn.opponent()))
    }

    fn properties(&self) -> Properties {
        self.ring.properties
    }
}

/// The places below some number, which is the material, or else all.
pub struct Places(Hop, u64);

impl Numbered for Hop {
    type Numbering = Places;

    fn numbering(&self, material: &str) -> Result<Places, String> {
        Ok(Places(self.clone(), material.parse().unwrap_or(self.ring.size)))
    }
}

impl Numbering<Hop> for Places {
    fn count(&self) -> u64 {
        self.1
    }

    fn number(&self, game: &Hop) -> Option<u64> {
        Some(game.place).filter(|place| *place < self.1)
    }

    fn position(&self, place: u64) -> Option<Hop> {
        Some(Hop { place, ..self.0.clone() })
    }
}
