//! A model's part in a search: it estimates positions in place of the game, and orders the moves
//! by where they lead.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::frame::Frame;
use super::picker::{Candidate, Picker, Quiet};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::{Error, Game, Pruning, Score, Value};

/// What can estimate a game's positions in place of [`Game::evaluate`]: a `Model` from the crate
/// `secateur-learn`. It is not for other crates to implement.
pub trait Evaluator<G> {
    #[doc(hidden)]
    fn bench(&self) -> Bench<G>;
}

/// Gives a position's estimate, for the side to move. Each thread has its own.
pub type Judge<'a, G> = Box<dyn FnMut(&G) -> i32 + 'a>;

/// Where an engine gets its judges. Only functions name the game's type, so that an engine may
/// still outlive what its game borrows.
pub struct Bench<G> {
    /// What the functions below are given.
    pub model: Arc<dyn Any + Send + Sync + RefUnwindSafe>,
    /// Refuses another game, by the earliest position that is known of it. It may look less closely
    /// if it is told that a position of this variant has passed before.
    pub admit: fn(&dyn Any, &G, bool) -> Result<(), Error>,
    /// A judge of the game that was admitted.
    pub judge: for<'a> fn(&'a dyn Any) -> Judge<'a, G>,
    /// The margins that suit the model's units.
    pub pruning: Pruning,
}

/// Nearer the horizon, the estimates would cost more than a good order saves.
const FORESEES_FROM_DEPTH: i32 = 2;
/// A move loses a ply for each time that it falls this far short, in Elo.
const DOUBT_PER_PLY: i32 = 50;
const MOST_DOUBT: i32 = 6;

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub(super) fn quiet_order(&self, at: Frame) -> Quiet {
        let foresees = self.judge.is_some() && at.depth >= FORESEES_FROM_DEPTH;
        if foresees { Quiet::Foreseen } else { Quiet::Ranked }
    }

    /// Gives each waiting move the estimate of its position as its priority.
    #[inline(never)]
    pub(super) fn foresee(&mut self, game: &mut G, picker: &Picker) {
        let (Some(judge), mover) = (&mut self.judge, game.to_move()) else { return };
        self.meter.nodes += self.lists.reorder(picker, |mv| {
            game.with_move(mv.clone(), |child| match child.outcome() {
                Some(outcome) => Value::decided(Score::of(outcome, mover), 0).0,
                None if child.to_move() == mover => judge(child),
                None => -judge(child),
            })
        });
    }

    /// The plies by which a move is reduced because its position looks worse than alpha.
    #[inline(always)]
    pub(super) fn doubt(&self, picker: &Picker, candidate: Candidate, at: Frame) -> i32 {
        let Some(foreseen) = picker.foreseen(candidate) else { return 0 };
        if self.pruning.reductions == 0 || at.compares_wins() {
            return 0;
        }
        (at.alpha.saturating_sub(foreseen) / DOUBT_PER_PLY).clamp(0, MOST_DOUBT)
    }
}
