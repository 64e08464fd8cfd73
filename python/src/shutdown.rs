//! Ends the searches of daemon threads before the interpreter does.
//!
//! When it shuts down, Python kills a daemon thread wherever that next wants the GIL. In the middle
//! of a search that would run Rust's destructors without the GIL, and crash.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

/// The thread that is shutting the interpreter down.
static CLOSER: OnceLock<ThreadId> = OnceLock::new();
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// A call that may let go of the GIL, and for which the shutdown waits.
pub struct Running(());

impl Default for Running {
    fn default() -> Self {
        RUNNING.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

/// Raises `SystemExit`, which ends a thread quietly, once another is shutting down.
pub fn check() -> PyResult<()> {
    match CLOSER.get() {
        Some(closer) if *closer != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// For `atexit`. A game's method may never return, so the wait has a limit.
#[pyfunction]
pub fn end_searches(py: Python<'_>) {
    const PATIENCE: Duration = Duration::from_secs(5);
    CLOSER.get_or_init(|| thread::current().id());
    let started = Instant::now();
    while RUNNING.load(SeqCst) > 0 && started.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(Duration::from_millis(1)));
    }
}
