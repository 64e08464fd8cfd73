//! The solver and the engine. Each returns its result as JSON and, for a game written in Python,
//! the moves to which the numbers in the JSON point.

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use secateur::Game;
use secateur::engine::{Analysis, Clock, Level};
use secateur::internal::require_duel;
use secateur::solver::Progress;
use secateur_front::{
    AnyBook, AnyGame, AnyMove, EngineSettings, Known, Searched, Searching, Solved, Solving,
};
use serde::Serialize;

use crate::databases::{Database, of_database};
use crate::errors::{of_search, refused};
use crate::game::{Genre, Numbered, PyGame, Report};
use crate::interrupt::{self, Stop};
use crate::model::{Model, inner};
use crate::position::Position;
use crate::shutdown::Running;
use crate::{json, scores};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits<'py> {
    time: Option<f64>,
    pub nodes: Option<u64>,
    stop: Option<Bound<'py, Stop>>,
    history: Vec<Bound<'py, PyAny>>,
}

/// A time too long to count is no limit.
pub fn duration(seconds: f64) -> Duration {
    const CENTURY: f64 = 3.2e9;
    Duration::from_secs_f64(seconds.clamp(0.0, CENTURY))
}

pub fn level(level: u32) -> PyResult<Level> {
    let refuse = || refused(format!("level must be {} to {}, not {level}", Level::MIN, Level::MAX));
    Level::new(level).ok_or_else(refuse)
}

impl Limits<'_> {
    pub fn time(&self) -> Option<Duration> {
        self.time.map(duration)
    }

    pub fn stop(&self) -> secateur::Stop {
        self.stop.as_ref().map(|stop| stop.get().0.clone()).unwrap_or_default()
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    outcome_only: bool,
    all_moves: bool,
    best_line: bool,
    /// Only whether the score reaches this [number](scores).
    target: Option<i32>,
}

#[pyclass(frozen)]
pub struct Solver {
    /// With the name of the game in Python that it last solved, and whether that had a board.
    kept: Mutex<(secateur_front::Solver, Option<(String, bool)>)>,
    /// Whether it does parts of a split solve.
    is_split: bool,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (threads, hash_mib, model = None, database = None, *, is_split = false))]
    fn new(
        threads: usize,
        hash_mib: usize,
        model: Option<Model>,
        database: Option<Database>,
        is_split: bool,
    ) -> Self {
        let solver = secateur_front::Solver::new(threads, hash_mib).model(inner(model));
        let solver = solver.database(Database::inner(database));
        Self { kept: Mutex::new((solver, None)), is_split }
    }

    fn clear(&self) -> PyResult<()> {
        let mut kept = claim(&self.kept)?;
        kept.0.clear();
        kept.1 = None;
        Ok(())
    }

    /// With the result come its bounds, as [numbers](scores).
    #[pyo3(signature = (game, limits, wanted, progress = None))]
    fn solve(
        &self,
        game: &Bound<'_, PyAny>,
        limits: Limits<'_>,
        wanted: Wanted,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Report, (i32, i32))> {
        let (time, nodes, stop) = (limits.time(), limits.nodes, limits.stop());
        let Wanted { outcome_only, all_moves, best_line: line, target } = wanted;
        let target = target.map(scores::score);
        let asked = Solving { time, nodes, stop, outcome_only, all_moves, line, target };
        if let Some(position) = Position::of(game) {
            self.admit(position.game())?;
            let _call = Running::default();
            let solved =
                game.py().detach(|| self.solve_built_in(&position, &asked, progress.as_ref()))?;
            return Ok((
                (json(&marked(position.game(), &solved))?, None),
                scores::numbers(&solved.known),
            ));
        }
        let name = crate::game::name(game)?;
        let (game, style) = (PyGame::new(game)?, Numbered::default());
        let kind = Some((name, game.solves_by_board()));
        let earlier = game.others(&limits.history)?;
        let erased = if self.is_split { game.erased() } else { game.erased_recasting() };
        self.admit(&erased)?;
        let mut kept = claim(&self.kept)?;
        // To the solver all games in Python are one, and only a new one looks for a board and
        // checks its model.
        if kept.1 != kind {
            kept.0.renew();
            kept.1 = kind;
        }
        let name = |line: &[AnyMove]| style.erased_line(line);
        let solved = kept.0.solve_naming((&erased, &earlier), &asked, &name, &mut |so_far| {
            progress.as_ref().and_then(|hear| game.attempt(|_| tell(hear, &erased, so_far)));
        });
        if self.is_split {
            // A part that is given no nodes may not have asked these.
            let _ = (game.to_move(), game.outcome(), game.recast());
            game.conclude(self.admit(&erased))?;
        }
        let solved = game.conclude(solved.map_err(of_search))?;
        Ok((style.report(&marked(&erased, &solved))?, scores::numbers(&solved.known)))
    }
}

