//! An explanation for a terminal.

use super::steps;
use crate::explain::Origin;
use crate::text::{grouped, put};
use crate::{Explanation, draw, limits};

/// The most that the text lists unless all steps are asked for.
const CUTOFFS: usize = 30;
const STEPS: u64 = 50;

pub fn write(explanation: &Explanation) -> String {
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
    out.push_str(&notes(&explanation.notes));
    add_cutoffs(explanation, &mut out);

    let taken = explanation.record.steps_taken;
    match (explanation.rules.all_steps || taken <= STEPS).then(|| steps::text(explanation)) {
        Some(Ok(table)) => put!(out, "\n{table}"),
        Some(Err(error)) => put!(out, "\nNo table: {error}.\n"),
        None => put!(out, "\nThe search took {} steps; --all-steps lists them.\n", grouped(taken)),
    }
    out
}

/// A paragraph of notes, if there are any.
pub fn notes(notes: &[String]) -> String {
    let lines = notes.iter().map(|note| format!("Note: {note}.\n"));
    notes.first().map(|_| "\n".to_owned()).into_iter().chain(lines).collect()
}

fn add_cutoffs(explanation: &Explanation, out: &mut String) {
    let count = explanation.cutoffs().len();
    out.push_str(if count == 0 { "\nNo cutoffs.\n" } else { "\nCutoffs\n" });
    for (shown, cutoff) in explanation.cutoffs().enumerate() {
        if (shown == CUTOFFS && !explanation.rules.all_steps) || out.len() > limits::OUTPUT.most {
            let more = grouped((count - shown) as u64);
            return put!(out, "     … and {more} more, which --json lists.\n");
        }
        put!(out, "{:>3}. {cutoff}\n", cutoff.number);
    }
}
