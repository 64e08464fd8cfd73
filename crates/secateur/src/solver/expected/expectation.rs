//! What the solver found in a game with chance or more players.

use std::time::Duration;

use crate::engine::Analysis;
use crate::solver::Advice;

/// The payoff that best play may expect: that of the side to move, or of the first player where
/// chance is to move. The bounds are true but for rounding, even if a limit came first.
#[derive(Clone, Debug)]
pub struct Expectation<M> {
    pub(super) bounds: [f64; 2],
    pub(super) best: Option<M>,
    pub(super) moves: Vec<MovePayoff<M>>,
    pub(super) is_win_or_loss: bool,
    pub(super) advice: Vec<Advice>,
    pub(super) hashed_keys: bool,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

/// What one move may expect, for the side that plays it.
#[derive(Clone, Debug)]
pub struct MovePayoff<M> {
    pub(super) mv: M,
    pub(super) bounds: [f64; 2],
}

/// Bounds have met when they are this close, or for a payoff above 1, this part of it.
const TOLERANCE: f64 = 1e-9;

/// The value between bounds that have met. Adding zero makes a negative zero positive.
pub(super) fn met([lower, upper]: [f64; 2]) -> Option<f64> {
    let gap = upper - lower;
    (gap.is_finite() && gap <= TOLERANCE * lower.abs().max(1.0)).then_some(lower + gap / 2.0 + 0.0)
}

impl<M> Expectation<M> {
    pub(super) fn exactly(payoff: f64) -> Self {
        Self {
            bounds: [payoff; 2],
            best: None,
            moves: Vec::new(),
            is_win_or_loss: false,
            advice: Vec::new(),
            hashed_keys: false,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The same, with moves of another type.
    #[doc(hidden)]
    pub fn map_moves<N>(self, convert: impl Fn(M) -> N) -> Expectation<N> {
        let Self { bounds, is_win_or_loss, advice, hashed_keys, nodes, elapsed, .. } = self;
        let best = self.best.map(&convert);
        let converted = |MovePayoff { mv, bounds }| MovePayoff { mv: convert(mv), bounds };
        let moves = self.moves.into_iter().map(converted).collect();
        Expectation { bounds, best, moves, is_win_or_loss, advice, hashed_keys, nodes, elapsed }
    }

    /// The expected payoff, if its bounds are within 10<sup>-9</sup> of each other, or within that
    /// part of a payoff above 1.
    pub fn payoff(&self) -> Option<f64> {
        met(self.bounds)
    }

    /// The probability of a win, if every game ends with a payoff of 1 or -1.
    pub fn winning_chance(&self) -> Option<f64> {
        self.payoff().filter(|_| self.is_win_or_loss).map(|payoff| f64::midpoint(payoff, 1.0))
    }

    /// The payoff is at least this. It may be infinite, unless the game declares its
    /// [range](crate::Properties::payoffs_between).
    pub fn lower(&self) -> f64 {
        self.bounds[0]
    }

    /// The payoff is at most this.
    pub fn upper(&self) -> f64 {
        self.bounds[1]
    }

    /// A move that may expect at least [`lower`](Self::lower). `None` if the game is over, if chance
    /// is to move, or if the search was stopped at once.
    pub fn best_move(&self) -> Option<&M> {
        self.best.as_ref()
    }

    /// Every legal move of the side to move, in the game's order, if
    /// [asked for](crate::solver::Request::all_moves).
    pub fn moves(&self) -> &[MovePayoff<M>] {
        &self.moves
    }

    /// Whether all that was asked for was found.
    pub fn is_exact(&self) -> bool {
        self.payoff().is_some() && self.moves.iter().all(|each| each.payoff().is_some())
    }

    /// If the positions did not fit the memory, what would help.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// Whether positions were told apart by 64 bits of their keys.
    pub fn uses_hashed_keys(&self) -> bool {
        self.hashed_keys
    }

    /// How many positions were entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl<M: Clone + Eq> Expectation<M> {
    pub(super) fn take_in(&mut self, analysis: &Analysis<M>) {
        self.nodes += analysis.nodes();
        let Some(payoff) = analysis.payoff().filter(|_| analysis.is_proved()) else { return };
        (self.bounds, self.best) = ([payoff; 2], analysis.best_move().cloned());
        self.advice.clear();
        for each in &mut self.moves {
            let line = analysis.lines().iter().find(|line| line.moves()[0] == each.mv);
            each.bounds = line.and_then(|line| Some([line.payoff()?; 2])).unwrap_or(each.bounds);
        }
    }
}

impl<M> MovePayoff<M> {
    /// The move.
    pub fn mv(&self) -> &M {
        &self.mv
    }

    /// Its expected payoff, if its bounds have [met](Expectation::payoff).
    pub fn payoff(&self) -> Option<f64> {
        met(self.bounds)
    }

    /// The payoff is at least this.
    pub fn lower(&self) -> f64 {
        self.bounds[0]
    }

    /// The payoff is at most this.
    pub fn upper(&self) -> f64 {
        self.bounds[1]
    }
}
