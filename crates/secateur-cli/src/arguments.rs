//! Arguments that several commands take.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::error::ContextValue;

use crate::output;

pub const GAME_HELP: &str = "tictactoe, connect4, connect4:WxH, \
    kalah:PITS,SEEDS[,no-empty-capture], othello or chess";
pub const POSITION_HELP: &str = "The moves played so far, an OBF line for Othello, \
    or FEN or EPD for chess [default: the start]";

/// Reads a time such as `250ms`, `1.5s` or `2m 30s`.
pub fn duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(&text.to_lowercase())
        .map_err(|_| "write a number and a unit, such as 250ms, 10s or 5m".to_owned())
}

/// Reads a position or a tree. These may begin with `-`, so a mistyped option arrives here too.
pub fn operand(text: &str) -> Result<String, String> {
    // An Othello board may begin `--x`, but it is longer than any option.
    let name = text.split('=').next().and_then(|name| name.strip_prefix("--")).unwrap_or_default();
    if name.len() < 32 && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err("this command has no such option".to_owned());
    }
    Ok(text.to_owned())
}

/// The number of threads that `--threads` asks for: all cores when it is left out.
pub fn threads(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Prints clap's help or error and exits. An error quotes the user's text, so that is made safe.
pub fn exit_with(mut error: clap::Error) -> ! {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        if let ContextValue::String(text) = value {
            error.insert(kind, ContextValue::String(output::printable(&text)));
        }
    }
    error.exit()
}
