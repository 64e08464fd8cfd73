//! How a solution is printed.

use secateur::solver::{Advice, Progress};
use secateur_front::Solved;
use secateur_front::strategies::Claimed;
use serde::Serialize;

use crate::batch::Job;
use crate::failure::Result;
use crate::output;

pub fn json(job: &Job<'_>, solved: &Solved, strategy: Option<&Claimed>) -> Result<String> {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(flatten)]
        solved: &'a Solved,
        #[serde(skip_serializing_if = "Option::is_none")]
        strategy: Option<&'a Claimed>,
    }
    Ok(job.json(&Json { solved, strategy })?)
}

/// The board and a row for each fact.
pub fn page(job: &Job<'_>, solved: &Solved, strategy: Option<&Claimed>) -> String {
    let mut rows = vec![("result", result(solved))];
    rows.extend(play(solved));
    rows.push(("search", output::effort(solved.nodes, solved.seconds)));
    let keys =
        if solved.hashed_keys { "hashed, so there is a tiny chance of error" } else { "exact" };
    rows.push(("keys", keys.to_owned()));
    rows.extend(strategy.map(|Claimed { player, claim, positions, .. }| {
        ("strategy", format!("{player} {claim}; positions: {}", output::count(*positions as u64)))
    }));
    let labels = std::iter::once("would help").chain(std::iter::repeat(""));
    rows.extend(labels.zip(solved.advice.iter().map(|&advice| remedy(advice))));
    let labels = std::iter::once("all moves").chain(std::iter::repeat(""));
    rows.extend(labels.zip(moves(solved)));
    output::page(&job.position, &rows)
}

/// One line, and one more for each move.
pub fn row(job: &Job<'_>, solved: &Solved) -> String {
    let mut facts = vec![result(solved)];
    facts.extend(play(solved).map(|(label, fact)| format!("{label} {fact}")));
    facts.push(output::effort(solved.nodes, solved.seconds));
    output::row(&job.label(), &facts, moves(solved))
}

/// The end of a line of progress.
pub fn time_left(so_far: &Progress) -> String {
    let Some(left) = so_far.nodes_left() else { return String::new() };
    let seconds = so_far.elapsed().as_secs_f64() * left as f64 / so_far.nodes() as f64;
    let units = [("years", 365. * 86_400.), ("days", 86_400.), ("hours", 3_600.), ("minutes", 60.)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2. * length).unwrap_or(("s", 1.));
    format!(
        "; this step needs roughly {} {unit} more",
        output::count((seconds / length).ceil() as u64)
    )
}

fn remedy(advice: Advice) -> String {
    format!("{advice}{}", if advice == Advice::Memory { " (--hash MIB)" } else { "" })
}

fn result(solved: &Solved) -> String {
    let known = &solved.known.words;
    if solved.exact { known.clone() } else { format!("{known} (stopped early)") }
}

/// The best move and the best line, each with its label.
fn play(solved: &Solved) -> impl Iterator<Item = (&'static str, String)> {
    // Without the exact score, the move only gets the lower bound.
    let label = match (solved.known.is_settled, solved.exact) {
        (true, _) => "best move",
        (false, true) => "good move",
        (false, false) => "best so far",
    };
    let best_move = solved.best_move.clone().map(|name| (label, name));
    let line = solved.best_line.as_ref().filter(|line| line.len() > 1);
    best_move.into_iter().chain(line.map(|line| ("best line", line.join(" "))))
}

fn moves(solved: &Solved) -> impl Iterator<Item = String> {
    solved.moves.iter().flatten().map(|scored| format!("{}: {}", scored.mv, scored.known.words))
}
