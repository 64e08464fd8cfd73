//! The `position` command.

use secateur::{Notation, NotationError, Record};
use secateur_games::Chess;

/// Reads what follows `position`. A GUI's board editor leaves rights to castle or to take en
/// passant that the men no longer bear out. Those are dropped, with a note that says why.
pub fn read(text: &str) -> Result<(Record<Chess>, Option<String>), NotationError> {
    let error = match Chess::new().parse_position(text) {
        Ok(record) => return Ok((record, None)),
        Err(error) => error,
    };
    let words: Vec<_> = text.split_whitespace().collect();
    let ["fen", board, side, castling, passed, ref rest @ ..] = words[..] else {
        return Err(error);
    };
    let holds = |castling: &str, passed: &str| {
        Chess::from_fen(&format!("{board} {side} {castling} {passed}")).is_ok()
    };
    let is_stale = |right: char| "KQkq".contains(right) && !holds(&right.to_string(), "-");
    let rights = castling.replace(is_stale, "");
    let rights = if rights.is_empty() { "-" } else { &rights };
    let is_square = matches!(passed.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let passed = if is_square && !holds("-", passed) { "-" } else { passed };
    let mended = format!("fen {board} {side} {rights} {passed} {}", rest.join(" "));
    let note = format!("{error}; the rights are taken to be `{rights} {passed}`");
    Ok((Chess::new().parse_position(&mended)?, Some(note)))
}
