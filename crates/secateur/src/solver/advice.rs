//! What would help a solve that has been stopped.

use std::fmt;

use super::learning::learns;
use super::memory::Memory;
use crate::Game;
use crate::internal::Diagram;

/// Something that would make a stopped solve faster. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Advice {
    /// The game has no [key](Game::key).
    Key,
    /// The table is full: see [`hash_mib`](super::Solver::hash_mib).
    Memory,
    /// The solver has no [board](super::Solver::board).
    Board,
    /// The board has no symmetry, or is not declared [whole](crate::Layout::whole).
    Symmetry,
}

/// A table this full, in thousandths, loses proofs that it needs again.
const FULL: u32 = 950;

impl Advice {
    /// All that applies, the most useful first.
    pub(super) fn of<G: Game>(game: &G, memory: &Memory, board: Option<&Diagram>) -> Vec<Self> {
        let (key, grid) = (game.key(), board.map(Diagram::grid));
        let needs_images = learns(game) && key.is_none_or(|key| key.shared.is_none());
        let has_images = grid.map(|grid| grid.is_whole && grid.symmetries().len() > 1);
        let all = [
            (Self::Key, key.is_none()),
            (Self::Memory, memory.table.permille_full() >= FULL),
            (Self::Board, needs_images && has_images.is_none()),
            (Self::Symmetry, needs_images && has_images == Some(false)),
        ];
        all.into_iter().filter_map(|(advice, applies)| applies.then_some(advice)).collect()
    }

    /// Its name in JSON: `key`, `memory`, `board` or `symmetry`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Memory => "memory",
            Self::Board => "board",
            Self::Symmetry => "symmetry",
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Key => "a key: without one, a position is proved again each time it is reached",
            Self::Memory => "more memory: the table is full, and forgets what it has proved",
            Self::Board => "a board: with its symmetries, mirror images are proved only once",
            Self::Symmetry => {
                "symmetries: if the rules have any, declare them and that the board is whole"
            }
        })
    }
}
