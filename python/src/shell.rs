//! The command line, with the games that Python can load.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use secateur::{Error, Game};
use secateur_front::{Found, Registry};
use secateur_shell::internal::Learning;

use crate::game::PyGame;
use crate::interrupt;
use crate::learn::Abroad;

const FORMS: [&str; 2] = ["FILE.py:Class", "open_spiel:NAME"];
/// The commands that can go on when a game shows only late that it is no duel.
const RECASTING: [&str; 3] = ["solve", "search", "play"];

/// Runs a command as the whole process, and gives its exit status and any exception of the game's.
/// `load(name)` gives a game, or `None` for a name of another form, or else raises a message.
/// `hire(game, threads)` gives the courts in which to learn it.
#[pyfunction]
pub fn main(
    py: Python<'_>,
    arguments: Vec<OsString>,
    load: Py<PyAny>,
    hire: Py<PyAny>,
) -> (u8, Option<PyErr>) {
    let (loaded, raised) = (Arc::new(OnceLock::new()), Arc::default());
    let kept = Arc::clone(&loaded);
    let recasts = arguments.first().is_some_and(|word| RECASTING.iter().any(|it| word == it));
    let ours = Registry::resolving(&FORMS, move |name| {
        let start = Python::attach(|py| {
            let game = load.bind(py).call1((name,));
            let start = game.and_then(|game| (!game.is_none()).then(|| scouted(&game)).transpose());
            start.map_err(|error| error.value(py).to_string())
        });
        Some(start.transpose()?.map(|start| {
            let found =
                Found::new(name, if recasts { start.erased_recasting() } else { start.erased() });
            kept.get_or_init(|| start);
            found
        }))
    });
    let mut program = secateur_cli::program();
    program.games = program.games.and(ours.running_code());
    program.learn = learning(hire, Arc::clone(&raised));
    // The learner's other threads need the GIL. Every other command is quicker for keeping it.
    let may_learn = arguments.iter().any(|word| word == "learn");
    let run = || interrupt::with_stack(|| program.run(arguments));
    let status = if may_learn { py.detach(run) } else { run() };
    let of_game = loaded.get().and_then(|game: &PyGame| game.unless_raised(Ok(())).err());
    (status, of_game.or_else(|| raised.get().map(|raised| raised.clone_ref(py))))
}

fn scouted(game: &Bound<'_, PyAny>) -> PyResult<PyGame> {
    let start = PyGame::spoken(game)?;
    start.scout_well().map(|()| start)
}

fn learning(hire: Py<PyAny>, raised: Arc<OnceLock<PyErr>>) -> Learning {
    Box::new(move |found, learner, threads| {
        let start = found.start.game();
        let Some(game) = start.downcast::<PyGame>() else { return start.learn(learner, threads) };
        let hired = game.attempt(|game| hire.bind(game.py()).call1((game, threads))?.extract());
        let failed = || Error::Game(game.failure().unwrap_or_else(|| "no worker starts".into()));
        Abroad::learn(&hired.ok_or_else(failed)?, start, learner, &raised)
    })
}
