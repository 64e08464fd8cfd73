//! Retrograde analysis, for the solver's graph and for databases.
//!
//! Every position starts as a draw, and sweeps over the moves give each the worth of its best move,
//! until none changes. What neither side can force stays a draw. So no move is ever taken back,
//! and the moves are read in order, from wherever they are kept.
//!
//! At every moment, a win that stands in a cell can be forced, and only a better one replaces it.
//! That is why threads need no locks, and why the work can carry on from any state.

mod links;
mod register;
mod scale;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI16, AtomicI32};

pub use links::{Link, Links, Record, records};
pub use register::{Name, Register};
pub use scale::Scale;

/// Holds one position's worth on some [`Scale`].
pub trait Cell: Default + Sync {
    /// Stands where there is no position.
    const ABSENT: i32;

    /// The worth that it holds.
    fn get(&self) -> i32;
    /// Gives it a worth that fits.
    fn set(&self, worth: i32);
}

impl Cell for AtomicI16 {
    const ABSENT: i32 = i16::MIN as i32;

    #[inline(always)]
    fn get(&self) -> i32 {
        self.load(Relaxed).into()
    }

    #[inline(always)]
    fn set(&self, worth: i32) {
        self.store(worth as i16, Relaxed);
    }
}

impl Cell for AtomicI32 {
    const ABSENT: i32 = -i32::MAX;

    #[inline(always)]
    fn get(&self) -> i32 {
        self.load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, worth: i32) {
        self.store(worth, Relaxed);
    }
}

/// One pass over all positions, which threads may share.
#[derive(Debug)]
pub struct Sweep {
    scale: Scale,
    /// A win this good is final: whatever changes now comes from a change in the last sweep, and
    /// lies farther from the end.
    sure: i32,
    /// The best win that this sweep has found.
    news: AtomicI32,
}

impl Sweep {
    /// The sweep to begin with, whatever the cells hold.
    pub fn first(scale: Scale) -> Self {
        Self { scale, sure: i32::MAX, news: AtomicI32::new(0) }
    }

    /// The one to follow, unless this has changed nothing.
    pub fn next(self) -> Option<Self> {
        let sure = self.news.into_inner();
        (sure > 0).then(|| Self { sure, ..Self::first(self.scale) })
    }

    /// Passes over the positions before `end` that `words` has [`records`] of, but for those that
    /// are `fixed`. The last come first, as play tends to lead towards them.
    ///
    /// # Errors
    ///
    /// With a cell that is absent, although a move leads there.
    pub fn over<C: Cell>(
        &self,
        (words, end): (&[u32], usize),
        cells: &[C],
        is_fixed: impl Fn(usize) -> bool,
    ) -> Result<(), usize> {
        let mut news = 0;
        for (at, Record { links, floor }) in (0..end).rev().zip(records(words)) {
            let old = cells[at].get();
            if old.abs() >= self.sure || is_fixed(at) {
                continue;
            }
            let mut best = None;
            for link in links.iter().copied().map(Link) {
                let worth = cells[link.to()].get();
                if worth == C::ABSENT {
                    return Err(link.to());
                }
                best = best.max(Some(if link.turns() { -worth } else { worth }));
            }
            let new = best.map(|best| self.scale.earlier(best)).max(floor).unwrap_or(old);
            if new != old {
                cells[at].set(new);
                news = news.max(new.abs());
            }
        }
        self.news.fetch_max(news, Relaxed);
        Ok(())
    }
}