impl Solver {
    fn admit(&self, game: &AnyGame) -> PyResult<()> {
        let admitted = require_duel(game, "a split solve", "leave out executor and journal");
        if self.is_split { admitted.map_err(of_search) } else { Ok(()) }
    }

    /// Adds to `book` what it remembers of `game`, which has a `name` if it is written in Python.
    pub fn add_to(&self, book: &mut AnyBook, game: &AnyGame, name: Option<&str>) -> PyResult<()> {
        let (solver, last) = &*claim(&self.kept)?;
        if name.is_some() && last.as_ref().map(|(last, _)| last.as_str()) != name {
            return Ok(());
        }
        solver.add_to(book, game).map_err(of_database)
    }

    /// The solver reports its progress on the calling thread, which saves starting another to
    /// watch for Ctrl-C. Many positions take less time than that would.
    fn solve_built_in(
        &self,
        position: &secateur_front::Position,
        asked: &Solving,
        hear: Option<&Py<PyAny>>,
    ) -> PyResult<Solved> {
        const POLL_EVERY: Duration = Duration::from_millis(50);
        let (mut signals, mut polled_at) = (Ok(()), Duration::ZERO);
        let solved = claim(&self.kept)?.0.solve(position, asked, &mut |progress| {
            if let Some(hear) = hear.filter(|_| signals.is_ok()) {
                signals = tell(hear, position.game(), progress).inspect_err(|_| asked.stop.stop());
            }
            if signals.is_ok() && progress.elapsed() >= polled_at + POLL_EVERY {
                polled_at = progress.elapsed();
                signals = interrupt::poll().inspect_err(|_| asked.stop.stop());
            }
        });
        signals?;
        solved.map_err(of_search)
    }
}

/// A result that says whether its scores are expected payoffs, which JSON may write as integers.
fn marked<'a>(game: &AnyGame, result: &'a impl Serialize) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Marked<T> {
        #[serde(flatten)]
        result: T,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        is_expected: bool,
    }
    Marked { result, is_expected: !game.is_duel() }
}

/// Calls `hear(lower, upper, nodes, nodes_left)`.
fn tell(hear: &Py<PyAny>, game: &AnyGame, so_far: &Progress) -> PyResult<()> {
    let Known { lower, upper, .. } = Known::new(game, so_far.lower(), so_far.upper());
    Python::attach(|py| {
        hear.call1(py, (lower.whole(), upper.whole(), so_far.nodes(), so_far.nodes_left()))
            .map(drop)
    })
}

#[pyclass(frozen)]
pub struct Engine {
    settings: EngineSettings,
    /// With the name of the game in Python that it last searched, and what that turned out to be.
    kept: Mutex<(secateur_front::Engine, String, Genre)>,
}

