//! `secateur uci`

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::failure::Result;
use crate::program::Program;

/// Play chess through the Universal Chess Interface, for a chess GUI
#[derive(clap::Args)]
pub struct Uci {}

impl Uci {
    /// Whether the program was started as GUIs start an engine: with `--uci`, or with no argument
    /// and a greeting on standard input.
    pub fn is_meant(arguments: &[OsString]) -> bool {
        match arguments {
            [] => !io::stdin().is_terminal() && is_greeted(),
            [only] => only == "--uci" || only == "-uci",
            _ => false,
        }
    }

    pub fn run(program: &Program) -> Result {
        program.chess.map_or(Ok(()), |chess| Ok((chess.serve)()?))
    }
}

/// Looks at the input without taking any. A GUI that finds out the protocol may try `xboard` first.
fn is_greeted() -> bool {
    /// A script may have left its own input open, and only wants the usage.
    const PATIENCE: Duration = Duration::from_secs(10);
    let (tell, told) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        let text = String::from_utf8_lossy(input.fill_buf().unwrap_or_default()).into_owned();
        let first = text.trim_start_matches('\u{feff}').split_whitespace().next();
        tell.send(matches!(first, Some("uci" | "isready" | "xboard")))
    });
    told.recv_timeout(PATIENCE).unwrap_or(false)
}
