//! How many threads a search may use.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::available_parallelism;

/// As many of the threads `asked` for as can be of any use: four a core, or eight.
pub fn usable(asked: usize) -> usize {
    const ALWAYS: usize = 8;
    match asked {
        _ if cfg!(target_family = "wasm") => 1,
        ..=ALWAYS => asked.max(1),
        _ => asked.min(available_parallelism().map_or(0, |cores| 4 * cores.get()).max(ALWAYS)),
    }
}

/// Threads with nothing to do, which searches take to help with what they are searching. A worker
/// in a batch lends its thread when no position is left for it.
///
/// ```
/// use secateur::Spares;
/// use secateur::solver::Solver;
/// use secateur_games::TicTacToe;
///
/// let spares = Spares::new();
/// let mut solver = Solver::new().spares(&spares);
/// spares.lend(); // From any thread, at any time.
/// solver.solve(&TicTacToe::new())?;
/// # Ok::<(), secateur::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spares(Arc<AtomicUsize>);

impl Spares {
    /// None yet. Clones share their threads.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the searches run one more thread between them.
    pub fn lend(&self) {
        self.give(1);
    }

    pub(crate) fn any(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    pub(crate) fn take_all(&self) -> usize {
        self.0.swap(0, Relaxed)
    }

    pub(crate) fn give(&self, threads: usize) {
        self.0.fetch_add(threads, Relaxed);
    }
}
