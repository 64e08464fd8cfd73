//! Databases and books, of built-in games and of those written in Python.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use secateur_database::internal::Archive;
use secateur_database::{Builder, DatabaseError, Progress};
use secateur_front::{AnyBook, AnyDatabase, Found, Tabled};

use crate::errors::{of_search, refused};
use crate::interrupt::{self, PATIENCE, Stop};
use crate::json;
use crate::position::Position;
use crate::searches::{Solver, claim};
use crate::subject::Subject;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    threads: usize,
    memory_mib: Option<usize>,
    stop: Py<Stop>,
    /// It is called with the stage, the positions done and their total.
    hear: Py<PyAny>,
}

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Database {
    inner: AnyDatabase,
    /// What it holds, as JSON.
    #[pyo3(get)]
    summary: String,
}

#[pymethods]
impl Database {
    #[staticmethod]
    fn build(
        game: &Bound<'_, PyAny>,
        material: &str,
        path: PathBuf,
        terms: Terms,
    ) -> PyResult<Self> {
        let (subject, found) = find(game)?;
        let text = Position::labels(game).map(|(_, text)| text).unwrap_or_default();
        if !found.is_numbered() && !material.is_empty() {
            return Err(refused("this game does not number its positions: leave out the material"));
        }
        let material = if found.is_numbered() { material } else { &text };
        let build = |builder: &mut Builder<'_>| found.build_database(material, builder, &path);
        let made = terms.run(game.py(), &subject, build)?;
        subject.conclude(Self::of(&found, made))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, game: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let read = move || Archive::open(&path);
        let archive = interrupt::run(py, &secateur::Stop::new(), PATIENCE, read)?;
        let archive = Arc::new(archive.map_err(of_database)?);
        let Some(game) = game else {
            let name = &archive.header().game;
            let found = secateur_cli::games().find(name).map_err(|_| {
                refused(format!("`{name}` is not built in: give Database.open the game too"))
            })?;
            return Self::of(&found, found.database(archive));
        };
        let (subject, found) = find(game)?;
        subject.conclude(Self::of(&found, found.database(archive)))
    }

    /// Gives the flaw, if there is one. The game is taken anew, since one that has raised stays failed.
    fn verify(&self, game: &Bound<'_, PyAny>, terms: Terms) -> PyResult<Option<String>> {
        let ((subject, found), archive) = (find(game)?, self.inner.archive().clone());
        let verify = |builder: &mut Builder<'_>| found.database(archive)?.verify(builder);
        match terms.run(game.py(), &subject, verify)? {
            Err(flaw @ DatabaseError::Flaw { .. }) => Ok(Some(flaw.to_string())),
            verified => verified.map(|()| None).map_err(of_database),
        }
    }

    /// A position's score as JSON, if it has one.
    fn score(&self, game: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let subject = Subject::new(game, Vec::new())?;
        let score = self.inner.score(subject.position.game()).map_err(of_search);
        let known = score.map(|score| score.map(|score| subject.position.known(score, score)));
        subject.conclude(known.and_then(|known| known.as_ref().map(json).transpose()))
    }
}

impl Database {
    fn of(game: &Found, opened: Result<AnyDatabase, DatabaseError>) -> PyResult<Self> {
        let inner = opened.map_err(of_database)?;
        Ok(Self { summary: json(&Tabled::new(game, &inner))?, inner })
    }

    pub fn inner(database: Option<Self>) -> Option<AnyDatabase> {
        database.map(|database| database.inner)
    }
}

#[pyclass(frozen)]
pub struct Book(Mutex<AnyBook>);

#[pymethods]
impl Book {
    #[new]
    fn new(game: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (subject, found) = find(game)?;
        Ok(Self(Mutex::new(subject.conclude(found.book().map_err(of_database))?)))
    }

    fn add(&self, solver: &Solver, game: &Bound<'_, PyAny>) -> PyResult<()> {
        let subject = Subject::new(game, Vec::new())?;
        let name = subject.own.as_ref().map(|_| crate::game::name(game)).transpose()?;
        let add = || solver.add_to(&mut *claim(&self.0)?, subject.position.game(), name.as_deref());
        subject.run(game.py(), &secateur::Stop::new(), add)?
    }

    fn save(slf: Py<Self>, game: &Bound<'_, PyAny>, path: PathBuf) -> PyResult<Database> {
        let (subject, found) = find(game)?;
        let save = move || PyResult::Ok(claim(&slf.get().0)?.save(&path));
        // Ctrl-C waits, so that no draft is left behind.
        let saved = interrupt::run(game.py(), &secateur::Stop::new(), Duration::MAX, save)??;
        subject.conclude(Database::of(&found, saved))
    }
}

/// A built-in game from its own start, or one in Python from this position.
fn find(game: &Bound<'_, PyAny>) -> PyResult<(Subject, Found)> {
    let subject = Subject::new(game, Vec::new())?;
    let found = match Position::labels(game) {
        Some((name, _)) => secateur_cli::games().find(&name).map_err(refused)?,
        None => Found::new(crate::game::name(game)?, subject.position.game().clone()),
    };
    Ok((subject, found))
}

impl Terms {
    /// Does the work so that Ctrl-C ends it, and so does an exception from `hear`.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        subject: &Subject,
        work: impl FnOnce(&mut Builder<'_>) -> T + Send,
    ) -> PyResult<T> {
        let (stop, raised) = (&self.stop.get().0, OnceLock::new());
        let work = |send: &dyn Fn(Progress)| {
            let builder = Builder::new().threads(self.threads).stop(stop);
            let builder = self.memory_mib.into_iter().fold(builder, Builder::memory_mib);
            work(&mut builder.on_progress(|now| send(now.clone())))
        };
        let tell = |py: Python<'_>, now: Progress| {
            self.hear.call1(py, (now.stage(), now.done(), now.total())).map(drop)
        };
        if subject.own.is_none() {
            return interrupt::watch(py, stop, work, tell);
        }
        let send = |now| {
            if let Err(error) = py.check_signals().and_then(|()| tell(py, now)) {
                raised.get_or_init(|| error);
                stop.stop();
            }
        };
        let done = interrupt::with_stack(|| work(&send));
        subject.conclude(raised.into_inner().map_or(Ok(done), Err))
    }
}

pub fn of_database(error: DatabaseError) -> PyErr {
    match error {
        DatabaseError::Read { ref cause, .. } | DatabaseError::Write { ref cause, .. } => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        DatabaseError::TooLarge { .. } => PyMemoryError::new_err(error.to_string()),
        DatabaseError::Stopped => PyTimeoutError::new_err(error.to_string()),
        DatabaseError::Game(error) => of_search(error),
        _ => refused(error),
    }
}
