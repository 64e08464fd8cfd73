//! One thread of a search: its state, its budget and its leaves.

use super::Party;
use super::bounds::Bounds;
use super::position::{Listed, Position};
use super::star::Term;
use crate::Error;
use crate::budget::{Budget, Meter};
use crate::engine::clock::Timer;
use crate::engine::deepen::Goal;
use crate::engine::frame::MAX_PLY;
use crate::engine::history::{Cutoffs, History};
use crate::engine::memory::Memory;
use crate::engine::technique::Techniques;
use crate::engine::worker::Halt;
use crate::game::company::Turn;

/// A depth that does not run out.
pub(super) const TO_THE_END: u32 = u32::MAX;

/// What a search is given.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) party: &'a Party,
    pub(super) goal: &'a Goal,
    pub(super) memory: &'a Memory,
    pub(super) budget: &'a Budget,
    pub(super) techniques: Techniques,
    pub(super) thread: usize,
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// For the root's side.
    pub(super) window: Bounds,
    /// How many moves of players are still to be searched.
    pub(super) depth: u32,
    pub(super) ply: usize,
    /// In a probe of Star2, the window of the chance node above.
    pub(super) probe: Option<Bounds>,
    /// In a best-reply search, whether a rival may still play against the root's side.
    pub(super) may_reply: bool,
    /// How many more outcomes a run of chance's moves may branch into.
    pub(super) breadth: f32,
    /// Seeds the samples. Sibling moves get the same, so that they are compared on the same luck.
    pub(super) lot: u64,
}

impl Frame {
    const BREADTH: f32 = 64.0;

    pub(super) fn root(depth: u32, window: Bounds) -> Self {
        let (breadth, lot) = (Self::BREADTH, 0);
        Self { window, depth, ply: 0, probe: None, may_reply: true, breadth, lot }
    }

    /// After a player's move.
    pub(super) fn after_move(self, window: Bounds) -> Self {
        let depth = self.depth - u32::from(self.depth != TO_THE_END);
        Self { window, depth, ply: self.ply + 1, probe: None, breadth: Self::BREADTH, ..self }
    }

    pub(super) fn is_horizon(self) -> bool {
        self.depth == 0 || self.ply >= MAX_PLY && self.depth != TO_THE_END
    }
}

pub(super) struct Searcher<'a> {
    pub(super) terms: Terms<'a>,
    /// Values are this seat's payoffs.
    pub(super) seat: usize,
    /// What no value can leave.
    pub(super) range: Bounds,
    /// The values of the leaves so far.
    pub(super) seen: Bounds,
    pub(super) trusts_seen_range: bool,
    /// Counts the estimates that values rest on.
    pub(super) guesses: u64,
    pub(super) experience: Cutoffs<'a>,
    /// The moves of the nodes on the path.
    pub(super) listed: Vec<Listed>,
    /// What is known of the outcomes of its chance nodes.
    pub(super) sums: Vec<Term>,
    /// For each ply, the best line from there up to a move of chance, last move first.
    pub(super) lines: Vec<Vec<u32>>,
    pub(super) meter: Meter<'a>,
    pub(super) timer: Timer,
    pub(super) error: Option<Error>,
    filled: usize,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(
        terms: Terms<'a>,
        seat: usize,
        (nodes, timer): (u64, Timer),
        history: &'a mut History,
    ) -> Self {
        let ([lower, upper], mut meter) = (terms.party.company.range, Meter::new(terms.budget));
        meter.stop_at(nodes);
        Self {
            terms,
            seat,
            range: Bounds { lower, upper },
            seen: Bounds::NONE,
            trusts_seen_range: false,
            guesses: 0,
            experience: Cutoffs::new(
                &mut history.experience,
                &mut history.noisy,
                terms.techniques,
                crate::Pruning::new(),
            ),
            listed: Vec::new(),
            sums: Vec::new(),
            lines: Vec::new(),
            meter,
            timer,
            error: None,
            filled: 0,
        }
    }

    /// Counts a position, and says who acts there.
    pub(super) fn enter(&mut self, position: &dyn Position, ply: usize) -> Result<Turn, Halt> {
        if self.meter.is_due() && !self.may_go_on() {
            return Err(Halt);
        }
        self.meter.nodes += 1;
        match self.lines.get_mut(ply) {
            Some(line) => line.clear(),
            None => self.lines.resize(ply + 1, Vec::new()),
        }
        position.turn().map_err(|error| self.fail(error))
    }

    #[cold]
    fn may_go_on(&mut self) -> bool {
        self.meter.may_go_on() && !self.timer.left(self.terms.budget.elapsed()).is_zero()
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) -> Halt {
        self.error = Some(error);
        Halt
    }

    /// What a position is worth to `seat` without a search.
    pub(super) fn glance(
        &mut self,
        position: &mut dyn Position,
        turn: Turn,
        seat: usize,
    ) -> Result<f64, Halt> {
        if turn == Turn::Over {
            return position.payoff(seat).map_err(|error| self.fail(error));
        }
        let estimate = position.estimate(seat);
        let estimate =
            self.terms.party.unit.map_or(estimate, |unit| estimate / (estimate.abs() + unit));
        if !estimate.is_finite() {
            let reason = format!("the estimate for seat {seat} is {estimate}, and no payoff");
            return Err(self.fail(Error::Rules { reason }));
        }
        Ok(estimate.max(self.range.lower).min(self.range.upper))
    }

    /// The same, as the value of a node.
    pub(super) fn leaf(
        &mut self,
        position: &mut dyn Position,
        turn: Turn,
        seat: usize,
    ) -> Result<f64, Halt> {
        let value = self.glance(position, turn, seat)?;
        self.guesses += u64::from(turn != Turn::Over);
        self.seen = self.seen.with(value);
        Ok(value)
    }

    /// Lists a node's moves on top of the others, and returns where they begin.
    pub(super) fn list(
        &mut self,
        position: &mut dyn Position,
        turn: Turn,
        ply: usize,
    ) -> Result<usize, Halt> {
        let first = self.listed.len();
        position.list(turn, self.experience.register(), &mut self.listed);
        if self.listed.len() > first { Ok(first) } else { Err(self.fail(Error::NoMoves { ply })) }
    }

    /// Makes the move at `place`, and the line after it, the best line from `ply`.
    pub(super) fn adopt(&mut self, ply: usize, place: u32) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(place);
    }

    pub(super) fn note_filled(&mut self) {
        const AT_ONCE: usize = 1024;
        self.filled += 1;
        if self.filled.is_multiple_of(AT_ONCE) {
            self.terms.memory.note_filled(AT_ONCE, self.timer.left(self.terms.budget.elapsed()));
        }
    }
}
