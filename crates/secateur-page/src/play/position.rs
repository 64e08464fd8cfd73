//! All that the page shows of a position.

use secateur::{Game, Notation, Player, Record, Score};
use secateur_front::AnyGame;
use serde::Serialize;

use super::board::{Board, diagram};
use super::moves::{self, Move};
use crate::fault::Result;

#[derive(Serialize)]
pub(super) struct Position {
    board: Option<Board>,
    picture: String,
    /// The moves so far, each with the index of its player and whether it was implied.
    history: Vec<(String, usize, bool)>,
    mover: usize,
    /// None once the game is over.
    legal: Vec<Move>,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Ending {
    winner: Option<usize>,
    margin: Option<i32>,
}

impl Position {
    pub(super) fn of(record: &Record<AnyGame>, names: Vec<String>) -> Result<Self> {
        let game = record.position();
        let ending = record.outcome().map(|outcome| {
            let score = game.spoken_score(Score::of(outcome, game.to_move()));
            let has_margin = outcome.winner().is_some() && score.plies().is_none();
            let winner = outcome.winner().map(Player::index);
            Ending { winner, margin: has_margin.then(|| score.points().abs()) }
        });
        let boards = diagram(game)?.zip(diagram(record.history().last().unwrap_or(game))?);
        let played = names.into_iter().zip(record.history().iter().zip(record.moves()));
        let history = played.map(|(name, (game, mv))| {
            (name, game.to_move().index(), game.implied_move().as_ref() == Some(mv))
        });
        Ok(Self {
            picture: if boards.is_none() { game.to_string() } else { String::new() },
            board: boards.map(|(now, before)| Board::new(&now, &before)),
            history: history.collect(),
            mover: game.to_move().index(),
            legal: if ending.is_some() { Vec::new() } else { moves::legal(game)? },
            ending,
        })
    }
}
