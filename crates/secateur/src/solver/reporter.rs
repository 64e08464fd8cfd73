//! Tells the caller how far the solver has got.

use std::time::Duration;

use super::request::OnProgress;
use super::solution::Progress;
use crate::budget::Budget;
use crate::game::Bounds;

/// Calls the user's callback when the root's bounds narrow, and several times a second between.
pub(super) struct Reporter<'p> {
    callback: Option<OnProgress<'p>>,
    bounds: Bounds,
    last: Duration,
}

impl<'p> Reporter<'p> {
    const INTERVAL: Duration = Duration::from_millis(100);

    pub(super) fn new(callback: Option<OnProgress<'p>>) -> Self {
        Self { callback, bounds: Bounds::UNKNOWN, last: Duration::ZERO }
    }

    pub(super) fn narrowed(&mut self, bounds: Bounds, budget: &Budget) {
        let bounds = self.bounds.and(bounds);
        if std::mem::replace(&mut self.bounds, bounds) != bounds {
            self.report(budget);
        }
    }

    pub(super) fn tick(&mut self, budget: &Budget) {
        if self.callback.is_some() && budget.elapsed() >= self.last + Self::INTERVAL {
            self.report(budget);
        }
    }

    fn report(&mut self, budget: &Budget) {
        if let Some(callback) = &mut self.callback {
            self.last = budget.elapsed();
            callback(&Progress { bounds: self.bounds, nodes: budget.nodes(), elapsed: self.last });
        }
    }
}
