//! A table for a terminal, Markdown or a spreadsheet.

use std::iter;

use crate::text::{put, width};

/// Rows of cells, the first row being the headings. No cell holds a control character.
#[derive(Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { rows: vec![headings.into_iter().map(Into::into).collect()] }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub fn text(&self) -> String {
        let columns = 0..self.rows[0].len();
        let widths: Vec<usize> = columns
            .clone()
            .map(|c| self.rows.iter().map(|row| width(&row[c])).max().unwrap_or(0))
            .collect();
        let to_right: Vec<bool> = columns.map(|column| self.is_numeric(column)).collect();
        let mut out = String::new();
        for row in &self.rows {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let padding = " ".repeat(widths[column] - width(cell));
                if to_right[column] { padding + cell } else { cell.clone() + &padding }
            });
            put!(out, "{}\n", cells.collect::<Vec<_>>().join("  ").trim_end());
        }
        out
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let row = |row: &Vec<String>| line(row.iter().map(|cell| markdown_text(cell)).collect());
        let rule = (0..self.rows[0].len())
            .map(|column| if self.is_numeric(column) { "--:" } else { "---" });
        let head = row(&self.rows[0]) + &line(rule.map(str::to_owned).collect());
        iter::once(head).chain(self.rows[1..].iter().map(row)).collect()
    }

    pub fn csv(&self) -> String {
        let row = |row: &Vec<String>| {
            row.iter().map(|cell| csv_cell(cell)).collect::<Vec<_>>().join(",") + "\n"
        };
        self.rows.iter().map(row).collect()
    }

    fn is_numeric(&self, column: usize) -> bool {
        let is_numeric =
            |cell: &str| !cell.contains(|c: char| c.is_alphabetic() && c != 'ε' || c == '[');
        self.rows[1..].iter().all(|row| is_numeric(&row[column]))
    }
}

/// `text` with nothing that Markdown would take for markup.
pub fn markdown_text(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            // Not every Markdown lets a backslash escape these.
            '<' => safe.push_str("&lt;"),
            '&' => safe.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => safe.extend(['\\', c]),
            // An address would become a link.
            '.' if safe.ends_with("www") => safe.push_str("\\."),
            '/' if safe.ends_with(':') => safe.push_str("\\/"),
            _ => safe.push(c),
        }
    }
    safe
}

fn csv_cell(cell: &str) -> String {
    // A spreadsheet runs what starts like a formula, unless an apostrophe comes first.
    let is_formula =
        cell.starts_with(['=', '+', '-', '@']) && !cell.parse::<f64>().is_ok_and(f64::is_finite);
    let cell = if is_formula { format!("'{cell}") } else { cell.to_owned() };
    // Some spreadsheets part cells at semicolons.
    if cell.contains([',', '"', ';']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
