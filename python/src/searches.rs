//! The solver and the engine. Each returns its result as JSON and, for a game written in Python,
//! the moves to which the numbers in the JSON point.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use secateur::engine::Level;
use secateur_front::{EngineSettings, Searched, Searching, Solved, Solving};

use crate::errors::{of_search, refused};
use crate::game::{Numbered, PyGame, Report};
use crate::interrupt::{self, STACK_BYTES, Stop};
use crate::position::Position;
use crate::shutdown::Running;
use crate::{json, scores};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits<'py> {
    time: Option<f64>,
    nodes: Option<u64>,
    stop: Option<Bound<'py, Stop>>,
    history: Vec<Bound<'py, PyAny>>,
}

impl Limits<'_> {
    /// A time too long to count is no limit.
    pub fn time(&self) -> Option<Duration> {
        const CENTURY: f64 = 3.2e9;
        self.time.map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, CENTURY)))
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
pub struct Solver(Mutex<secateur_front::Solver>);

#[pymethods]
impl Solver {
    #[new]
    fn new(threads: usize, hash_mib: usize) -> Self {
        Self(Mutex::new(secateur_front::Solver::new(threads, hash_mib)))
    }

    fn clear(&self) -> PyResult<()> {
        claim(&self.0).map(|mut solver| solver.clear())
    }

    /// With the result come its bounds, as [numbers](scores).
    fn solve(
        &self,
        game: &Bound<'_, PyAny>,
        limits: Limits<'_>,
        wanted: Wanted,
    ) -> PyResult<(Report, (i32, i32))> {
        let (time, nodes, stop) = (limits.time(), limits.nodes, limits.stop());
        let Wanted { outcome_only, all_moves, best_line: line, target } = wanted;
        let target = target.map(scores::score);
        let asked = Solving { time, nodes, stop, outcome_only, all_moves, line, target };
        if let Some(position) = Position::of(game) {
            let _call = Running::default();
            let solved = game.py().detach(|| self.solve_built_in(&position, &asked))?;
            return Ok(((json(&solved)?, None), scores::numbers(&solved.known)));
        }
        let (game, style) = (PyGame::new(game)?, Numbered::default());
        let earlier = game.others(&limits.history)?;
        let erased = game.erased();
        let solution = claim(&self.0)?.prove(&erased, &earlier, &asked, &mut |_| {});
        let solved = solution.map(|solution| {
            Solved::new(&erased, &solution, &asked, &|line| style.erased_line(line))
        });
        let mut solved = game.conclude(solved.map_err(of_search))?;
        let moves = solved.moves.iter_mut().flatten().map(|each| &mut each.known);
        moves.chain([&mut solved.known]).for_each(scores::widen);
        Ok((style.report(&solved)?, scores::numbers(&solved.known)))
    }
}

impl Solver {
    /// The solver reports its progress on the calling thread, which saves starting another to
    /// watch for Ctrl-C. Many positions take less time than that would.
    fn solve_built_in(
        &self,
        position: &secateur_front::Position,
        asked: &Solving,
    ) -> PyResult<Solved> {
        const POLL_EVERY: Duration = Duration::from_millis(50);
        let (mut signals, mut polled_at) = (Ok(()), Duration::ZERO);
        let solved = claim(&self.0)?.solve(position, asked, &mut |progress| {
            if signals.is_ok() && progress.elapsed() >= polled_at + POLL_EVERY {
                polled_at = progress.elapsed();
                signals = interrupt::poll().inspect_err(|_| asked.stop.stop());
            }
        });
        signals?;
        solved.map_err(of_search)
    }
}

#[pyclass(frozen)]
pub struct Engine(Arc<Mutex<secateur_front::Engine>>);

#[pymethods]
impl Engine {
    #[new]
    fn new(
        threads: usize,
        hash_mib: usize,
        level: u32,
        seed: Option<u64>,
        lossy: bool,
        without: Vec<String>,
    ) -> PyResult<Self> {
        let level = Level::new(level).ok_or_else(|| {
            refused(format!("level must be {} to {}, not {level}", Level::MIN, Level::MAX))
        })?;
        let without = without.iter().map(|name| name.parse().map_err(refused));
        let without = without.collect::<PyResult<_>>()?;
        let settings = EngineSettings { threads, hash_mib, level, seed, lossy, without };
        Ok(Self(Arc::new(Mutex::new(secateur_front::Engine::new(settings)))))
    }

    fn clear(&self) -> PyResult<()> {
        claim(&self.0).map(|mut engine| engine.clear())
    }

    fn search(
        &self,
        game: &Bound<'_, PyAny>,
        limits: Limits<'_>,
        depth: Option<u32>,
        lines: Option<usize>,
    ) -> PyResult<Report> {
        let (time, nodes, stop) = (limits.time(), limits.nodes, limits.stop());
        let asked =
            Searching { depth, nodes, time, stop: stop.clone(), lines, ..Searching::default() };
        if let Some(position) = Position::of(game) {
            let engine = self.0.clone();
            return interrupt::run(game.py(), &stop, Duration::MAX, move || {
                let searched = claim(&engine)?.search(&position, &asked, None);
                Ok((json(&searched.map_err(of_search)?)?, None))
            })?;
        }
        let (game, style) = (PyGame::remembering(game)?, Numbered::default());
        let (earlier, erased) = (game.others(&limits.history)?, game.erased());
        let mut engine = claim(&self.0)?;
        // The caller's thread may have too small a stack for a deep line.
        let analysis = stacker::maybe_grow(STACK_BYTES / 4, STACK_BYTES, || {
            engine.analyse(&erased, earlier, &asked, None)
        });
        let searched = analysis
            .map(|found| Searched::new(&erased, &found, &asked, &|line| style.erased_line(line)));
        style.report(&game.conclude(searched.map_err(of_search))?)
    }
}

/// How many threads can run at once, within a container's quota.
#[pyfunction]
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Waiting for the search's other user could wait for the GIL that we hold, or for ourselves.
fn claim<T>(search: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    match search.try_lock() {
        Ok(search) => Ok(search),
        // A search that panics has dropped its table.
        Err(TryLockError::Poisoned(search)) => Ok(search.into_inner()),
        Err(TryLockError::WouldBlock) => Err(PyRuntimeError::new_err(
            "this object is already searching: give each thread a Solver or Engine of its own",
        )),
    }
}
