//! A spreadsheet, as it is saved with commas, semicolons or tabs.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::columns::{Column, is_personal};
use crate::text::{listed, quoted};
use crate::{Error, Number, limits};

/// The most rows above the headings.
const TITLE_ROWS: usize = 20;

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

pub struct Spreadsheet {
    pub headings: Vec<String>,
    pub columns: Vec<Column>,
    /// Each with a cell for each column. Empty ones and repeats of the headings are left out.
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

impl Spreadsheet {
    /// `names` are those of the nodes.
    pub fn read(text: &str, names: &HashSet<String>) -> Result<Self, Error> {
        limits::SHEET.check(text.len())?;
        if text.starts_with("PK\u{3}\u{4}") {
            return Err(Error::refused("this is a workbook: save the sheet as CSV"));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (delimiter, head) = find_headings(&text, names)?;
        let columns = head.cells.iter().map(|cell| Column::of(cell, names)).collect();
        let is_student = |row: &Row| row.line > head.line && row.cells != head.cells;
        let rows = rows(&text, delimiter).filter(is_student).collect();
        let mut sheet = Self { headings: head.cells, columns, rows, notes: Vec::new() };
        limits::SHEET_CELLS.check(sheet.rows.len().saturating_mul(sheet.columns.len()))?;
        sheet.check_columns()?;
        if text.matches('"').count() % 2 == 1 {
            sheet.check_quotes(delimiter.into())?;
        }
        if text.contains(char::REPLACEMENT_CHARACTER) {
            sheet.notes.push("some letters of the sheet are lost: save it as CSV in UTF-8".into());
        }
        if sheet.rows.is_empty() {
            sheet.notes.push("there are no rows below the headings".into());
        }
        sheet.even_out(delimiter.into());
        Ok(sheet)
    }

    /// Refuses two columns that ask for the same, and notes those that may be answers but are not
    /// understood.
    fn check_columns(&mut self) -> Result<(), Error> {
        let (mut asked, mut copied) = (HashMap::new(), Vec::new());
        for (heading, column) in self.headings.iter().zip(&self.columns) {
            if *column == Column::Text {
                copied.extend(
                    (!heading.is_empty() && !is_personal(heading)).then(|| quoted(heading)),
                );
            } else if let Some(first) = asked.insert(column, heading) {
                let [first, second] = [first, heading].map(|heading| quoted(heading));
                let cause =
                    format!("the columns {first} and {second} ask for the same: rename one");
                return Err(Error::refused(cause));
            }
        }
        if !copied.is_empty() {
            self.notes.push(format!("copied, and not marked: {}", listed(copied.into_iter(), 12)));
        }
        Ok(())
    }

    /// A quote that is never closed would swallow the students below it.
    fn check_quotes(&self, delimiter: char) -> Result<(), Error> {
        let is_row = |line: &str| line.split(delimiter).count() >= self.columns.len().max(2);
        let holds_a_row =
            |row: &&Row| row.cells.iter().any(|cell| cell.lines().skip(1).any(is_row));
        self.rows.iter().find(holds_a_row).map_or(Ok(()), |row| {
            Err(Error::refused(format!("line {}: a quote is never closed", row.line)))
        })
    }

    /// Fills short rows. A long one has most likely a list without quotes in its last cell.
    fn even_out(&mut self, delimiter: char) {
        let width = self.columns.len();
        for Row { line, cells } in &mut self.rows {
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if cells.len() > width {
                let last = cells.split_off(width - 1).join(&format!("{delimiter} "));
                cells.push(last);
                self.notes.push(format!(
                    "line {line} has more cells than there are headings, and the rest are read as \
                     part of the last"
                ));
            }
            cells.resize(width, String::new());
        }
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let is_blank = |c: char| c.is_whitespace() || c == '\u{200b}';
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true);
    let rows = format.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
        // The reader counts a row from the empty lines before it.
        let start = record.position().cloned().unwrap_or_else(csv::Position::new);
        let before = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        let cells = record.iter().map(|cell| cell.trim_matches(is_blank).to_owned());
        Row { line: start.line() + before.count() as u64, cells: cells.collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty() && !cell.starts_with("```")))
}

/// The delimiter and the first row that give the most known headings, and no number.
fn find_headings(text: &str, names: &HashSet<String>) -> Result<(u8, Row), Error> {
    let candidates = b",;\t|"
        .iter()
        .flat_map(|&mark| rows(text, mark).take(TITLE_ROWS + 1).map(move |row| (mark, row)));
    let may_be_headings = |(_, row): &(u8, Row)| {
        row.cells.iter().any(|cell| Column::of(cell, names).is_marked())
            && row.cells.iter().all(|cell| names.contains(cell) || cell.parse::<Number>().is_err())
    };
    // A student's row may be full of the names of nodes, and a title stands alone.
    let is_known = |cell: &&String| {
        !names.contains(*cell) && (is_personal(cell) || Column::of(cell, names) != Column::Text)
    };
    let best = candidates.filter(may_be_headings).max_by_key(|(_, row)| {
        let known = row.cells.iter().filter(is_known).collect::<HashSet<_>>().len();
        let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
        (known, filled > 1, Reverse(row.line), filled)
    });
    let cause = "no row has the headings of answers: write `name,variant,value,best move,pruned` \
        above them";
    best.ok_or_else(|| Error::refused(cause))
}
