//! What a review makes of one move.

use secateur::engine::{Analysis, Basis};
use secateur::{Game, Notation, Record, Score, Value};
use secateur_tree::Number;
use serde::Serialize;

use super::margin::number;
use crate::{AnyGame, AnyMove, Known, words};

/// A move that was played, beside the best one. Both scores are for the player who moved.
#[derive(Clone, Debug, Serialize)]
pub struct Judged<M = String> {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Who played it: 0 for the first player, and so on.
    pub player: usize,
    /// The move and its score.
    pub played: Worth<M>,
    /// The played move itself, unless another was found to be better.
    pub best: Worth<M>,
    /// Whether the played move is clearly worse than the best.
    pub mistake: bool,
    /// Whether it is a mistake that gives away a win or a draw.
    pub blunder: bool,
    /// Whether both scores are exact.
    pub exact: bool,
    /// What is wrong with a mistake, for people.
    #[serde(skip)]
    pub words: String,
}

/// A move and what it gets.
#[derive(Clone, Debug, Serialize)]
pub struct Worth<M = String> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: M,
    /// `win`, `draw` or `loss`, if that is proved.
    pub outcome: Option<String>,
    /// The solver's score if there is an outcome, and otherwise an estimate.
    pub score: Number,
    /// The plies to a win, negative to a loss.
    pub win_in: Option<i32>,
    /// What the score rests on.
    #[serde(serialize_with = "words::by_name")]
    pub basis: Basis,
    /// The score for people.
    #[serde(skip)]
    pub words: String,
}

/// What a search found for a move.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) mv: AnyMove,
    pub(super) value: Value,
    pub(super) basis: Basis,
    is_exact: bool,
}

impl Found {
    pub(super) fn exact(mv: AnyMove, score: Score) -> Self {
        Self { mv, value: Value::decided(score, 0), basis: Basis::Proof, is_exact: true }
    }

    pub(super) fn searched(mv: AnyMove, found: &Analysis<AnyMove>) -> Self {
        // An exact payoff is no score.
        let is_exact = found.is_proved() && found.payoff().is_none();
        Self { mv, value: found.value(), basis: found.basis(), is_exact }
    }

    pub(super) fn is_estimate(&self) -> bool {
        self.score().is_none()
    }

    /// Unless it is exact, the winner can force at least this.
    fn score(&self) -> Option<Score> {
        self.value.score().or(self.is_exact.then_some(Score::DRAW))
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    fn outcome(&self) -> Option<i32> {
        self.score().map(|score| score.points().signum())
    }

    fn worth<M>(&self, game: &AnyGame, mv: M) -> Worth<M> {
        let words = words::value(game, self.value, self.is_exact);
        let Some(score) = self.score() else {
            let score = game.engine_estimates()(self.value.estimate().unwrap_or(0));
            return Worth { mv, outcome: None, score, win_in: None, basis: self.basis, words };
        };
        let Known { outcome, lower, win_in, .. } = Known::new(game, score, score);
        Worth { mv, outcome, score: lower, win_in, basis: self.basis, words }
    }
}

/// The move at `index` in a record, and the best in its position.
pub(super) struct Pair {
    pub(super) index: usize,
    pub(super) played: Found,
    pub(super) best: Found,
}

enum Fault {
    Mistake(&'static str),
    Blunder(&'static str),
}

impl Pair {
    pub(super) fn judge<M>(
        &self,
        record: &Record<AnyGame>,
        margin: f64,
        name: &dyn Fn(&AnyGame, &AnyMove) -> M,
    ) -> Judged<M> {
        let (game, Self { played, best, .. }) = (&record.history()[self.index], self);
        let exact = played.is_exact && best.is_exact;
        let is_as_good =
            if exact { played.score() >= best.score() } else { played.value >= best.value };
        let best = if is_as_good { played } else { best };
        let fault = if is_as_good { None } else { self.fault(game, exact, margin) };
        Judged {
            ply: self.index + 1,
            player: game.seat_to_move(),
            played: played.worth(game, name(game, &played.mv)),
            best: best.worth(game, name(game, &best.mv)),
            mistake: fault.is_some(),
            blunder: matches!(fault, Some(Fault::Blunder(_))),
            exact,
            words: match fault {
                Some(Fault::Mistake(words) | Fault::Blunder(words)) => words.to_owned(),
                None => String::new(),
            },
        }
    }

    /// For a played move that has come out worse than the best.
    fn fault(&self, game: &AnyGame, is_exact: bool, margin: f64) -> Option<Fault> {
        let mistake = |words| Some(Fault::Mistake(words));
        let decided = self.played.score().or(self.best.score());
        let counts_plies = decided.is_some_and(|score| game.spoken_score(score).plies().is_some());
        let has_lead = |value: Value| {
            value > Value::estimated(0) && number(game, value).is_none_or(|lead| lead > margin)
        };
        match (self.best.outcome(), self.played.outcome(), counts_plies) {
            (Some(1), Some(-1), _) => Some(Fault::Blunder("turns a win into a loss")),
            (Some(1), Some(0), _) => Some(Fault::Blunder("turns a win into a draw")),
            (Some(0), Some(-1), _) => Some(Fault::Blunder("turns a draw into a loss")),
            (None, Some(-1), _) if !has_lead(-self.best.value) => {
                Some(Fault::Blunder("allows a forced loss"))
            }
            // A large estimate may stand for a larger margin than the one that was proved.
            (None, Some(-1), _) => mistake("allows a forced loss").filter(|_| counts_plies),
            (Some(1), None, false) if has_lead(self.played.value) => None,
            (Some(1), None, _) => mistake("misses a forced win"),
            // The winner may be able to force more than either search has seen.
            (Some(_), Some(_), _) if !is_exact => None,
            (Some(1), Some(1), true) => mistake("wins later"),
            (Some(1), Some(1), false) => mistake("wins by less"),
            (Some(-1), Some(-1), true) => mistake("loses sooner"),
            (Some(-1), Some(-1), false) => mistake("loses by more"),
            _ => {
                let values = number(game, self.best.value).zip(number(game, self.played.value));
                let is_large = values.is_none_or(|(best, played)| best - played > margin);
                mistake("lowers the estimate").filter(|_| is_large)
            }
        }
    }
}
