//! Positions and results as people say them.

use secateur::engine::Basis;
use secateur::{Notation, Outcome, Player, Record, Score, Value};

use crate::AnyGame;

/// A bound this many plies away only says who wins.
const FAR: u32 = 1_000;

/// A side's name, fit to begin a sentence.
pub fn side<G: Notation>(game: &G, player: Player) -> String {
    capitalised(&game.player_name(player))
}

/// `text`, with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The names of the moves in a record.
pub fn moves_played<G: Notation>(record: &Record<G>) -> Vec<String> {
    let played = record.history().iter().zip(record.moves());
    played.map(|(position, mv)| position.move_name(mv)).collect()
}

/// The board, and under it whose turn it is or how the game ended.
pub fn board<G: Notation>(game: &G, outcome: Option<Outcome>) -> String {
    let state = outcome.map_or_else(
        || format!("{} to move", side(game, game.to_move())),
        |outcome| ending(game, outcome),
    );
    match game.to_string() {
        picture if picture.is_empty() => state,
        picture => format!("{picture}\n\n{state}"),
    }
}

fn ending<G: Notation>(game: &G, outcome: Outcome) -> String {
    let score = game.spoken_score(Score::of(outcome, game.to_move()));
    match (outcome.winner().map(|winner| side(game, winner)), score.plies()) {
        (Some(winner), Some(_)) => format!("{winner} has won"),
        (Some(winner), None) => format!("{winner} has won by {}", score.points().abs()),
        (None, _) if game.outcome().is_none() => "The game is drawn by repetition".to_owned(),
        (None, _) => "The game is drawn".to_owned(),
    }
}

/// What the engine makes of a position.
pub fn value(game: &AnyGame, value: Value, proved: bool) -> String {
    match (value.score(), value.estimate().unwrap_or(0)) {
        (Some(score), _) => game.spoken_score(score).to_string(),
        (None, 0) if proved => "draw".to_owned(),
        (None, estimate) => {
            format!("{}{}", if estimate > 0 { "+" } else { "" }, game.estimates()(estimate))
        }
    }
}

/// What a score means, where it is neither proved nor the game's own evaluation.
pub fn basis(basis: Basis) -> Option<&'static str> {
    match basis {
        Basis::Model => Some("the model: a lead in Elo, where 400 is odds of ten to one"),
        Basis::Playouts => Some("playouts: wins less losses in 100 random games"),
        Basis::Lookahead => Some("lookahead alone: no forced win or loss was seen"),
        _ => None,
    }
}

/// Writes a basis as a field of JSON.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
pub(crate) fn by_name<S: serde::Serializer>(basis: &Basis, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(basis)
}

/// The solver's two bounds, in words and in numbers.
pub fn bounds<G: Notation>(game: &G, lower: Score, upper: Score) -> String {
    let within = |result: &str, bound: Score| match game.spoken_score(bound).plies() {
        Some(plies) if plies < FAR => format!("{result} within {plies} plies"),
        _ => result.to_owned(),
    };
    let words = match (lower.points().signum(), upper.points().signum()) {
        _ if lower == upper => game.spoken_score(lower).to_string(),
        (1, _) => within("win", lower),
        (_, -1) => within("loss", upper),
        (0, _) => "draw or win".to_owned(),
        (_, 0) => "loss or draw".to_owned(),
        _ => "not known".to_owned(),
    };
    let [lower, upper] = [lower, upper].map(|score| signed(score.points()));
    if lower == upper {
        format!("{words}, score {lower}")
    } else {
        format!("{words}, score from {lower} to {upper}")
    }
}

/// A number with its sign, unless it is zero.
fn signed(number: i32) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}") }
}

/// `text`, cut off after `most` characters.
pub fn brief(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// Why `text` is no position. A file of the wrong kind can have very long lines.
pub fn bad_position(text: &str, error: &secateur::NotationError) -> String {
    format!("position `{}`: {}", brief(text, 100), brief(&error.to_string(), 600))
}
