//! Games of any kind, as lines of JSON.

use secateur::{Game, Player};
use secateur_front::words;
use serde_json::json;

use super::transcript::Writer;

/// `openings` are the match's, as they are written.
pub fn log_writer(openings: Vec<String>) -> Writer {
    Box::new(move |game, names| {
        let moves = words::moves_played(&game.record);
        let mut object = json!({
            "number": game.number,
            "players": names,
            "opening": openings[(game.number - 1) / 2 % openings.len()],
            "moves": moves[moves.len() - game.times.len()..],
            "winner": game.outcome.winner().map(Player::index),
            "margin": game.outcome.winning_margin(),
            "ending": game.ending.to_string(),
        });
        if !game.record.position().is_duel() {
            (object["lone_seat"], object["payoffs"]) = (json!(game.lone_seat), json!(game.payoffs));
        }
        format!("{object}\n")
    })
}
