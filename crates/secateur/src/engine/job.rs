//! What the threads of one search share.

use std::sync::atomic::AtomicI32;

use super::clock::Timer;
use super::deepen::Goal;
use super::memory::Memory;
use super::path::Path;
use super::payoffs::Party;
use super::technique::Techniques;
use crate::Pruning;
use crate::budget::Budget;
use crate::judge::Counsel;
use crate::reference::{Hazards, Source};

pub(super) struct Job<'a, G> {
    pub(super) counsel: Option<&'a Counsel<G>>,
    pub(super) database: Option<(&'a Source<G>, Hazards)>,
    pub(super) memory: &'a Memory,
    pub(super) budget: &'a Budget,
    pub(super) timer: Timer,
    pub(super) path: Path,
    pub(super) techniques: Techniques,
    pub(super) pruning: Pruning,
    pub(super) goal: Goal,
    /// `None` for a duel.
    pub(super) party: Option<Party>,
    /// The depth that the caller's thread is at.
    pub(super) leading_depth: AtomicI32,
}
