//! The rule methods, as plain functions.

use super::{Game, MoveList};

/// The legal moves of a position, in the game's order: none once it is over.
///
/// ```
/// assert_eq!(secateur::legal_moves(&secateur_games::TicTacToe::new()).len(), 9);
/// ```
pub fn legal_moves<G: Game>(game: &G) -> Vec<G::Move> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    MoveList::new().fill(|out| game.moves(out)).map(|(mv, _)| mv).collect()
}

/// The position after a legal move, played on a copy.
///
/// ```
/// use secateur::{Game, Player};
///
/// let start = secateur_games::TicTacToe::new();
/// assert_eq!(secateur::after_move(&start, 4).to_move(), Player::SECOND);
/// ```
#[must_use]
pub fn after_move<G: Game>(game: &G, mv: G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}
