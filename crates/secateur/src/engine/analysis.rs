//! What a search found.

use std::time::Duration;

use super::Basis;
use crate::Value;

/// A move, the play expected after it, and what that is worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    pub(super) value: Value,
    /// The bits of a float.
    pub(super) payoff: Option<u64>,
    pub(super) moves: Vec<M>,
}

impl<M> Line<M> {
    pub(super) fn new(value: Value, moves: Vec<M>) -> Self {
        Self { value, payoff: None, moves }
    }

    pub(super) fn paying(payoff: f64, moves: Vec<M>) -> Self {
        let value = Value::estimated((1000.0 * payoff).round() as i32);
        // Adding zero makes a negative zero positive.
        Self { value, payoff: Some((payoff + 0.0).to_bits()), moves }
    }

    /// In a game with chance or more players, the payoff that the side to move may expect.
    pub fn payoff(&self) -> Option<f64> {
        self.payoff.map(f64::from_bits)
    }

    /// What the line is worth to the side to move.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The moves of both sides: at least one, and all legal.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

/// What a [search](super::Engine::search) found.
#[derive(Clone, Debug)]
pub struct Analysis<M> {
    pub(super) lines: Vec<Line<M>>,
    pub(super) value: Value,
    pub(super) payoff: Option<u64>,
    pub(super) proved: bool,
    /// What the estimates among the values rest on.
    pub(super) basis: Basis,
    pub(super) depth: u32,
    pub(super) deepest: u32,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) hash_permille: u32,
}

impl<M> Analysis<M> {
    /// The same, with moves of another type.
    #[doc(hidden)]
    pub fn map_moves<N>(&self, convert: impl Fn(&M) -> N) -> Analysis<N> {
        let Self {
            value,
            payoff,
            proved,
            basis,
            depth,
            deepest,
            nodes,
            elapsed,
            hash_permille,
            ..
        } = *self;
        let line = |line: &Line<M>| Line {
            value: line.value,
            payoff: line.payoff,
            moves: line.moves.iter().map(&convert).collect(),
        };
        let lines = self.lines.iter().map(line).collect();
        Analysis {
            lines,
            value,
            payoff,
            proved,
            basis,
            depth,
            deepest,
            nodes,
            elapsed,
            hash_permille,
        }
    }

    pub(super) fn of_the_end(value: Value) -> Self {
        Self {
            lines: Vec::new(),
            value,
            payoff: None,
            proved: true,
            basis: Basis::Proof,
            depth: 0,
            deepest: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            hash_permille: 0,
        }
    }

    /// With these `lines`, of which the first may be without a move.
    pub(super) fn of_payoffs(mut lines: Vec<Line<M>>) -> Self {
        let Line { value, payoff, .. } = lines[0];
        lines.retain(|line| !line.moves.is_empty());
        Self { lines, payoff, ..Self::of_the_end(value) }
    }

    /// In a game with chance or more players, the [payoff](crate::Game::seat_payoff) that the side
    /// to move may expect, or the first player where chance is to move. The [value](Self::value) is
    /// then an estimate: the same in thousandths.
    pub fn payoff(&self) -> Option<f64> {
        self.payoff.map(f64::from_bits)
    }

    /// The move to play. `None` only if the game is over, or chance is to move.
    pub fn best_move(&self) -> Option<&M> {
        self.line().first()
    }

    /// What the best move is worth to the side to move. A win or loss is real: the winner can
    /// force it, or a better one.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The best move and the play expected after it.
    pub fn line(&self) -> &[M] {
        self.lines.first().map_or(&[], Line::moves)
    }

    /// The [lines asked for](super::Search::lines), the one to play first and the others from best
    /// to worst. There are fewer if the moves or the budget run out.
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// Whether the values rest on no evaluation, so that a deeper search would not change them.
    /// A proved zero is a draw. Positions are told apart by 64 bits of their keys.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// What the [value](Self::value) rests on.
    pub fn basis(&self) -> Basis {
        if self.proved || self.value.estimate().is_none() { Basis::Proof } else { self.basis }
    }

    /// The last depth that was finished. A move found better at the next one is still preferred.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The length of the longest line looked at, in plies.
    pub fn deepest_ply(&self) -> u32 {
        self.deepest
    }

    /// How many positions all threads entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How full the table is, in thousandths of its largest size.
    pub fn hash_permille(&self) -> u32 {
        self.hash_permille
    }
}
