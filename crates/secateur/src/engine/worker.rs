//! One thread of a search: its state, and its dealings with the budget.

use super::clock::Timer;
use super::estimates::Estimates;
use super::frame::MAX_PLY;
use super::history::{Cutoffs, History};
use super::job::Job;
use super::path::Path;
use super::picker::Lists;
use super::technique::Techniques;
use crate::budget::Meter;
use crate::cpu::Cpu;
use crate::experience::Lexicon;
use crate::judge::{Counsel, Judge};
use crate::reference::Consultant;
use crate::{Error, Game, Node, Pruning};

/// A line ends once it has taken this much stack, however large the game's positions are.
const STACK_BYTES: usize =
    if cfg!(any(windows, target_family = "wasm")) { 3 << 18 } else { 3 << 19 };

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

pub(super) struct Worker<'a, G: Game, C> {
    pub(super) cpu: C,
    pub(super) job: &'a Job<'a, G>,
    pub(super) judge: Option<Judge<'a, G>>,
    pub(super) consultant: Option<Consultant<'a, G>>,
    pub(super) techniques: Techniques,
    pub(super) pruning: Pruning,
    pub(super) meter: Meter<'a>,
    pub(super) timer: Timer,
    pub(super) path: Path,
    pub(super) experience: Cutoffs<'a>,
    pub(super) lexicon: Lexicon<G::Move>,
    pub(super) estimates: &'a mut Estimates,
    pub(super) lists: Lists<G::Move>,
    pub(super) plies: Vec<Ply<G::Move>>,
    pub(super) root_depth: i32,
    pub(super) deepest: usize,
    /// Whether a position is known to be able to come again.
    pub(super) cyclic: bool,
    pub(super) error: Option<Error>,
    /// How many newly filled slots of the table are still to be reported.
    pub(super) filled: usize,
    stack_start: usize,
}

impl<'a, G: Game, C: Cpu> Worker<'a, G, C> {
    pub(super) const NODE: Node = Node { target: None, avx2: C::AVX2 };

    pub(super) fn new(cpu: C, job: &'a Job<'a, G>, history: &'a mut History, game: &G) -> Self {
        let ply = || Ply { line: Vec::new(), evaluation: None, after_null_move: false, cutoffs: 0 };
        Self {
            cpu,
            job,
            judge: job.counsel.map(Counsel::judge),
            consultant: job.database.map(|(source, hazards)| source.consultant(hazards)),
            techniques: job.techniques,
            pruning: job.pruning,
            meter: Meter::new(job.budget),
            timer: job.timer.clone(),
            path: job.path.clone(),
            experience: Cutoffs::new(
                &mut history.experience,
                &mut history.noisy,
                job.techniques,
                job.pruning,
            ),
            lexicon: Lexicon::new(),
            estimates: &mut history.estimates,
            lists: Lists::new(),
            plies: std::iter::repeat_with(ply).take(MAX_PLY + 2).collect(),
            root_depth: 0,
            deepest: 0,
            cyclic: game.properties().drawn_at.is_some(),
            error: None,
            filled: 0,
            stack_start: stack_address(),
        }
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self, game: &G) -> Result<(), Halt> {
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

    /// Whether a line may go no further than `ply`.
    #[inline(always)]
    pub(super) fn is_too_deep(&self, ply: usize) -> bool {
        ply >= MAX_PLY || self.stack_start.abs_diff(stack_address()) > STACK_BYTES
    }
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}
