//! The command line's `play`, on Python's `print` and `input`.

use std::io;

use pyo3::exceptions::PyEOFError;
use pyo3::prelude::*;
use secateur::Stop;
use secateur_front::{Engine, EngineSettings};
use secateur_shell::internal::{Console, Failure, Session, people};

use crate::databases::Database;
use crate::errors::{of_search, refused};
use crate::game::{Numbered, PyGame, Report};
use crate::model::{Model, inner};
use crate::outcome::Outcome;
use crate::searches::{duration, level};
use crate::subject::Subject;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    side: Option<String>,
    level: u32,
    time: f64,
    seed: u64,
    threads: usize,
    hash_mib: usize,
    model: Option<Model>,
    database: Option<Database>,
}

/// Plays on after `moves`. Gives the new moves, the people's sides and the outcome.
#[pyfunction]
pub fn play(
    game: &Bound<'_, PyAny>,
    moves: Vec<Bound<'_, PyAny>>,
    terms: Terms,
) -> PyResult<(Report, Vec<bool>, Option<Outcome>)> {
    let Terms { side, level, time, seed, threads, hash_mib, model, database } = terms;
    let (model, database) = (inner(model), Database::inner(database));
    let subject = Subject::erasing(game, &moves, PyGame::erased_recasting)?;
    subject.cast_as(model.as_ref());
    subject.own.iter().try_for_each(PyGame::scout_well)?;
    let level = self::level(level)?;
    let people = people(&subject.position, side.as_deref());
    let people = people.map_err(|cause| refused(format!("side {cause}")))?;
    // Before the person has made a move.
    subject.conclude(subject.position.judged_by(model.as_ref()).map_err(of_search))?;
    let admitted = database.iter().try_for_each(|it| it.score(subject.position.game()).map(drop));
    subject.conclude(admitted.map_err(of_search))?;
    let settings = EngineSettings {
        threads,
        hash_mib,
        seed: Some(seed),
        model,
        database,
        ..EngineSettings::default()
    };
    let mut console = Builtins { module: game.py().import("builtins")?, subject: &subject };
    let (start, engine) = (subject.position.clone(), Engine::new(settings));
    let session = Session::new(start, people, engine, level, duration(time), &mut console);
    let (left, people) =
        subject.conclude(session.rolling(seed).keeping_opening().play().map_err(|failure| {
            match failure {
                Failure::Output(error) => error.into(),
                Failure::Input(cause) | Failure::Game(cause) => refused(cause),
                other => refused(format!("{other:?}")),
            }
        }))?;
    let known = subject.position.plies();
    let report = if subject.own.is_some() {
        let style = Numbered::default();
        let line = style.erased_line(&left.record().moves()[known..]);
        style.report(&line)?
    } else {
        (crate::json(&&left.played()[known..])?, None)
    };
    let own = left.game().downcast().and_then(PyGame::ending);
    subject.conclude(Ok((report, people, own.or_else(|| left.outcome().map(Outcome::of)))))
}

struct Builtins<'a, 'py> {
    module: Bound<'py, PyModule>,
    subject: &'a Subject,
}

/// An exception comes out of an [`io::Error`] as it went in.
fn carried(error: PyErr) -> Failure {
    io::Error::from(error).into()
}

impl Console for Builtins<'_, '_> {
    fn say(&self, text: &str) -> Result<(), Failure> {
        self.module.py().check_signals().map_err(carried)?;
        self.module.call_method1("print", (text,)).map(drop).map_err(carried)
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        match self.module.call_method1("input", (prompt,)).and_then(|line| line.extract()) {
            Err(error) if error.is_instance_of::<PyEOFError>(self.module.py()) => {
                self.say("").map(|()| None)
            }
            line => line.map(Some).map_err(carried),
        }
    }

    fn wait_for(&self, search: &mut (dyn FnMut() + Send), stop: &Stop) -> Result<(), Failure> {
        self.subject.run(self.module.py(), stop, search).map_err(carried)
    }
}
