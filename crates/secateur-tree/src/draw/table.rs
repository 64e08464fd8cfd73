//! A table for a terminal, Markdown or a spreadsheet.

use std::iter;

use crate::text::width;

/// Rows of cells, the first row being the headings. No cell holds a control character, so tabs and
/// line feeds can end them. Each form is given a line at a time.
#[derive(Debug)]
pub struct Table(String);

impl Table {
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self(Vec::from_iter(headings).join("\t") + "\n")
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.extend([Vec::from_iter(cells).join("\t").as_str(), "\n"]);
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        self.0.lines().map(|row| row.split('\t'))
    }

    pub fn text(&self) -> impl Iterator<Item = String> {
        let columns = self.columns();
        self.rows().map(move |row| {
            let cells = row.zip(&columns).map(|(cell, column)| {
                let padding = " ".repeat(column.width - width(cell));
                if column.is_numeric { padding + cell } else { cell.to_owned() + &padding }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        })
    }

    pub fn markdown(&self) -> impl Iterator<Item = String> {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut rows = self.rows().map(move |row| line(row.map(markdown_text).collect()));
        let rule = |column: Column| if column.is_numeric { "--:" } else { "---" }.to_owned();
        let rule = line(self.columns().into_iter().map(rule).collect());
        rows.next().into_iter().chain(iter::once(rule)).chain(rows)
    }

    pub fn csv(&self) -> impl Iterator<Item = String> {
        self.rows().map(|row| row.map(csv_cell).collect::<Vec<_>>().join(",") + "\n")
    }

    fn columns(&self) -> Vec<Column> {
        let mut rows = self.rows();
        let column = |heading| Column { width: width(heading), is_numeric: true };
        let mut columns: Vec<Column> = rows.next().into_iter().flatten().map(column).collect();
        for row in rows {
            for (cell, column) in row.zip(&mut columns) {
                column.width = column.width.max(width(cell));
                column.is_numeric &=
                    !cell.contains(|c: char| c.is_alphabetic() && c != 'ε' || c == '[');
            }
        }
        columns
    }
}

struct Column {
    width: usize,
    is_numeric: bool,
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
