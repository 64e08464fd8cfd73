//! The step table.

use std::iter;

use super::output::joined;
use crate::draw::{Table, markdown_text};
use crate::number::Worth;
use crate::text::{grouped, put};
use crate::{Bound, Error, Explanation, Format, Number, Step, limits};

const HEADINGS: [&str; 8] = ["step", "node", "depth", "event", "value", "alpha", "beta", "note"];
const VALUE: usize = 4;
const NOTE: usize = 7;

/// Whether an explanation in this format is the table of all its steps.
pub fn needs_all_steps(format: Format) -> bool {
    matches!(format, Format::Markdown | Format::Csv)
}

pub fn text(explanation: &Explanation) -> Result<String, Error> {
    joined(table(explanation, Table::new(HEADINGS), row)?.text())
}

pub fn markdown(explanation: &Explanation) -> Result<String, Error> {
    let mut head = format!("- Rules: {}\n", markdown_text(&explanation.rules.to_string()));
    for (heading, text) in explanation.summary() {
        put!(head, "- {heading}: {}\n", markdown_text(&text));
    }
    for note in &explanation.notes {
        put!(head, "- Note: {}\n", markdown_text(note));
    }
    joined(iter::once(head + "\n").chain(table(explanation, Table::new(HEADINGS), row)?.markdown()))
}

/// Here the bound has a column of its own, so that the values stay numbers.
pub fn csv(explanation: &Explanation) -> Result<String, Error> {
    let with_bound = |step: Step<'_>| {
        let mut cells = row(step);
        if let Some(value) = step.value() {
            cells[VALUE] = Worth::of(value, step.payoffs()).to_string();
        }
        if step.number == 1 {
            cells[NOTE] = explanation.rules.to_string();
        }
        let bound = step.bound().map(|bound| bound.to_string());
        cells.into_iter().chain([bound.unwrap_or_default()])
    };
    joined(table(explanation, Table::new(HEADINGS.into_iter().chain(["bound"])), with_bound)?.csv())
}

fn table<R: IntoIterator<Item = String>>(
    explanation: &Explanation,
    mut table: Table,
    row: impl Fn(Step<'_>) -> R,
) -> Result<Table, Error> {
    for step in explanation.all_steps()? {
        table.push(row(step));
        limits::OUTPUT.check(table.bytes())?;
    }
    Ok(table)
}

pub fn row(step: Step<'_>) -> [String; 8] {
    [
        step.number.to_string(),
        step.node().name(),
        step.depth().to_string(),
        step.event().to_string(),
        step.worth(Bound::symbol),
        blank_or(step.alpha()),
        blank_or(step.beta()),
        step.note(),
    ]
}

fn blank_or(number: Option<Number>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

impl Explanation {
    /// The steps, or the reason why they were not kept.
    pub(crate) fn all_steps(&self) -> Result<impl Iterator<Item = Step<'_>>, Error> {
        self.steps().ok_or_else(|| {
            let (taken, kept) =
                (grouped(self.record.steps_taken), grouped(self.rules.max_steps() as u64));
            Error::too_large(format!(
                "the search took {taken} steps, past the table's limit of {kept}"
            ))
        })
    }
}
