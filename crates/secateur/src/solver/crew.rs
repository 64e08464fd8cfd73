//! The threads that a solver may start.

use std::{panic, thread};

use crate::{Spares, stack};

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
        // Where threads cannot be had, the search goes on with fewer.
        let start = |copy| {
            let builder = thread::Builder::new().stack_size(stack::bytes::<G>());
            builder.spawn_scoped(scope, move || help(copy)).ok()
        };
        let started: Vec<_> = copies.into_iter().map_while(start).collect();
        own();
        for helper in started {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}
