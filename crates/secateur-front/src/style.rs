//! How a result gives moves and estimates.

use secateur::{Game, Notation};
use secateur_tree::Number;

/// How a result gives the moves and estimates of a game.
pub trait Style<G: Game> {
    /// What stands for a move.
    type Move: Clone;

    /// Moves that are played one after another from `game`.
    fn line(&self, game: &G, line: &[G::Move]) -> Vec<Self::Move>;

    /// What an [evaluation](Game::evaluate) stands for.
    fn estimate(&self, evaluation: i32) -> Number {
        evaluation.into()
    }
}

/// Moves in the game's notation, and estimates as they are.
#[derive(Clone, Copy, Debug)]
pub struct ByName;

impl<G: Notation> Style<G> for ByName {
    type Move = String;

    fn line(&self, game: &G, line: &[G::Move]) -> Vec<String> {
        game.line_names(line)
    }
}
