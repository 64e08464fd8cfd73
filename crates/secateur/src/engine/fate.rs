//! Whether a search has seen a line to win or to lose.

use super::Line;
use super::frame::{is_loss, is_win};
use crate::Game;
use crate::game::company::{Company, is_better};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Won,
    Open,
    Lost,
}

impl Fate {
    pub(super) fn of<G: Game>(game: &G, line: &Line<G::Move>) -> Self {
        match line.payoff() {
            Some(payoff) => Self::of_payoff(game, &line.moves, payoff),
            None if is_win(line.value.0) => Self::Won,
            None if is_loss(line.value.0) => Self::Lost,
            None => Self::Open,
        }
    }

    /// A payoff does not say what it rests on. But it is sure where the `moves` end the game, and
    /// where it is all that can be won or lost, whatever is rolled on the way.
    fn of_payoff<G: Game>(game: &G, moves: &[G::Move], payoff: f64) -> Self {
        let mut end = game.clone();
        for mv in moves {
            end.play(mv.clone());
        }
        let declared = Company::of(game).map(|company| company.range).ok();
        let extremes = declared.filter(|range| range[1].is_finite()).unwrap_or([-1.0, 1.0]);
        let equals = |extreme| !is_better(payoff, extreme) && !is_better(extreme, payoff);
        let is_over = end.outcome().is_some();
        if equals(extremes[1]) || is_over && payoff > 0.0 {
            Self::Won
        } else if equals(extremes[0]) || is_over && payoff < 0.0 {
            Self::Lost
        } else {
            Self::Open
        }
    }
}