#[pymethods]
impl Engine {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        threads: usize,
        hash_mib: usize,
        level: u32,
        seed: Option<u64>,
        lossy: bool,
        without: Vec<String>,
        rivals: Option<&str>,
        model: Option<Model>,
        database: Option<Database>,
    ) -> PyResult<Self> {
        let (model, database) = (inner(model), Database::inner(database));
        let level = self::level(level)?;
        let without = without.iter().map(|name| name.parse().map_err(refused));
        let without = without.collect::<PyResult<_>>()?;
        let settings = EngineSettings {
            threads,
            hash_mib,
            level,
            seed,
            lossy,
            without,
            rivals: rivals.map(|name| name.parse().map_err(refused)).transpose()?,
            model,
            database,
        };
        let kept =
            Mutex::new((secateur_front::Engine::new(settings.clone()), String::new(), Genre::Duel));
        Ok(Self { settings, kept })
    }

    fn clear(&self) -> PyResult<()> {
        claim(&self.kept).map(|mut kept| kept.0.clear())
    }

    /// `clock` is the time left and the increment, and `progress` hears the report of each depth.
    fn search(
        &self,
        game: &Bound<'_, PyAny>,
        limits: Limits<'_>,
        depth: Option<u32>,
        lines: Option<usize>,
        clock: Option<(f64, f64)>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Report> {
        let (time, nodes, stop) = (limits.time(), limits.nodes, limits.stop());
        let clock = clock.map(|(left, gain)| Clock::new(duration(left)).increment(duration(gain)));
        let asked = Searching { depth, nodes, time, stop, lines, clock, ..Searching::default() };
        let tell = |py: Python<'_>, report: Report| {
            progress.iter().try_for_each(|hear| hear.call1(py, (&report.0, &report.1)).map(drop))
        };
        if let Some(position) = Position::of(game) {
            let search = |send: &dyn Fn(Searched)| {
                let report = |so_far: &Searched| send(so_far.clone());
                let report = progress.is_some().then_some(&report as _);
                claim(&self.kept)?.0.search(&position, &asked, report).map_err(of_search)
            };
            let hear =
                |py: Python<'_>, so_far| tell(py, (json(&marked(position.game(), &so_far))?, None));
            let found = interrupt::watch(game.py(), &asked.stop, search, hear)??;
            return Ok((json(&marked(position.game(), &found))?, None));
        }
        let (name, game) = (crate::game::name(game)?, PyGame::remembering(game)?);
        let (earlier, erased) = (game.others(&limits.history)?, game.erased_recasting());
        game.cast_as(self.settings.model.as_ref());
        // A model's estimates are not in the game's units.
        let shown = self.settings.model.iter().try_fold(game.erased(), AnyGame::judged_by);
        let shown = shown.map_err(of_search)?;
        let report = |found: &Analysis<AnyMove>| {
            let style = Numbered::default();
            let searched = Searched::new(&shown, found, &asked, &|line| style.erased_line(line));
            style.report(&marked(&erased, &searched))
        };
        let on_depth = |so_far: &Analysis<AnyMove>| {
            game.attempt(|game| tell(game.py(), report(so_far)?));
        };
        let (mut kept, on_depth) =
            (claim(&self.kept)?, progress.is_some().then_some(&on_depth as _));
        // To the engine all games in Python are one, and only a new one checks its model.
        if kept.1 == name {
            // A first attempt as a duel would cost it its table.
            game.scout(kept.2, Duration::from_millis(2))?;
        } else if self.settings.model.is_some() {
            kept.0 = secateur_front::Engine::new(self.settings.clone());
        }
        let engine = &mut kept.0;
        let found = interrupt::with_stack(|| engine.analyse(&erased, earlier, &asked, on_depth));
        (kept.1, kept.2) = (name, game.genre());
        report(&game.conclude(found.map_err(of_search))?)
    }
}

/// How many threads can run at once, within a container's quota.
#[pyfunction]
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Waiting for the search's other user could wait for the GIL that we hold, or for ourselves.
pub fn claim<T>(search: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    match search.try_lock() {
        Ok(search) => Ok(search),
        // A search that panics has dropped its table.
        Err(TryLockError::Poisoned(search)) => Ok(search.into_inner()),
        Err(TryLockError::WouldBlock) => Err(PyRuntimeError::new_err(
            "this object is already searching: give each thread a Solver or Engine of its own",
        )),
    }
}
