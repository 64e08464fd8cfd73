//! Runs a search on one thread or several. All run the same search of the same position; the helpers
//! speed up the caller's thread through what they leave in the table.

use std::panic::resume_unwind;
use std::thread;

use super::Analysis;
use super::history::History;
use super::worker::{Job, Worker};
use crate::cpu::{Avx2, Portable};
use crate::{Error, Game};

pub(super) const MAX: usize = 1024;
const HELPER_STACK_BYTES: usize = 4 << 20;

type Found<G> = Result<Analysis<<G as Game>::Move>, Error>;
type Report<'a, G> = &'a mut dyn FnMut(&Analysis<<G as Game>::Move>);

/// Searches with a thread for each history.
pub(super) type Run<G> = fn(&Job<'_>, &G, &mut [History], Report<'_, G>) -> Found<G>;

pub(super) fn alone<G: Game>(
    job: &Job<'_>,
    game: &G,
    histories: &mut [History],
    report: Report<'_, G>,
) -> Found<G> {
    work(job, game, 0, &mut histories[0], report)
}

pub(super) fn together<G: Game + Send>(
    job: &Job<'_>,
    game: &G,
    histories: &mut [History],
    report: Report<'_, G>,
) -> Found<G> {
    let [own, others @ ..] = histories else { unreachable!("there is always one thread") };
    if others.is_empty() {
        return work(job, game, 0, own, report);
    }
    thread::scope(|scope| {
        let end_helpers = job.budget.end_on_drop();
        let spawn = |(thread, history)| {
            let game = game.clone();
            let builder = thread::Builder::new().stack_size(HELPER_STACK_BYTES);
            // A thread that the system refuses is only missed.
            builder.spawn_scoped(scope, move || help(job, &game, thread, history)).ok()
        };
        let helpers: Vec<_> = (1..).zip(others).map_while(spawn).collect();
        let found = work(job, game, 0, own, report);
        drop(end_helpers);
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        }
        found
    })
}

/// A helper that panics or fails ends the search for all; one that finishes does not.
fn help<G: Game>(
    job: &Job<'_>,
    game: &G,
    thread: usize,
    history: &mut History,
) -> Result<(), Error> {
    let end_search = job.budget.end_on_drop();
    work(job, game, thread, history, &mut |_| {})?;
    std::mem::forget(end_search);
    Ok(())
}

fn work<G: Game>(
    job: &Job<'_>,
    game: &G,
    thread: usize,
    history: &mut History,
    report: Report<'_, G>,
) -> Found<G> {
    match Avx2::detect() {
        Some(cpu) => Worker::new(cpu, job, history, game).deepen(game, thread, report),
        None => Worker::new(Portable, job, history, game).deepen(game, thread, report),
    }
}
