//! What a game tells a search.

use super::{Bounds, Outcome, Player, Score};

/// What a game knows about a position without searching it. Scores are for the side to move.
///
/// ```
/// use secateur::{Probe, Score};
///
/// // The side to move cannot win, and only move 3 holds the draw, if any does.
/// let probe = Probe::open().at_most(Score::DRAW).forced(3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Probe<M> {
    pub(crate) over: Option<Outcome>,
    pub(crate) lower: Score,
    pub(crate) upper: Score,
    pub(crate) forced: Option<M>,
    pub(crate) nodes: u64,
}

impl<M> Probe<M> {
    /// The game goes on, and nothing more is known.
    #[inline(always)]
    pub fn open() -> Self {
        // It takes at least a move to end the game.
        let upper = Score::win_in(1);
        Self { over: None, lower: -upper, upper, forced: None, nodes: 0 }
    }

    /// The game is over. Scores are for the side [`to_move`](crate::Game::to_move), so name it too.
    #[inline(always)]
    pub fn over(outcome: Outcome, to_move: Player) -> Self {
        Self { over: Some(outcome), ..Self::open().exactly(Score::of(outcome, to_move)) }
    }

    /// Best play gives `lower` or more.
    #[inline(always)]
    pub fn at_least(self, lower: Score) -> Self {
        Self { lower: self.lower.max(lower), ..self }
    }

    /// Best play gives `upper` or less.
    #[inline(always)]
    pub fn at_most(self, upper: Score) -> Self {
        Self { upper: self.upper.min(upper), ..self }
    }

    /// Best play gives `score`.
    #[inline(always)]
    pub fn exactly(self, score: Score) -> Self {
        Self { lower: score, upper: score, ..self }
    }

    /// No other move is better than `mv`, so the solver plays it without a search.
    #[inline(always)]
    pub fn forced(self, mv: M) -> Self {
        Self { forced: Some(mv), ..self }
    }

    /// The game entered `nodes` further positions to find this out; they count as the search's.
    #[inline(always)]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// With what else is known.
    #[inline(always)]
    pub(crate) fn within(self, bounds: Bounds) -> Self {
        self.at_least(bounds.lower).at_most(bounds.upper)
    }

    /// With the bounds that [still hold](Bounds::despite_draws) where the past has closed positions.
    #[inline(always)]
    pub(crate) fn despite_draws(self) -> Self {
        let Bounds { lower, upper } = Bounds::of(&self).despite_draws();
        if self.over.is_some() { self } else { Self { lower, upper, ..self } }
    }
}
