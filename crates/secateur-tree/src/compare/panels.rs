//! A comparison in parts, which a page can arrange to suit its width.

use serde::Serialize;

use super::{Comparison, plot, report};
use crate::draw::Table;
use crate::{Error, Format};

/// The plot and the tables of a comparison.
#[derive(Debug, Serialize)]
pub struct Panels {
    title: String,
    rules: String,
    /// Of the plot.
    heading: String,
    /// SVG.
    plot: String,
    /// Each with its heading.
    tables: Vec<(String, Vec<Vec<String>>)>,
    notes: Vec<String>,
    svg: String,
    tikz: String,
    csv: String,
}

impl Panels {
    /// The parts of `comparison`, with a plot `width` pixels wide.
    ///
    /// # Errors
    /// As for [`Comparison::render`].
    pub fn new(comparison: &Comparison, width: f64) -> Result<Self, Error> {
        let has_depths = comparison.depths.len() > 1;
        let budget = crate::text::leaves(comparison.budget);
        let tables = [
            (true, "Leaves read at each depth".to_owned(), report::by_depth(comparison)),
            (true, "The algorithms at the last depth".to_owned(), report::algorithms(comparison)),
            (has_depths, format!("On a budget of {budget}"), report::on_budget(comparison)),
            (
                comparison.horizon.len() > 1,
                "What a search to each depth sees".to_owned(),
                report::horizon(comparison),
            ),
        ];
        let shown = tables.into_iter().filter(|(is_shown, ..)| *is_shown);
        Ok(Self {
            title: comparison.title.clone(),
            rules: report::rules(comparison),
            heading: report::heading(comparison),
            plot: plot::alone(comparison, width),
            tables: shown.map(|(_, heading, table)| (heading, cells(&table))).collect(),
            notes: [report::legend(comparison)]
                .into_iter()
                .chain(report::unevenness(comparison))
                .map(str::to_owned)
                .chain(comparison.notes.clone())
                .collect(),
            svg: comparison.render(Format::Svg)?,
            tikz: comparison.render(Format::Tikz)?,
            csv: comparison.render(Format::Csv)?,
        })
    }
}

fn cells(table: &Table) -> Vec<Vec<String>> {
    table.rows().map(|row| row.map(str::to_owned).collect()).collect()
}
