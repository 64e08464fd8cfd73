//! Runs a search on one thread or several. All run the same search of the same position; the helpers
//! speed up the caller's thread through what they leave in the table.

use std::panic::resume_unwind;
use std::thread::{self, Scope, ScopedJoinHandle};

use super::deepen::Lead;
use super::history::History;
use super::job::Job;
use super::worker::Worker;
use super::{Analysis, Basis, blind, payoffs};
use crate::cpu::{Avx2, Portable};
use crate::{Error, Game, Spares};

const HELPER_STACK_BYTES: usize = 4 << 20;

type Found<G> = Result<Analysis<<G as Game>::Move>, Error>;

/// Searches with a thread for each history, and with the spare ones.
pub(super) type Run<G> =
    fn(&Job<'_, G>, &G, &mut [History], Option<&Spares>, Lead<'_, <G as Game>::Move>) -> Found<G>;

pub(super) fn alone<G: Game>(
    job: &Job<'_, G>,
    game: &G,
    histories: &mut [History],
    _: Option<&Spares>,
    lead: Lead<'_, G::Move>,
) -> Found<G> {
    work(job, game, 0, &mut histories[0], lead)
}

pub(super) fn together<G: Game + Send>(
    job: &Job<'_, G>,
    game: &G,
    histories: &mut [History],
    spares: Option<&Spares>,
    lead: Lead<'_, G::Move>,
) -> Found<G> {
    let [own, others @ ..] = histories else { unreachable!("there is always one thread") };
    if others.is_empty() && spares.is_none() || blind::works_alone(job) {
        return work(job, game, 0, own, lead);
    }
    let mut borrowed = 0;
    let found = thread::scope(|scope| {
        let end_helpers = job.budget.end_on_drop();
        let own_helper = |(thread, history)| start(scope, job, game, thread, Some(history));
        let mut helpers: Vec<_> = (1..).zip(others).map_while(own_helper).collect();
        let report = &mut |analysis: &Analysis<G::Move>| {
            (lead.report)(analysis);
            for _ in 0..spares.map_or(0, Spares::take_all) {
                borrowed += 1;
                helpers.extend(start(scope, job, game, helpers.len() + 1, None));
            }
        };
        let found = work(job, game, 0, own, Lead { report, ..lead });
        drop(end_helpers);
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        }
        found
    });
    if let Some(spares) = spares {
        spares.give(borrowed);
    }
    found
}

/// Starts a helper, with a new history if it has none. One that the system refuses is only missed.
fn start<'scope, G: Game + Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    job: &'scope Job<'_, G>,
    game: &G,
    thread: usize,
    history: Option<&'scope mut History>,
) -> Option<ScopedJoinHandle<'scope, Result<(), Error>>> {
    let game = game.clone();
    let helper = move || match history {
        Some(history) => help(job, &game, thread, history),
        None => help(job, &game, thread, &mut History::new()),
    };
    thread::Builder::new().stack_size(HELPER_STACK_BYTES).spawn_scoped(scope, helper).ok()
}

/// A helper that panics or fails ends the search for all; one that finishes does not.
fn help<G: Game>(
    job: &Job<'_, G>,
    game: &G,
    thread: usize,
    history: &mut History,
) -> Result<(), Error> {
    let end_search = job.budget.end_on_drop();
    work(job, game, thread, history, Lead { only: &[], report: &mut |_| {}, stage: None })?;
    std::mem::forget(end_search);
    Ok(())
}

fn work<G: Game>(
    job: &Job<'_, G>,
    game: &G,
    thread: usize,
    history: &mut History,
    lead: Lead<'_, G::Move>,
) -> Found<G> {
    if let Some(party) = &job.party {
        return payoffs::search(job, party, game, (thread, history), lead);
    }
    let deepen: blind::Deepen<'_, G::Move> = &mut |lead| match Avx2::detect() {
        Some(cpu) => Worker::new(cpu, job, history, game).deepen(game, thread, lead),
        None => Worker::new(Portable, job, history, game).deepen(game, thread, lead),
    };
    if thread == 0 && job.goal.basis == Basis::Playouts {
        return blind::search(job, game, lead, deepen);
    }
    deepen(lead)
}
