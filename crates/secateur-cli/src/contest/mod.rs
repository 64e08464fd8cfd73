//! What `secateur match` has for chess alone: UCI programs as players, and PGN.

mod declared;
mod info;
mod pgn;
mod process;
mod program;

use secateur_front::{AnyGame, AnyMove};
use secateur_games::Chess;
use secateur_games::chess::ChessMove;

pub use pgn::Pgn;
pub use program::entrant;

fn chess(game: &AnyGame) -> &Chess {
    game.downcast().expect("a match asks whether its game is chess")
}

fn chess_move(mv: &AnyMove) -> ChessMove {
    *mv.downcast().expect("a match asks whether its game is chess")
}
