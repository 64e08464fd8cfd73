//! Letting Ctrl-C in. Python handles a signal only when its main thread asks it to.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

use crate::shutdown::{self, Running};

const POLL_EVERY: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for work that may not heed its stop, before it leaves it to end alone.
pub const PATIENCE: Duration = Duration::from_millis(200);
/// What a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Stops searches from another thread. It stays stopped, so make a new one for the next search.
#[pyclass(frozen, module = "secateur")]
pub struct Stop(pub secateur::Stop);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self(secateur::Stop::new())
    }

    /// Asks every search that was given this object to end with what it knows.
    fn stop(&self) {
        self.0.stop();
    }

    /// Whether `stop` has been called.
    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// Runs the signal handlers, from a thread that has let go of the interpreter.
pub fn poll() -> PyResult<()> {
    shutdown::check()?;
    #[expect(clippy::redundant_closure_for_method_calls, reason = "it must take any lifetime")]
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// Does `work` on a thread of its own while this one, without the GIL, watches for signals. If a
/// handler raises, this fires `stop` and waits for the work with so much `patience`.
pub fn run<R: Send + 'static>(
    py: Python<'_>,
    stop: &secateur::Stop,
    patience: Duration,
    work: impl FnOnce() -> R + Send + 'static,
) -> PyResult<R> {
    let _call = Running::default();
    let (running, ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _running = running;
        work()
    })?;
    py.detach(move || {
        while ended.recv_timeout(POLL_EVERY) == Err(RecvTimeoutError::Timeout) {
            poll().inspect_err(|_| {
                stop.stop();
                let _ = ended.recv_timeout(patience);
            })?;
        }
        Ok(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}

/// Like [`run`], for work that heeds its stop. What it sends is heard on this thread, and an error
/// there ends it as a signal does.
pub fn watch<M: Send, R: Send>(
    py: Python<'_>,
    stop: &secateur::Stop,
    work: impl FnOnce(&dyn Fn(M)) -> R + Send,
    mut hear: impl FnMut(Python<'_>, M) -> PyResult<()> + Send,
) -> PyResult<R> {
    let _call = Running::default();
    let (sender, news) = mpsc::channel();
    py.detach(move || {
        thread::scope(|scope| {
            let work = move || work(&|message| drop(sender.send(message)));
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            loop {
                let heard = match news.recv_timeout(POLL_EVERY) {
                    Ok(message) => Python::attach(|py| hear(py, message)),
                    Err(RecvTimeoutError::Timeout) => Ok(()),
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                heard.and_then(|()| poll()).inspect_err(|_| stop.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })
    })
}

/// Does `work` on this thread, whose own stack may be too small for a deep line.
pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(STACK_BYTES / 4, STACK_BYTES, work)
}

/// For a long loop that holds the GIL and may run no Python code. `BEATS` of its rounds must take
/// over 5 ms: a waiting thread asks for the GIL only once that has not been let go for so long.
#[derive(Default)]
pub struct Pulse<const BEATS: u32 = { 1 << 19 }> {
    beats: AtomicU32,
    _call: Running,
}

impl<const BEATS: u32> Pulse<BEATS> {
    /// Now and then, gives other threads and the signal handlers their turn.
    pub fn beat(&self, py: Python<'_>) -> PyResult<()> {
        shutdown::check()?;
        let beats = (self.beats.load(Relaxed) + 1) % BEATS;
        self.beats.store(beats, Relaxed);
        if beats == 0 {
            py.detach(|| ());
            py.check_signals()?;
        }
        Ok(())
    }
}
