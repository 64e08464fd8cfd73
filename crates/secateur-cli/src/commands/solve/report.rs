//! How a solution is printed.

use secateur::solver::{Solution, Verdict};
use secateur::{Notation, Score};
use secateur_games::catalog::BuiltIn;
use serde::Serialize;

use crate::batch::Job;
use crate::failure::Result;
use crate::output;

/// A bound this many plies away only says who wins.
const FAR: u32 = 1_000;

pub struct Report<'a, G: BuiltIn> {
    pub job: &'a Job<'a, G>,
    pub solution: Solution<G::Move>,
    /// Whether the best line and every move's score were asked for.
    pub line: bool,
    pub all_moves: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    position: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_number: Option<usize>,
    exact: bool,
    #[serde(flatten)]
    known: Known,
    best_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_line: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
    hashed_keys: bool,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct MoveJson {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    known: Known,
}

/// What two bounds tell of a score.
#[derive(Serialize)]
struct Known {
    outcome: Option<String>,
    score: Option<i32>,
    lower: i32,
    upper: i32,
    win_in: Option<i32>,
}

impl Known {
    fn new<G: Notation>(game: &G, lower: Score, upper: Score, outcome: Option<Verdict>) -> Self {
        let plies = game.spoken_score(lower).plies().filter(|_| lower == upper);
        let (lower, upper) = (lower.points(), upper.points());
        let win_in = plies.map(|plies| plies as i32 * lower.signum());
        let outcome = outcome.map(|verdict| verdict.to_string());
        Self { outcome, score: (lower == upper).then_some(lower), lower, upper, win_in }
    }
}

impl<G: BuiltIn> Report<'_, G> {
    pub fn json(&self) -> Result<String> {
        let (game, solution) = (self.game(), &self.solution);
        let moves = solution.moves().iter().map(|scored| MoveJson {
            name: game.move_name(scored.mv()),
            known: Known::new(game, scored.lower(), scored.upper(), scored.outcome()),
        });
        output::json_line(&Json {
            position: self.job.text,
            line_number: self.job.line_number,
            exact: solution.is_complete(),
            known: Known::new(game, solution.lower(), solution.upper(), solution.outcome()),
            best_move: self.best_move(),
            best_line: self.line.then(|| game.line_names(solution.line())),
            moves: self.all_moves.then(|| moves.collect()),
            hashed_keys: solution.uses_hashed_keys(),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_secs_f64(),
        })
    }

    /// The board and a row for each fact.
    pub fn page(&self) -> String {
        let (game, solution) = (self.game(), &self.solution);
        let mut rows = vec![("result", self.result())];
        rows.extend(self.best_move().map(|name| (self.move_label(), name)));
        rows.extend(self.best_line().map(|line| ("best line", line)));
        rows.push(("search", output::effort(solution.nodes(), solution.elapsed())));
        let keys = if solution.uses_hashed_keys() {
            "hashed, so there is a tiny chance of error"
        } else {
            "exact"
        };
        rows.push(("keys", keys.to_owned()));
        let labels = std::iter::once("all moves").chain(std::iter::repeat(""));
        rows.extend(labels.zip(self.moves()));
        output::page(game, &rows)
    }

    /// One line, and one more for each move.
    pub fn row(&self) -> String {
        let mut facts = vec![self.result()];
        facts.extend(self.best_move().map(|name| format!("{} {name}", self.move_label())));
        facts.extend(self.best_line().map(|line| format!("best line {line}")));
        facts.push(output::effort(self.solution.nodes(), self.solution.elapsed()));
        output::row(self.job.text, &facts, self.moves())
    }

    fn game(&self) -> &G {
        self.job.record.position()
    }

    fn result(&self) -> String {
        let known = describe(self.game(), self.solution.lower(), self.solution.upper());
        if self.solution.is_complete() { known } else { format!("{known} (stopped early)") }
    }

    fn best_move(&self) -> Option<String> {
        self.solution.best_move().map(|mv| self.game().move_name(mv))
    }

    /// Without the exact score, the move only gets the lower bound.
    fn move_label(&self) -> &'static str {
        match (self.solution.score(), self.solution.is_complete()) {
            (Some(_), _) => "best move",
            (None, true) => "good move",
            (None, false) => "best so far",
        }
    }

    fn best_line(&self) -> Option<String> {
        let line = self.solution.line();
        (self.line && line.len() > 1).then(|| self.game().line_names(line).join(" "))
    }

    fn moves(&self) -> impl Iterator<Item = String> {
        let game = self.game();
        self.solution.moves().iter().map(move |scored| {
            format!(
                "{}: {}",
                game.move_name(scored.mv()),
                describe(game, scored.lower(), scored.upper())
            )
        })
    }
}

/// Two bounds in words and in numbers.
pub fn describe<G: Notation>(game: &G, lower: Score, upper: Score) -> String {
    let within = |result: &str, bound: Score| match game.spoken_score(bound).plies() {
        Some(plies) if plies < FAR => format!("{result} within {plies} plies"),
        _ => result.to_owned(),
    };
    let words = match (lower.points().signum(), upper.points().signum()) {
        _ if lower == upper => game.spoken_score(lower).to_string(),
        (1, _) => within("win", lower),
        (_, -1) => within("loss", upper),
        (0, _) => "draw or win".to_owned(),
        (_, 0) => "loss or draw".to_owned(),
        _ => "not known".to_owned(),
    };
    let [lower, upper] = [lower, upper].map(|score| output::signed(score.points()));
    if lower == upper {
        format!("{words}, score {lower}")
    } else {
        format!("{words}, score from {lower} to {upper}")
    }
}
