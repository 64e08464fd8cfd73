//! What the engine found.

use secateur::Score;
use secateur::Value;
use secateur::engine::{Analysis, Basis};
use secateur::internal::Known;
use secateur_tree::Number;
use serde::Serialize;

use crate::expected::number;
use crate::{AnyGame, AnyMove, Naming, Searching, words};

/// What the engine makes of a position, for its side to move.
#[derive(Clone, Debug, Serialize)]
pub struct Searched<M = String> {
    /// The move to play.
    #[serde(flatten)]
    pub best: Line<M>,
    /// The best few moves, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<Line<M>>>,
    /// Whether a deeper search would change nothing.
    pub proved: bool,
    /// What the best move's score rests on.
    #[serde(serialize_with = "words::by_name")]
    pub basis: Basis,
    /// The last depth that was finished.
    pub depth: u32,
    /// How many positions were entered.
    pub nodes: u64,
    /// How long the search took.
    pub seconds: f64,
}

/// A move, the play expected after it, and what that is worth.
#[derive(Clone, Debug, Serialize)]
pub struct Line<M = String> {
    /// `None` only if the game is over, or chance is to move.
    pub best_move: Option<M>,
    /// The estimate, the score of a win or loss, or the expected payoff.
    pub score: Number,
    /// The plies to a win, negative to a loss.
    pub win_in: Option<i32>,
    /// The moves of both sides.
    #[serde(rename = "line")]
    pub moves: Vec<M>,
    /// The value for people.
    #[serde(skip)]
    pub words: String,
}

impl<M: Clone> Searched<M> {
    /// The `analysis` of `game`.
    pub fn new(
        game: &AnyGame,
        analysis: &Analysis<AnyMove>,
        asked: &Searching,
        name: Naming<'_, M>,
    ) -> Self {
        let line = |value: Value, payoff: Option<f64>, moves: &[AnyMove], proved: bool| {
            let moves = name(moves);
            let estimate =
                || payoff.map_or_else(|| game.estimates()(value.estimate().unwrap_or(0)), number);
            Line {
                best_move: moves.first().cloned(),
                score: value.score().map_or_else(estimate, |score| score.points().into()),
                // A database may know a margin, but not how soon it comes.
                win_in: value.win_in().filter(|plies| {
                    plies.unsigned_abs() < Known::FAR
                        || value.score().and_then(Score::plies).is_some()
                }),
                moves,
                words: payoff
                    .map_or_else(|| words::value(game, value, proved), |it| words::payoff(it, 4)),
            }
        };
        let lines = analysis
            .lines()
            .iter()
            .map(|each| line(each.value(), each.payoff(), each.moves(), false));
        Self {
            best: line(analysis.value(), analysis.payoff(), analysis.line(), analysis.is_proved()),
            lines: asked.lines.map(|_| lines.collect()),
            proved: analysis.is_proved(),
            basis: analysis.basis(),
            depth: analysis.depth(),
            nodes: analysis.nodes(),
            seconds: analysis.elapsed().as_secs_f64(),
        }
    }

    /// For a game that has ended in a draw by repetition.
    pub(crate) fn drawn(game: &AnyGame, asked: &Searching) -> Self {
        let words = words::value(game, Value::estimated(0), true);
        Self {
            best: Line { best_move: None, score: 0.into(), win_in: None, moves: Vec::new(), words },
            lines: asked.lines.map(|_| Vec::new()),
            proved: true,
            basis: Basis::Proof,
            depth: 0,
            nodes: 0,
            seconds: 0.0,
        }
    }
}
