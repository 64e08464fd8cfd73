//! Tells the caller how far the solver has got.

use std::time::Duration;

use super::forecast::Forecast;
use super::request::OnProgress;
use super::solution::Progress;
use crate::budget::Budget;
use crate::game::Bounds;

/// Calls the user's callback when the root's bounds narrow, and several times a second between.
pub(super) struct Reporter<'p> {
    callback: Option<OnProgress<'p>>,
    bounds: Bounds,
    last: Duration,
    /// Whether the search is at its main question, and not looking for a short win.
    pub(super) is_on_main_question: bool,
    /// The count of nodes at which that question came up.
    since: u64,
    nodes_left: Option<u64>,
}

impl<'p> Reporter<'p> {
    const INTERVAL: Duration = Duration::from_millis(100);

    pub(super) fn new(callback: Option<OnProgress<'p>>) -> Self {
        let (bounds, last) = (Bounds::UNKNOWN, Duration::ZERO);
        Self { callback, bounds, last, is_on_main_question: false, since: 0, nodes_left: None }
    }

    pub(super) fn narrowed(&mut self, bounds: Bounds, budget: &Budget) {
        let bounds = self.bounds.and(bounds);
        if std::mem::replace(&mut self.bounds, bounds) != bounds {
            self.report(budget);
        }
    }

    /// The main question has its answer, and the next one starts.
    pub(super) fn answered(&mut self, budget: &Budget) {
        (self.since, self.nodes_left) = (budget.nodes(), None);
    }

    pub(super) fn tick(&mut self, budget: &Budget, forecast: &Forecast) {
        if self.callback.is_some() && budget.elapsed() >= self.last + Self::INTERVAL {
            if let Some(done) = forecast.done().filter(|_| self.is_on_main_question) {
                let spent = (budget.nodes() - self.since) as f64;
                self.nodes_left = Some((spent * (1. - done) / done) as u64);
            }
            self.report(budget);
        }
    }

    /// The same for a search that has no forecast.
    pub(super) fn remind(&mut self, budget: &Budget) {
        if self.callback.is_some() && budget.elapsed() >= self.last + Self::INTERVAL {
            self.report(budget);
        }
    }

    fn report(&mut self, budget: &Budget) {
        let Self { bounds, nodes_left, .. } = *self;
        if let Some(callback) = &mut self.callback {
            let elapsed = budget.elapsed();
            self.last = elapsed;
            callback(&Progress { bounds, nodes: budget.nodes(), elapsed, nodes_left });
        }
    }
}
