//! Learning, on this thread, on Rust's threads, or in the courts that `_courts.py` makes.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use secateur::Error;
use secateur_front::AnyGame;
use secateur_learn::internal::{Court, Courts, Harvest, Task};
use secateur_learn::{LearnError, Learner, Progress};

use crate::errors::of_search;
use crate::interrupt::{self, Stop};
use crate::model::{Model, inner, of_learning};
use crate::searches::duration;
use crate::subject::Subject;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    time: Option<f64>,
    games: Option<u64>,
    threads: usize,
    seed: u64,
    resume: Option<Model>,
    out: Option<PathBuf>,
    stop: Py<Stop>,
}

/// Where games are played besides this process.
#[derive(FromPyObject)]
pub struct Abroad {
    /// Each is called as `court(task, stop)` on a thread of its own, and gives a harvest.
    courts: Vec<Py<PyAny>>,
    /// Whether the trainer plays too when it has time.
    plays_too: bool,
    task_positions: u32,
}

/// A model, its rival, how many games, and their seed.
type Sent = (Model, Option<Model>, u32, u64);
/// How many games, the half points, and the samples.
type Reaped<'py> = (u32, u32, Bound<'py, PyBytes>);

/// Calls `hear(fraction, games, best)` several times a second.
#[pyfunction]
pub fn learn(
    game: &Bound<'_, PyAny>,
    terms: Terms,
    abroad: Option<Abroad>,
    hear: Py<PyAny>,
) -> PyResult<Model> {
    let Terms { time, games, threads, seed, resume, out, stop } = terms;
    let (stop, resume, raised) = (&stop.get().0, inner(resume), Arc::default());
    let (py, subject) = (game.py(), Subject::new(game, Vec::new())?);
    subject.cast_as(resume.as_ref());
    let work = |send: &dyn Fn(Progress)| {
        let learner = Learner::new().seed(seed).stop(stop).on_progress(|now| send(now.clone()));
        let learner = time.map(duration).into_iter().fold(learner, Learner::time);
        let learner = games.into_iter().fold(learner, Learner::games);
        let learner = resume.iter().fold(learner, Learner::resume);
        let learner = out.iter().cloned().fold(learner, Learner::saving);
        let start = subject.position.game();
        match &abroad {
            Some(abroad) => abroad.learn(start, learner, &raised),
            None => start.learn(learner, threads),
        }
    };
    let tell = |py: Python<'_>, now: Progress| {
        hear.call1(py, (now.fraction(), now.games(), Model(now.best().clone()))).map(drop)
    };
    let learned = if subject.own.is_some() {
        // A user's code runs on the user's thread, where Ctrl-C can reach it.
        let send = |now| {
            if let Err(error) = Python::attach(|py| tell(py, now)) {
                raised.get_or_init(|| error);
                stop.stop();
            }
        };
        py.detach(|| interrupt::with_stack(|| subject.recasting(|| work(&send))))
    } else {
        interrupt::watch(py, stop, work, tell)?
    };
    let learned = learned.map(Model).map_err(of_learning);
    subject.conclude(raised.get().map_or(learned, |raised| Err(raised.clone_ref(py))))
}

/// What a worker does with a task.
#[pyfunction]
pub fn practise<'py>(game: &Bound<'py, PyAny>, task: Sent) -> PyResult<Reaped<'py>> {
    let (subject, stop) = (Subject::new(game, Vec::new())?, secateur::Stop::new());
    let task = Task { model: task.0.0, rival: inner(task.1), games: task.2, seed: task.3 };
    subject.cast_as(Some(&task.model));
    let play = || subject.position.game().home()?.play(&task, &stop);
    let harvest = subject.run(game.py(), &stop, play)?.map_err(of_search)?;
    Ok((harvest.games, harvest.half_points, PyBytes::new(game.py(), &harvest.samples)))
}

impl Abroad {
    /// Call it without the GIL. An exception from a court is put in `raised`.
    pub fn learn(
        &self,
        start: &AnyGame,
        learner: Learner<'_>,
        raised: &Arc<OnceLock<PyErr>>,
    ) -> Result<secateur_learn::Model, LearnError> {
        let own = self.plays_too.then(|| start.home()).transpose()?;
        let far = |call: &Py<PyAny>| {
            let call = Python::attach(|py| call.clone_ref(py));
            Box::new(Far { call, raised: raised.clone() }) as _
        };
        let courts = Courts {
            own: own.map(|home| Box::new(Attached(home)) as _),
            others: self.courts.iter().map(far).collect(),
            task_positions: self.task_positions,
        };
        start.learn_at(learner, courts)
    }
}

/// Takes the GIL once for a task, and not for each call of the game.
struct Attached(Box<dyn Court>);

impl Court for Attached {
    fn play(&mut self, task: &Task, stop: &secateur::Stop) -> Result<Harvest, Error> {
        Python::attach(|_| self.0.play(task, stop))
    }
}

struct Far {
    call: Py<PyAny>,
    raised: Arc<OnceLock<PyErr>>,
}

impl Court for Far {
    fn play(&mut self, task: &Task, stop: &secateur::Stop) -> Result<Harvest, Error> {
        let Task { model, rival, games, seed } = task.clone();
        let sent: Sent = (Model(model), rival.map(Model), games, seed);
        Python::attach(|py| {
            let answer = self.call.bind(py).call1((sent, Stop(stop.clone())));
            let harvest = answer.and_then(|answer| {
                let (games, half_points, samples): Reaped<'_> = answer.extract()?;
                Ok(Harvest { games, half_points, samples: samples.as_bytes().to_vec() })
            });
            harvest
                .map_err(|error| Error::Game(self.raised.get_or_init(|| error).to_string().into()))
        })
    }
}
