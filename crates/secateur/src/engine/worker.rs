//! One thread of a search: its state, and its dealings with the game, the table and the budget.

use std::sync::atomic::AtomicI32;

use super::Technique;
use super::clock::Timer;
use super::deepen::Goal;
use super::estimates::Estimates;
use super::frame::{Bounds, Frame, MAX_PLY, Verdict};
use super::history::{Experience, History};
use super::memory::{Entry, Memory};
use super::path::{Path, Repetition};
use super::picker::Lists;
use super::technique::Techniques;
use crate::budget::{Budget, Meter};
use crate::cpu::Cpu;
use crate::{Error, Game, Node, Outcome, Probe, Pruning, Score, Value, legal_moves};

/// A line ends once it has taken this much stack, however large the game's positions are.
const STACK_BYTES: usize =
    if cfg!(any(windows, target_family = "wasm")) { 3 << 18 } else { 3 << 19 };
const MANY_MOVES: usize = 20;
/// How many newly filled slots a thread reports at once.
const FILLED_BATCH: usize = 256;

/// What the threads of one search share.
pub(super) struct Job<'a> {
    pub(super) memory: &'a Memory,
    pub(super) budget: &'a Budget,
    pub(super) timer: Timer,
    pub(super) path: Path,
    pub(super) techniques: Techniques,
    pub(super) pruning: Pruning,
    pub(super) goal: Goal,
    /// The depth that the caller's thread is at.
    pub(super) leading_depth: AtomicI32,
}

/// The search must end: its budget is spent, or [`Worker::error`] says why. It travels up by `?`,
/// so that nothing half searched is stored.
pub(super) struct Halt;

/// What one thread keeps for each ply of its path.
pub(super) struct Ply<M> {
    /// The best line from here, last move first.
    pub(super) line: Vec<M>,
    pub(super) evaluation: Option<i32>,
    pub(super) after_null_move: bool,
    /// How many of the nodes here have had a cutoff, since their grandparent was entered.
    pub(super) cutoffs: u32,
}

/// A position that its rules and the path do not settle.
pub(super) struct Open<M> {
    pub(super) bounds: Bounds,
    pub(super) forced: Option<M>,
}

pub(super) enum Arrival<M> {
    Settled(Verdict),
    Open(Open<M>),
}

pub(super) struct Worker<'a, G: Game, C> {
    pub(super) cpu: C,
    pub(super) job: &'a Job<'a>,
    pub(super) techniques: Techniques,
    pub(super) pruning: Pruning,
    pub(super) meter: Meter<'a>,
    pub(super) timer: Timer,
    pub(super) path: Path,
    pub(super) experience: Experience<'a, G>,
    pub(super) estimates: &'a mut Estimates,
    pub(super) lists: Lists<G::Move>,
    pub(super) plies: Vec<Ply<G::Move>>,
    pub(super) root_depth: i32,
    pub(super) deepest: usize,
    /// Whether a position is known to be able to come again.
    pub(super) cyclic: bool,
    /// Whether the game has many moves, most of them idle.
    pub(super) has_many_moves: bool,
    pub(super) error: Option<Error>,
    filled: usize,
    stack_start: usize,
}

impl<'a, G: Game, C: Cpu> Worker<'a, G, C> {
    pub(super) const NODE: Node = Node { target: None, avx2: C::AVX2 };

    pub(super) fn new(cpu: C, job: &'a Job<'a>, history: &'a mut History, game: &G) -> Self {
        let ply = || Ply { line: Vec::new(), evaluation: None, after_null_move: false, cutoffs: 0 };
        let has_many_moves = job.pruning.late_moves > 0 || legal_moves(game).len() >= MANY_MOVES;
        Self {
            cpu,
            job,
            techniques: job.techniques,
            pruning: job.pruning,
            meter: Meter::new(job.budget),
            timer: job.timer.clone(),
            path: job.path.clone(),
            experience: Experience::new(&mut history.scores, job.techniques, has_many_moves),
            estimates: &mut history.estimates,
            lists: Lists::new(),
            plies: std::iter::repeat_with(ply).take(MAX_PLY + 2).collect(),
            root_depth: 0,
            deepest: 0,
            cyclic: game.properties().drawn_at.is_some(),
            has_many_moves,
            error: None,
            filled: 0,
            stack_start: stack_address(),
        }
    }

