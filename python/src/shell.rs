//! The command line, with the games that Python can load.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use secateur_front::{Found, Registry};

use crate::game::PyGame;
use crate::interrupt;

const FORMS: [&str; 2] = ["FILE.py:Class", "open_spiel:NAME"];

/// Runs a command as the whole process, and gives its exit status and any exception of the game's.
/// `load(name)` gives a game, or `None` for a name of another form, or else raises a message.
#[pyfunction]
pub fn main(arguments: Vec<OsString>, load: Py<PyAny>) -> (u8, Option<PyErr>) {
    let loaded = Arc::new(OnceLock::new());
    let kept = Arc::clone(&loaded);
    let ours = Registry::resolving(&FORMS, move |name| {
        let start = Python::attach(|py| {
            let game = load.bind(py).call1((name,));
            let start =
                game.and_then(|game| (!game.is_none()).then(|| PyGame::spoken(&game)).transpose());
            start.map_err(|error| error.value(py).to_string())
        });
        Some(start.transpose()?.map(|start| {
            let found = Found::new(name, start.erased());
            kept.get_or_init(|| start);
            found
        }))
    });
    let mut program = secateur_cli::program();
    program.games = program.games.and(ours.running_code());
    let status = interrupt::with_stack(|| program.run(arguments));
    (status, loaded.get().and_then(|game: &PyGame| game.conclude(Ok(())).err()))
}
