//! The threads that a solver may start.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

/// Threads with nothing to do, which [solvers](super::Solver::spares) take to help with what
/// they are solving. A worker in a batch lends its thread when no position is left for it.
#[derive(Clone, Debug, Default)]
pub struct Spares(Arc<AtomicUsize>);

impl Spares {
    /// None yet. Clones share their threads.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the solvers run one more thread between them.
    pub fn lend(&self) {
        self.give(1);
    }

    fn any(&self) -> bool {
        self.0.load(Relaxed) > 0
    }

    fn take_all(&self) -> usize {
        self.0.swap(0, Relaxed)
    }

    fn give(&self, threads: usize) {
        self.0.fetch_add(threads, Relaxed);
    }
}

/// Runs `help` on a copy of the game in each of some new threads, and `own` in this one.
type RunTogether<G> =
    fn(game: &G, helpers: usize, help: &(dyn Fn(G) + Sync), own: &mut dyn FnMut());

/// A solver's helper threads. Only making one needs `G: Send`, so one thread solves any game.
pub(super) struct Crew<G> {
    pub(super) helpers: usize,
    pub(super) spares: Spares,
    run_together: RunTogether<G>,
}

impl<G: Clone + Send> Crew<G> {
    pub(super) fn new() -> Self {
        Self { helpers: 0, spares: Spares::new(), run_together }
    }
}

impl<G> Crew<G> {
    /// Whether a search with `helpers` so far could get more.
    pub(super) fn has_more_than(&self, helpers: usize) -> bool {
        self.helpers > helpers || self.spares.any()
    }

    /// Runs `help` on every thread that can be had, and `own` on this one, until all return.
    pub(super) fn run(&self, game: &G, help: &(dyn Fn(G) + Sync), own: &mut dyn FnMut()) {
        let spares = self.spares.take_all();
        (self.run_together)(game, self.helpers + spares, help, own);
        self.spares.give(spares);
    }
}

fn run_together<G: Clone + Send>(
    game: &G,
    helpers: usize,
    help: &(dyn Fn(G) + Sync),
    own: &mut dyn FnMut(),
) {
    let copies = vec![game.clone(); helpers];
    thread::scope(|scope| {
        // Where threads cannot be had, as in a browser, the search goes on with fewer.
        let start = |copy| thread::Builder::new().spawn_scoped(scope, move || help(copy)).ok();
        let started: Vec<_> = copies.into_iter().map_while(start).collect();
        own();
        for helper in started {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}
