//! An explanation for a terminal, and its step table.

use super::{Bound, Explanation, NodeId, Origin, Step};
use crate::draw::{self, Table, markdown_text};
use crate::text::{grouped, player, put};
use crate::{Error, Number};

/// The most that the text lists unless all steps are asked for.
const CUTOFFS: usize = 30;
const STEPS: usize = 50;

pub fn text(explanation: &Explanation) -> String {
    let mut out = format!("Rules: {}\n\n", explanation.rules);
    if let Origin::Game { setting, .. } = &explanation.origin
        && !setting.is_empty()
    {
        put!(out, "{}\n\n", setting.join("\n"));
    }
    put!(out, "{}\n", draw::terminal(explanation));
    for (heading, text) in explanation.summary() {
        put!(out, "{heading:<13}{text}\n");
    }
    let (root, other) = (explanation.name(NodeId::ROOT), player(!explanation.rules.root_is_max()));
    if root.split('#').next().is_some_and(|label| label.eq_ignore_ascii_case(other)) {
        put!(out, "\nThe root is called {root}, but labels do not set the rules: see --root.\n");
    }
    out.push_str(&cutoffs(explanation));

    let is_wanted = |steps: &&[Step]| explanation.rules.all_steps || steps.len() <= STEPS;
    match explanation.steps().filter(is_wanted) {
        Some(steps) => put!(out, "\n{}", table(explanation, steps).text()),
        None if explanation.rules.all_steps => {
            put!(out, "\nNo table: {}.\n", too_long(explanation));
        }
        None => {
            let steps = grouped(explanation.record.steps_taken);
            put!(out, "\nThe search took {steps} steps; --steps lists them.\n");
        }
    }
    out
}

fn cutoffs(explanation: &Explanation) -> String {
    let cutoffs = explanation.cutoffs();
    let shown =
        if explanation.rules.all_steps { cutoffs.len() } else { cutoffs.len().min(CUTOFFS) };
    let mut out = String::from(if cutoffs.is_empty() { "\nNo cutoffs.\n" } else { "\nCutoffs\n" });
    for (number, cutoff) in (1..).zip(&cutoffs[..shown]) {
        put!(out, "{number:>3}. {}\n", explanation.account(cutoff));
    }
    if shown < cutoffs.len() {
        put!(
            out,
            "     … and {} more, which --json lists.\n",
            grouped((cutoffs.len() - shown) as u64)
        );
    }
    out
}

pub fn markdown(explanation: &Explanation) -> Result<String, Error> {
    let steps = explanation.steps().ok_or_else(|| too_long(explanation))?;
    let mut out = format!("- Rules: {}\n", markdown_text(&explanation.rules.to_string()));
    for (heading, text) in explanation.summary() {
        put!(out, "- {heading}: {}\n", markdown_text(&text));
    }
    Ok(format!("{out}\n{}", table(explanation, steps).markdown()))
}

/// Here the bound has a column of its own, so that the values stay numbers.
pub fn csv(explanation: &Explanation) -> Result<String, Error> {
    let steps = explanation.steps().ok_or_else(|| too_long(explanation))?;
    let mut table =
        Table::new(["step", "node", "depth", "event", "value", "alpha", "beta", "note", "bound"]);
    for (number, step) in (1..).zip(steps) {
        let mut cells = row(explanation, number, step);
        cells[VALUE] = blank_or(step.value);
        if number == 1 {
            cells[NOTE] = explanation.rules.to_string();
        }
        let bound = step.value.map_or("", |_| step.bound.map_or("so far", Bound::in_words));
        table.push(cells.into_iter().chain([bound.to_owned()]));
    }
    Ok(table.csv())
}

fn table(explanation: &Explanation, steps: &[Step]) -> Table {
    let mut table =
        Table::new(["step", "node", "depth", "event", "value", "alpha", "beta", "note"]);
    for (number, step) in (1..).zip(steps) {
        table.push(row(explanation, number, step));
    }
    table
}

const VALUE: usize = 4;
const NOTE: usize = 7;

pub fn row(explanation: &Explanation, number: usize, step: &Step) -> [String; 8] {
    let value = step.value.map(|value| match step.bound {
        Some(Bound::Exact) => value.to_string(),
        Some(bound) => format!("{} {value}", bound.symbol()),
        None => format!("{value} so far"),
    });
    [
        number.to_string(),
        explanation.name(step.node),
        step.depth.to_string(),
        step.event.name().to_owned(),
        value.unwrap_or_default(),
        blank_or(step.window.map(|window| window.alpha)),
        blank_or(step.window.map(|window| window.beta)),
        explanation.note(step),
    ]
}

fn blank_or(number: Option<Number>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

fn too_long(explanation: &Explanation) -> Error {
    let taken = grouped(explanation.record.steps_taken);
    let kept = grouped(explanation.rules.max_steps() as u64);
    Error::refused(format!("the search took {taken} steps, past the table's limit of {kept}"))
}