    /// Counts a position, and settles it if the game is over, it is a repetition, the game's own
    /// bounds answer the question, or the line can go no further.
    #[inline(always)]
    pub(super) fn arrive(
        &mut self,
        game: &G,
        tag: Option<u64>,
        at: Frame,
    ) -> Result<Arrival<G::Move>, Halt> {
        self.count_node(game)?;
        self.plies[at.ply].line.clear();
        self.deepest = self.deepest.max(at.ply);

        let probe = game.probe(&Self::NODE);
        self.meter.nodes += probe.nodes;
        if let Some(outcome) = probe.over {
            self.check_margin(game, outcome)?;
            // The same key may come with more plies left, so such a draw proves nothing.
            let guessed = outcome == Outcome::DRAW && game.plies_left() == Some(0);
            let verdict = Verdict { guessed, ..Verdict::proved(value_at(probe.lower, at.ply)) };
            return Ok(Arrival::Settled(verdict));
        }
        if let Some(draw) = self.repetition(game, tag) {
            return Ok(Arrival::Settled(draw));
        }
        let probe = if self.techniques.has(Technique::Knowledge) { probe } else { Probe::open() };
        let bounds = bounds_at(&probe, at.ply);
        if let Some(verdict) = bounds.answer(at) {
            return Ok(Arrival::Settled(verdict));
        }
        if at.ply >= MAX_PLY || self.stack_start.abs_diff(stack_address()) > STACK_BYTES {
            let estimate = self.estimate(game, tag, at.ply);
            return Ok(Arrival::Settled(bounds.confine(Verdict::guess(estimate))));
        }
        Ok(Arrival::Open(Open { bounds, forced: probe.forced }))
    }

    #[inline(always)]
    fn count_node(&mut self, game: &G) -> Result<(), Halt> {
        if let Some(failure) = game.failure() {
            return Err(self.fail(Error::Game(failure)));
        }
        if self.meter.is_due() && !self.may_go_on() {
            return Err(Halt);
        }
        self.meter.nodes += 1;
        Ok(())
    }

    #[cold]
    fn may_go_on(&mut self) -> bool {
        self.meter.may_go_on() && !self.timer.left(self.job.budget.elapsed()).is_zero()
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) -> Halt {
        self.error = Some(error);
        Halt
    }

    #[inline(always)]
    fn check_margin(&mut self, game: &G, outcome: Outcome) -> Result<(), Halt> {
        let limit = game.properties().margin_limit();
        match outcome.winning_margin() {
            Some(margin) if margin > limit => Err(self.fail(Error::Margin { margin, limit })),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn repetition(&mut self, game: &G, tag: Option<u64>) -> Option<Verdict> {
        if game.properties().never_repeats {
            return None;
        }
        let repetition = self.path.repetition(tag?)?;
        self.cyclic = true;
        Some(match repetition {
            Repetition::OfPly(ply) => Verdict { anchor: ply as u8, ..Verdict::proved(0) },
            Repetition::OfHistory => {
                self.job.memory.note_repeated_history();
                Verdict::proved(0)
            }
        })
    }

    /// What the table has on a position.
    #[inline(always)]
    pub(super) fn recall(&self, game: &G, tag: Option<u64>, ply: usize) -> Entry {
        let Some(tag) = tag.filter(|_| self.techniques.has(Technique::Table)) else {
            return Entry::NONE;
        };
        let entry = self.job.memory.find(tag, ply);
        // Where positions repeat, a value can depend on the path in ways that no entry records.
        let inexact = self.cyclic && self.techniques.are_exact();
        let too_far = game.plies_left().is_some_and(|left| entry.reach(ply) > left);
        if inexact || too_far { entry.hint_only() } else { entry }
    }

    /// The table's answer, if it has one. If not, what it is certain of narrows the `bounds`.
    #[inline(always)]
    pub(super) fn answer_from(
        &self,
        entry: Entry,
        bounds: &mut Bounds,
        at: Frame,
    ) -> Option<Verdict> {
        // A deeper search knows better, but its value is not minimax's at this depth.
        if self.techniques.are_exact() {
            return entry.answer(at, true);
        }
        *bounds = bounds.and(entry.certain());
        bounds.answer(at).or_else(|| entry.answer(at, false))
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, game: &G, tag: Option<u64>, ply: usize, entry: Entry) {
        let Some(tag) = tag.filter(|_| self.techniques.has(Technique::Table)) else { return };
        let cut_short = game.plies_left().is_some_and(|left| entry.reach(ply) >= left);
        let entry = if cut_short { entry.hint_only() } else { entry };
        self.filled += usize::from(self.job.memory.store(tag, ply, entry));
        if self.filled == FILLED_BATCH {
            self.report_filled();
        }
    }

    #[cold]
    pub(super) fn report_filled(&mut self) {
        let time_left = self.timer.left(self.job.budget.elapsed());
        self.job.memory.note_filled(std::mem::take(&mut self.filled), time_left);
    }
}

#[inline(always)]
pub(super) fn evaluate<G: Game>(game: &G) -> i32 {
    Value::estimated(game.evaluate()).0
}

#[inline(always)]
fn value_at(score: Score, ply: usize) -> i32 {
    Value::decided(score, ply as u32).0
}

/// The game's bounds as values. A margin does not say when the game ends, which a claim must; so one
/// that promises a win counts only as promising a draw.
#[inline(always)]
pub(super) fn bounds_at<M>(probe: &Probe<M>, ply: usize) -> Bounds {
    let at_least = |score: Score| {
        if score.counts_plies() || probe.over.is_some() {
            value_at(score, ply)
        } else {
            value_at(score.min(Score::DRAW), ply + 1)
        }
    };
    Bounds { lower: at_least(probe.lower), upper: -at_least(-probe.upper) }
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}
