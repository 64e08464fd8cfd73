//! Writing results and messages. `println!` panics on a closed pipe, so commands use `writeln!`.

use std::io::{self, Write};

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
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "error: {}", printable(message));
}

/// Writes `value` to standard output as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> Result {
    let line = serde_json::to_string(value).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{line}")?)
}
