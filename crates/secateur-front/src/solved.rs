//! What the solver found.

use std::slice;

use secateur::solver::{Advice, Solution, Verdict};
use secateur::{Game, Notation, Score};
use secateur_tree::Number;
use serde::{Serialize, Serializer};

use crate::{AnyGame, AnyMove, Naming, Solving, words};

/// What the solver proved about a position, for its side to move.
#[derive(Clone, Debug, Serialize)]
pub struct Solved<M = String> {
    /// Whether all that was asked for was found.
    pub exact: bool,
    /// The score, or bounds on it.
    #[serde(flatten)]
    pub known: Known,
    /// A move that gets at least the lower bound.
    pub best_move: Option<M>,
    /// Best play by both sides, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_line: Option<Vec<M>>,
    /// Every legal move, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveScore<M>>>,
    /// If it was stopped, what would make it faster.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_name")]
    pub advice: Vec<Advice>,
    /// Whether the proof rests on hashed keys.
    pub hashed_keys: bool,
    /// How many positions were entered.
    pub nodes: u64,
    /// How long the search took.
    pub seconds: f64,
}

fn by_name<S: Serializer>(advice: &[Advice], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(advice.iter().map(|each| each.name()))
}

/// What one move gets for the side that plays it.
#[derive(Clone, Debug, Serialize)]
pub struct MoveScore<M> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: M,
    /// Its score, or bounds on it.
    #[serde(flatten)]
    pub known: Known,
}

/// What two bounds tell of a score.
#[derive(Clone, Debug, Serialize)]
pub struct Known {
    /// `win`, `draw` or `loss`.
    pub outcome: Option<String>,
    /// The margin, or 1, 0 or -1 in a game without. With chance or more players, the payoff.
    pub score: Option<Number>,
    /// The score is at least this.
    pub lower: Number,
    /// The score is at most this.
    pub upper: Number,
    /// The plies to a win, negative to a loss.
    pub win_in: Option<i32>,
    /// In a game with chance that is always won or lost, the probability of a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_chance: Option<f64>,
    /// The bounds as the solver has them.
    #[serde(skip)]
    pub bounds: (Score, Score),
    /// Whether the bounds meet, in the distance to a win too.
    #[serde(skip)]
    pub is_settled: bool,
    /// All this for people.
    #[serde(skip)]
    pub words: String,
}

impl<M: Clone> Solved<M> {
    /// The `solution` of `game`.
    pub fn new(
        game: &AnyGame,
        solution: &Solution<AnyMove>,
        asked: &Solving,
        name: Naming<'_, M>,
    ) -> Self {
        let show = |mv| name(slice::from_ref(mv)).remove(0);
        let moves = solution.moves().iter().map(|scored| MoveScore {
            mv: show(scored.mv()),
            known: Known::new(game, scored.lower(), scored.upper()),
        });
        Self {
            exact: solution.is_exact(),
            known: Known::new(game, solution.lower(), solution.upper()),
            best_move: solution.best_move().map(show),
            best_line: asked.line.then(|| name(solution.best_line())),
            moves: asked.all_moves.then(|| moves.collect()),
            advice: solution.advice().to_vec(),
            hashed_keys: solution.uses_hashed_keys(),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_secs_f64(),
        }
    }

    /// For a game that has ended in a draw by repetition, which only keys can tell.
    pub(crate) fn drawn(game: &AnyGame, asked: &Solving) -> Self {
        Self {
            exact: true,
            known: Known::new(game, Score::DRAW, Score::DRAW),
            best_move: None,
            best_line: asked.line.then(Vec::new),
            moves: asked.all_moves.then(Vec::new),
            advice: Vec::new(),
            hashed_keys: true,
            nodes: 0,
            seconds: 0.0,
        }
    }
}

impl Known {
    /// What `lower` and `upper` tell of the score of `game`.
    pub fn new(game: &AnyGame, lower: Score, upper: Score) -> Self {
        if !game.is_duel() {
            return Self::expected(None, [f64::NEG_INFINITY, f64::INFINITY]);
        }
        let (bounds, sides) = ((lower, upper), (lower.points().signum(), upper.points().signum()));
        let outcome = match sides {
            (1, _) => Some(Verdict::Win),
            (_, -1) => Some(Verdict::Loss),
            (0, 0) => Some(Verdict::Draw),
            _ => None,
        };
        let (is_settled, words) = (lower == upper, words::bounds(game, lower, upper));
        let plies = game.spoken_score(lower).plies().filter(|_| is_settled);
        let (lower, upper) = (lower.points(), upper.points());
        let known = Self {
            outcome: outcome.map(|verdict| verdict.to_string()),
            score: (lower == upper).then(|| lower.into()),
            lower: lower.into(),
            upper: upper.into(),
            winning_chance: None,
            win_in: plies.map(|plies| plies as i32 * lower.signum()),
            bounds,
            is_settled,
            words,
        };
        if game.has_open_margins() { known.widened() } else { known }
    }

    /// A win without a margin counts one point, but as an open end it must leave room for any.
    fn widened(mut self) -> Self {
        let (most, (lower, upper)) = (Score::MAX_MARGIN as i32, self.bounds);
        let spans = |edge: Score| lower <= edge && edge <= upper;
        let is_open_above = spans(Score::by(most)) && upper > Score::by(most);
        let is_open_below = spans(Score::by(-most)) && lower < Score::by(-most);
        if is_open_above {
            self.upper = most.into();
        }
        if is_open_below {
            self.lower = (-most).into();
        }
        if is_open_above || is_open_below {
            self.score = None;
            self.words.truncate(self.words.find(", score").unwrap_or(self.words.len()));
        }
        self
    }
}
