//! Long work: its threads, its progress and its stop.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use secateur::Stop;
use web_time::Instant;

use crate::DatabaseError;
use crate::error::Result;

/// How far a build or a verification has got. It prints as a line.
#[derive(Clone, Debug)]
pub struct Progress {
    stage: String,
    done: u64,
    total: u64,
    elapsed: Duration,
}

impl Progress {
    /// What is being done, for people.
    pub fn stage(&self) -> &str {
        &self.stage
    }

    /// How many positions this stage has dealt with.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many it has in all, as far as is known yet.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The time since the work began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} of {} positions", self.stage, count(self.done), count(self.total))
    }
}

/// A number with its thousands parted.
pub(crate) fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

pub(crate) type OnProgress<'a> = Box<dyn FnMut(&Progress) + 'a>;

pub(crate) struct Work<'a> {
    pub(crate) threads: usize,
    pub(crate) stop: Stop,
    pub(crate) on_progress: Option<OnProgress<'a>>,
    started: Instant,
    /// The stage that was last reported, and when.
    reported: (String, Duration),
}

impl Work<'_> {
    const REPORT_EVERY: Duration = Duration::from_millis(100);

    pub(crate) fn new() -> Self {
        let (started, reported) = (Instant::now(), Default::default());
        Self { threads: 1, stop: Stop::new(), on_progress: None, started, reported }
    }

    pub(crate) fn restart(&mut self) {
        (self.started, self.reported) = (Instant::now(), Default::default());
    }

    /// How many jobs to do between two reports.
    pub(crate) fn batch(&self) -> usize {
        if self.threads == 1 { 1 } else { 8 * self.threads }
    }

    /// Tells of the progress now and then, and fails once the work is stopped.
    pub(crate) fn report(&mut self, stage: &str, done: usize, total: usize) -> Result {
        if let Some(hear) = &mut self.on_progress {
            let elapsed = self.started.elapsed();
            if stage != self.reported.0 || elapsed >= self.reported.1 + Self::REPORT_EVERY {
                self.reported = (stage.into(), elapsed);
                hear(&Progress {
                    stage: stage.into(),
                    done: done as u64,
                    total: total as u64,
                    elapsed,
                });
            }
        }
        if self.stop.is_stopped() { Err(DatabaseError::Stopped) } else { Ok(()) }
    }

    /// Does so many `jobs` on all threads, and gives their results in order.
    pub(crate) fn each<T: Send>(
        &self,
        jobs: usize,
        job: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let results: Vec<_> = (0..jobs).map(|_| Mutex::new(None)).collect();
        together(self.threads, jobs, &|at| {
            let result = Some(job(at));
            *results[at].lock().unwrap_or_else(PoisonError::into_inner) = result;
        });
        results.into_iter().filter_map(|result| result.into_inner().ok()?).collect()
    }
}

fn together(threads: usize, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let work = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        taken.take_while(|&at| at < jobs).for_each(job);
    };
    thread::scope(|scope| {
        // Where threads cannot be had, the work goes on with fewer.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads.min(jobs)).map_while(start).collect();
        work();
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}
