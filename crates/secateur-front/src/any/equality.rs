//! Whether two positions are the same, for strategies.

use std::hash::{Hash, Hasher};

use super::{AnyGame, Of};

pub(super) trait Compares: Send + Sync {
    fn are_same(&self, game: &AnyGame, other: &AnyGame) -> bool;
    fn hash(&self, game: &AnyGame, state: &mut dyn Hasher);
}

impl<G: Eq + Hash + 'static> Compares for Of<G> {
    fn are_same(&self, game: &AnyGame, other: &AnyGame) -> bool {
        game.downcast::<G>() == other.downcast()
    }

    fn hash(&self, game: &AnyGame, mut state: &mut dyn Hasher) {
        game.typed::<G>().hash(&mut state);
    }
}

impl AnyGame {
    /// Fails unless `==` and `hash` are the game's own.
    ///
    /// # Errors
    /// With what the game's author must add.
    pub fn require_equality(&self) -> Result<(), &'static str> {
        self.kind.equality.map(drop).ok_or(
            "a strategy must tell positions apart: \
             add `#[derive(PartialEq, Eq, Hash)]` to the game's type",
        )
    }
}

/// [Without the game's own](AnyGame::require_equality), a position equals only itself.
impl PartialEq for AnyGame {
    fn eq(&self, other: &Self) -> bool {
        self.kind.equality.map_or(std::ptr::eq(self, other), |own| own.are_same(self, other))
    }
}

impl Eq for AnyGame {}

impl Hash for AnyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if let Some(own) = self.kind.equality {
            own.hash(self, state);
        }
    }
}
