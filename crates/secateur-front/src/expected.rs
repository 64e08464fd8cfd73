//! What the solver found in a game with chance or more players.

use secateur::Score;
use secateur::solver::Expectation;
use secateur_tree::Number;

use crate::{AnyMove, Known, MoveScore, Naming, Solved, Solving, words};

impl<M: Clone> Solved<M> {
    /// What was `found`. Its line is the best move alone.
    pub fn expected(found: &Expectation<AnyMove>, asked: &Solving, name: Naming<'_, M>) -> Self {
        let show = |mv| name(std::slice::from_ref(mv)).remove(0);
        let moves = found.moves().iter().map(|each| MoveScore {
            mv: show(each.mv()),
            known: Known::expected(each.payoff(), [each.lower(), each.upper()]),
        });
        let mut known = Known::expected(found.payoff(), [found.lower(), found.upper()]);
        known.winning_chance = found.winning_chance();
        known
            .words
            .extend(known.winning_chance.map(|chance| format!(", winning chance {chance:.7}")));
        Self {
            exact: found.is_exact(),
            known,
            best_move: found.best_move().map(show),
            best_line: asked.line.then(|| found.best_move().map(show).into_iter().collect()),
            moves: asked.all_moves.then(|| moves.collect()),
            advice: found.advice().to_vec(),
            hashed_keys: found.uses_hashed_keys(),
            nodes: found.nodes(),
            seconds: found.elapsed().as_secs_f64(),
        }
    }
}

impl Known {
    pub(crate) fn expected(payoff: Option<f64>, [lower, upper]: [f64; 2]) -> Self {
        let words = match payoff {
            Some(payoff) => words::payoff(payoff, 7),
            None if lower.is_infinite() && upper.is_infinite() => "not known".into(),
            None => format!("from {} to {}", words::payoff(lower, 7), words::payoff(upper, 7)),
        };
        Self {
            outcome: None,
            score: payoff.map(number),
            lower: number(lower),
            upper: number(upper),
            win_in: None,
            winning_chance: None,
            bounds: (Score::MIN, Score::MAX),
            is_settled: payoff.is_some(),
            words: format!("expected payoff {words}"),
        }
    }
}

/// A payoff, which the searches have seen to be no NaN.
pub(crate) fn number(payoff: f64) -> Number {
    payoff.try_into().unwrap_or(0.into())
}
