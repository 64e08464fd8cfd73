//! Whether a search has seen a line to win or to lose.

use super::Line;
use super::frame::{is_loss, is_win};
use crate::Game;
use crate::game::company::{Company, is_better};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Lost,
    Open,
    Won,
    /// Won, and no other line could pay more.
    Perfect,
}

impl Fate {
    pub(super) fn of<G: Game>(game: &G, line: &Line<G::Move>) -> Self {
        match (line.payoff(), Company::of(game)) {
            (Some(payoff), Ok(company)) => Self::of_payoff(game, &company, &line.moves, payoff),
            _ if is_win(line.value.0) => Self::Won,
            _ if is_loss(line.value.0) => Self::Lost,
            _ => Self::Open,
        }
    }

    /// A payoff does not say what it rests on. But the result is sure where the `moves` end the
    /// game, and where the payoff is all that can be won or lost, whatever is rolled on the way.
    fn of_payoff<G: Game>(game: &G, company: &Company, moves: &[G::Move], payoff: f64) -> Self {
        let mut end = game.clone();
        for mv in moves {
            end.play(mv.clone());
        }
        let is_at = |extreme: f64| {
            let extreme = if extreme.is_finite() { extreme } else { extreme.signum() };
            !is_better(payoff, extreme) && !is_better(extreme, payoff)
        };
        // A line without an estimate pays zero, so a range that ends there tells nothing.
        let [least, most] = company.range;
        let (is_least, is_most) = (least < 0.0 && is_at(least), most > 0.0 && is_at(most));
        let outcome = end.outcome();
        let is_plain = outcome.is_some_and(|outcome| outcome.winning_margin().is_none());
        let winner = outcome.and_then(crate::Outcome::winning_seat);
        match winner.map(|seat| company.are_allies(seat, company.viewer(game))) {
            _ if is_most && most.is_finite() => Self::Perfect,
            Some(true) if is_most && is_plain => Self::Perfect,
            Some(true) => Self::Won,
            Some(false) => Self::Lost,
            None if outcome.is_none() && is_most => Self::Won,
            None if is_least => Self::Lost,
            None => Self::Open,
        }
    }
}
