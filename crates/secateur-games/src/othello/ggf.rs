//! Reads a game in GGF, as Othello servers save it: `(;GM[Othello]BO[8 … *]B[f5]W[d6];)`.

use secateur::{Game, Notation, NotationError, Player, Record};

use super::Othello;
use super::notation::read_board;

/// Archives put the number of games before them.
pub(super) fn begins(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit()).starts_with("(;")
}

/// Gives the game, and where its text ends.
pub(super) fn read(text: &str) -> Result<(Record<Othello>, usize), NotationError> {
    let mut record = Record::new(Othello::new());
    let mut rest = text.split_once("(;").map_or(text, |(_, properties)| properties);
    loop {
        rest = rest.trim_start();
        if let Some(after) = rest.strip_prefix(";)") {
            if begins(after) {
                return Err(NotationError::new(
                    "there is a second game: give each a line of its own",
                ));
            }
            return Ok((record, text.len() - after.len()));
        }
        let start = text.len() - rest.len();
        let property =
            rest.split_once('[').and_then(|(name, rest)| Some((name, rest.split_once(']')?)));
        let Some((name, (value, after))) = property.filter(|(name, _)| is_name(name)) else {
            let cause = "a property such as `B[f5]` must follow, or `;)` at the end of the game";
            return Err(NotationError::new(cause).at(start..text.len()));
        };
        let placed = |cause| NotationError::new(cause).at(start..text.len() - after.len());
        record = apply(record, name, value.trim()).map_err(placed)?;
        rest = after;
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn apply(record: Record<Othello>, name: &str, value: &str) -> Result<Record<Othello>, String> {
    let lower = value.to_ascii_lowercase();
    match name.to_ascii_uppercase().as_str() {
        "GM" if !["othello", "reversi"].contains(&&*lower) => {
            Err(format!("the game is {value}, not Othello"))
        }
        "TY" if lower.contains('a') => {
            Err(format!("in a game of type `{value}` the fewer discs win"))
        }
        "BO" => {
            let (size, squares) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
            if size != "8" || !record.moves().is_empty() {
                return Err("`BO` must come before the moves, with a board of size 8".to_owned());
            }
            match read_board(squares).map_err(|error| error.to_string())? {
                (start, end) if end == squares.len() => Ok(Record::new(start)),
                (_, end) => Err(format!("`{}` follows the board", squares[end..].trim())),
            }
        }
        "B" => play(record, Player::FIRST, value),
        "W" => play(record, Player::SECOND, value),
        _ => Ok(record),
    }
}

/// The move's score and time follow it, after slashes.
fn play(mut record: Record<Othello>, side: Player, value: &str) -> Result<Record<Othello>, String> {
    let name = value.split('/').next().unwrap_or(value).trim();
    if let Some(pass) =
        record.position().implied_move().filter(|_| record.position().to_move() != side)
    {
        record.play(pass);
    }
    let (game, number) = (*record.position(), record.moves().len() + 1);
    if game.outcome().is_some() {
        // Some servers write the passes that end the game.
        let is_pass = ["pa", "pass"].contains(&&*name.to_ascii_lowercase());
        return if is_pass {
            Ok(record)
        } else {
            Err(format!("move {number}: `{name}` comes after the end of the game"))
        };
    } else if game.to_move() != side {
        return Err(format!(
            "move {number}: it is not {}'s turn to play `{name}`",
            game.player_name(side)
        ));
    }
    record.play(game.parse_move(name).map_err(|error| format!("move {number}: {error}"))?);
    Ok(record)
}
