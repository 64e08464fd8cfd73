//! When a search must end: limits on time and nodes, and the stop handle.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

/// Stops a search from another thread, a callback or a signal handler. Clones share one flag.
///
/// It stays stopped, so a stop is never lost, even if it comes before the search starts. Make a
/// new one for the next search.
///
/// ```
/// let stop = secateur::Stop::new();
/// stop.clone().stop();
/// assert!(stop.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this handle to end with what it knows.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What the caller allows one search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) stop: Option<Stop>,
}

/// The limits of a running search, and what all its threads have spent.
pub(crate) struct Budget {
    limits: Limits,
    started: Instant,
    nodes: AtomicU64,
    ended: AtomicBool,
}

impl Budget {
    /// Starts the clock.
    pub(crate) fn start(limits: Limits) -> Self {
        let (nodes, ended) = (AtomicU64::new(0), AtomicBool::new(false));
        Self { limits, started: Instant::now(), nodes, ended }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes that the threads have reported so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// This `part` of the limit on nodes, or `u64::MAX` if there is none.
    pub(crate) fn part_of_nodes(&self, part: f64) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |nodes| (nodes as f64 * part) as u64)
    }

    /// Makes every thread stop at its next check.
    pub(crate) fn end(&self) {
        self.ended.store(true, Relaxed);
    }

    /// Ends the search when dropped, so that the other threads do not outlive a panic.
    pub(crate) fn end_on_drop(&self) -> impl Drop {
        struct Guard<'a>(&'a Budget);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.end();
            }
        }
        Guard(self)
    }

    fn is_over(&self, elapsed: Duration) -> bool {
        self.ended.load(Relaxed)
            || self.limits.stop.as_ref().is_some_and(Stop::is_stopped)
            || self.limits.time.is_some_and(|time| elapsed >= time)
    }
}

/// One thread's count of nodes, which says when to look at the [`Budget`].
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    /// Every position that this thread has entered.
    pub(crate) nodes: u64,
    reported: u64,
    /// It stops when all threads together have entered this many.
    most: u64,
    due: u64,
    stride: u64,
    checked_at: Duration,
}

impl<'a> Meter<'a> {
    const MAX_STRIDE: u64 = 1024;
    const CHECK_EVERY: Duration = Duration::from_micros(500);

    pub(crate) fn new(budget: &'a Budget) -> Self {
        let (most, checked_at) = (budget.limits.nodes.unwrap_or(u64::MAX), budget.elapsed());
        Self { budget, nodes: 0, reported: 0, most, due: 0, stride: 1, checked_at }
    }

    /// Stops this thread once the budget has counted `nodes`, if its own limit is not lower.
    pub(crate) fn stop_at(&mut self, nodes: u64) {
        self.most = self.most.min(nodes);
    }

    /// Whether it is time to call [`may_go_on`](Self::may_go_on).
    #[inline(always)]
    pub(crate) fn is_due(&self) -> bool {
        self.nodes >= self.due
    }

    /// Reports the nodes, and says whether the budget allows more.
    ///
    /// A slow game is checked more often, so *when* this is due depends on the clock. To stay
    /// deterministic, a search must do nothing else by it; a node limit is met exactly.
    pub(crate) fn may_go_on(&mut self) -> bool {
        self.report();
        let now = self.budget.elapsed();
        let left = self.most.saturating_sub(self.budget.nodes());
        if left == 0 || self.budget.is_over(now) {
            return false;
        }
        let quick = now.saturating_sub(self.checked_at) < Self::CHECK_EVERY;
        self.stride =
            if quick { self.stride * 2 } else { self.stride / 2 }.clamp(1, Self::MAX_STRIDE);
        self.checked_at = now;
        self.due = self.nodes + self.stride.min(left);
        true
    }

    /// Adds this thread's new nodes to the budget's count. Dropping the meter does so too.
    pub(crate) fn report(&mut self) {
        self.budget.nodes.fetch_add(self.nodes - self.reported, Relaxed);
        self.reported = self.nodes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
