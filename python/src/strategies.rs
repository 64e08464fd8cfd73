//! Strategies, of built-in games and of those written in Python.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use secateur::solver::Solver;
use secateur::{Notation, Stop};
use secateur_front::strategies::{self, Finding};
use secateur_strategy::{Drawing, Export, ExportError, FileError};

use crate::errors::{of_search, refused};
use crate::game::{PyGame, name_of};
use crate::interrupt::{self, PATIENCE};
use crate::json;
use crate::position::Position;
use crate::searches::Limits;

/// A strategy, or the words and the moves of the flaw that kept it from being made.
type Exported = (Option<Strategy>, Option<(String, Vec<String>)>);

#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    exact: bool,
    max_positions: usize,
    threads: usize,
    hash_mib: usize,
}

#[pyclass(frozen)]
pub struct Strategy(Arc<secateur_strategy::Strategy>);

#[pymethods]
impl Strategy {
    #[classattr]
    const MAX_POSITIONS: usize = secateur_strategy::Strategy::MAX_POSITIONS;

    #[new]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(text.parse().map_err(refused)?)))
    }

    #[staticmethod]
    fn export(game: &Bound<'_, PyAny>, limits: Limits<'_>, with: Settings) -> PyResult<Exported> {
        let (time, stop) = (limits.time(), limits.stop());
        let limited = move |export: Export<'static>, stop: &Stop| {
            let export = export.exact(with.exact).max_positions(with.max_positions).stop(stop);
            time.into_iter().fold(export, Export::time)
        };
        if let Some((position, (name, text))) = Position::of(game).zip(Position::labels(game)) {
            return interrupt::run(game.py(), &stop.clone(), PATIENCE, move || {
                let export =
                    strategies::export(&secateur_cli::games().find(&name).map_err(refused)?.name)
                        .position(&text);
                let mut solver = secateur_front::Solver::new(with.threads, with.hash_mib);
                exported(solver.export(&position, limited(export, &stop)))
            })?;
        }
        let (start, mut solver) = (PyGame::new(game)?, Solver::new().hash_mib(with.hash_mib));
        if start.solves_by_board() {
            solver = solver.board_by(PyGame::board);
        }
        let export = limited(labelled(game)?, &stop);
        start.conclude(exported(export.run(&mut solver, &start, PyGame::move_name)))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let open = move || secateur_strategy::Strategy::open(path);
        let opened = interrupt::run(py, &Stop::new(), PATIENCE, open)?;
        Ok(Self(Arc::new(opened.map_err(of_file)?)))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let strategy = self.0.clone();
        // Ctrl-C waits, so that no draft is left behind.
        interrupt::run(py, &Stop::new(), Duration::MAX, move || strategy.save(path))?
            .map_err(of_file)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// The lines at the head of its file, as JSON.
    fn head(&self) -> PyResult<String> {
        let (strategy, claim) = (&self.0, self.0.claim());
        json(&serde_json::json!({
            "game": strategy.game(),
            "rules": strategy.rules(),
            "position": strategy.position(),
            "player": claim.player().index(),
            "claim": claim.to_string(),
            "win": claim.is_win(),
            "margin": claim.margin(),
            "plies": claim.plies(),
            "positions": strategy.positions(),
        }))
    }

    /// The name of its game, if that is built in.
    fn built_in(&self) -> Option<String> {
        Some(strategies::game_of(&self.0)).filter(|name| secateur_cli::games().find(name).is_ok())
    }

    /// What the verifier found, as JSON.
    fn verify(&self, game: &Bound<'_, PyAny>) -> PyResult<String> {
        if let Some(position) = Position::of(game) {
            let strategy = self.0.clone();
            let verify = move || strategies::verify(&strategy, position.game());
            return json(
                &interrupt::run(game.py(), &Stop::new(), PATIENCE, verify)?.map_err(of_search)?,
            );
        }
        let start = PyGame::unranked(game)?;
        start.conclude(json(&Finding::from(self.0.verify(&start, PyGame::move_name))))
    }

    fn draw(&self, game: &Bound<'_, PyAny>, is_dot: bool) -> PyResult<String> {
        let drawing = if is_dot { Drawing::Dot } else { Drawing::Outline };
        if let Some(position) = Position::of(game) {
            return self.0.draw(position.game(), drawing).map_err(refused);
        }
        let start = PyGame::unranked(game)?;
        start.conclude(self.0.draw(&start, drawing).map_err(refused))
    }

    fn move_after(&self, names: Vec<String>) -> Option<&str> {
        self.0.move_after(&names)
    }
}

/// With its module's name, a class cannot be taken for a built-in game.
fn labelled(game: &Bound<'_, PyAny>) -> PyResult<Export<'static>> {
    let class = game.get_type();
    let export = Export::new(&format!("{}.{}", class.module()?, class.qualname()?));
    let variant = game.getattr_opt("variant")?.filter(|variant| !variant.is_none());
    let rules = variant.as_ref().map(name_of).transpose()?.unwrap_or_default();
    Ok(export.rules(&rules).position(&name_of(game)?))
}

fn exported(result: Result<secateur_strategy::Strategy, ExportError>) -> PyResult<Exported> {
    let error = match result {
        Ok(strategy) => return Ok((Some(Strategy(Arc::new(strategy))), None)),
        Err(error) => error,
    };
    let words = error.to_string();
    match error {
        ExportError::Flaw(flaw) => Ok((None, Some((words, flaw.moves().to_vec())))),
        ExportError::TooLarge { .. } => Err(refused(words + ": max_positions allows more")),
        ExportError::Memory { .. } => Err(PyMemoryError::new_err(words)),
        ExportError::Stopped => Err(PyTimeoutError::new_err(words)),
        ExportError::Solver(error) => Err(of_search(error)),
        _ => Err(refused(words)),
    }
}

/// Of the kind that Python's own `open` would raise.
fn of_file(error: FileError) -> PyErr {
    match &error {
        FileError::Read { cause, .. } | FileError::Write { cause, .. } => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => refused(error),
    }
}
