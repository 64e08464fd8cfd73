//! Writing results and messages. `println!` panics on a closed pipe, so commands use `writeln!`.

use std::io::{self, Write};
use std::time::Duration;

use secateur::{Notation, Outcome, Player, Score, Value};

use crate::failure::Result;

/// `text` with every control character but line feeds and tabs spelled out, so that what a user
/// wrote never commands the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Writes an error message to standard error.
pub fn error(message: &str) {
    note(&format!("error: {message}"));
}

pub fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

/// Writes a line to standard error.
pub fn note(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Writes `value` to standard output as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> Result {
    Ok(writeln!(io::stdout(), "{}", json_line(value)?)?)
}

pub fn json_line(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(io::Error::from)?)
}

/// A number with its thousands parted: `1,234,567`.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// What a search cost: `1,234,567 nodes in 0.123 s`.
pub fn effort(nodes: u64, time: Duration) -> String {
    let unit = if nodes == 1 { "node" } else { "nodes" };
    format!("{} {unit} in {:.3} s", count(nodes), time.as_secs_f64())
}

/// A side's name, fit to begin a sentence.
pub fn side<G: Notation>(game: &G, player: Player) -> String {
    let name = game.player_name(player);
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The board, and under it whose turn it is or how the game ended.
pub fn board<G: Notation>(game: &G, outcome: Option<Outcome>) -> String {
    let state = outcome.map_or_else(
        || format!("{} to move", side(game, game.to_move())),
        |outcome| ending(game, outcome),
    );
    format!("{game}\n\n{state}")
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

/// The answer for a single position: its board, and labelled rows.
pub fn page<G: Notation>(game: &G, rows: &[(&str, String)]) -> String {
    let rows: Vec<_> = rows.iter().map(|(label, fact)| format!("  {label:<12}{fact}")).collect();
    format!("{}\n{}", board(game, game.outcome()), rows.join("\n"))
}

/// The answer for a position of a file: one line, and any details indented under it.
pub fn row(position: &str, facts: &[String], details: impl Iterator<Item = String>) -> String {
    let first = format!("{}: {}", printable(position), facts.join("; "));
    std::iter::once(first).chain(details).collect::<Vec<_>>().join("\n    ")
}

/// A number with its sign, unless it is zero.
pub fn signed(number: i32) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:+}") }
}

/// What the engine makes of a position.
pub fn value<G: Notation>(game: &G, value: Value, proved: bool) -> String {
    match (value.score(), value.estimate().unwrap_or(0)) {
        (Some(score), _) => game.spoken_score(score).to_string(),
        (None, 0) if proved => "draw".to_owned(),
        (None, estimate) => signed(estimate),
    }
}

/// `text`, cut off after `most` characters.
pub fn brief(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
