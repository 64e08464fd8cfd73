//! A class's marks.

use std::fmt;

use serde::Serialize;
use serde::ser::Serializer;

use super::columns::Column;
use crate::draw::{Table, markdown_text};
use crate::render::{self, joined, json};
use crate::text::plain;
use crate::{Error, Format, Rules};

/// Each student's points for each part, first mistake, and any other convention that fits. It
/// displays as a table. [`Variants::mark`](crate::Variants::mark) makes it.
#[derive(Clone, Debug)]
pub struct MarkSheet {
    pub(super) headings: Vec<String>,
    pub(super) columns: Vec<Column>,
    pub(super) students: Vec<Student>,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Student {
    pub line: u64,
    pub cells: Vec<String>,
    /// For each column that is marked, unless the variant is unknown.
    pub points: Option<Vec<u32>>,
    pub first_mistake: Option<String>,
    /// Also in words.
    pub convention: Option<(Rules, String)>,
}

/// An object whose keys keep their order.
struct ByHeading<'a, T>(Vec<(&'a String, T)>);

impl<T: Serialize> Serialize for ByHeading<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(heading, value)| (heading, value)))
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    line: u64,
    student: Option<&'a String>,
    variant: Option<&'a String>,
    cells: ByHeading<'a, &'a String>,
    points: Option<ByHeading<'a, u32>>,
    total: Option<u32>,
    out_of: usize,
    first_mistake: &'a Option<String>,
    convention: Option<Rules>,
}

impl MarkSheet {
    /// Each student's total, in the order of the rows. There is none where the variant is unknown.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.students.iter().map(Student::total)
    }

    /// What was guessed at or passed over, in the trees and in the sheet.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The marks as a table in text, Markdown or CSV, or as JSON with a line for each student.
    ///
    /// # Errors
    /// For a picture, or past 250 MB.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Text => Ok(self.to_string()),
            Format::Csv => joined(self.table().csv()),
            Format::Markdown => {
                let notes =
                    self.notes.iter().map(|note| format!("\nNote: {}.\n", markdown_text(note)));
                joined(self.table().markdown().chain(notes))
            }
            Format::Json => {
                let lines = self.students.iter().map(|student| json(&self.fields(student)));
                joined(lines.collect::<Result<Vec<_>, _>>()?.into_iter())
            }
            _ => Err(Error::refused(format!(
                "marks are written as text, csv, markdown or json, not {format}"
            ))),
        }
    }

    /// Those of `cells` that are answers, or else the others.
    fn among<'a>(
        &'a self,
        cells: &'a [String],
        is_marked: bool,
    ) -> impl Iterator<Item = &'a String> {
        let columns = self.columns.iter().zip(&self.headings).zip(cells);
        columns
            .filter(move |((column, _), _)| column.is_marked() == is_marked)
            .map(|(_, cell)| cell)
    }

    fn table(&self) -> Table {
        let headings = self.among(&self.headings, false).chain(self.among(&self.headings, true));
        let headings: Vec<_> = headings.map(|heading| plain(heading)).collect();
        let mut table = Table::new(headings.iter().map(|heading| &**heading).chain([
            "total",
            "first mistake",
            "convention",
        ]));
        let parts = self.among(&self.headings, true).count();
        for student in &self.students {
            let copied = self.among(&student.cells, false).map(|cell| plain(cell).into_owned());
            let points = (0..parts).map(|part| student.points.as_ref().map(|points| points[part]));
            let points = points
                .chain([student.total()])
                .map(|points| points.map(|points| points.to_string()));
            let remarks =
                [student.first_mistake.clone(), student.convention.clone().map(|(_, words)| words)];
            table.push(copied.chain(points.chain(remarks).map(Option::unwrap_or_default)));
        }
        table
    }

    fn fields<'a>(&'a self, student: &'a Student) -> Fields<'a> {
        let cell = |is_wanted: &dyn Fn(&Column, &str) -> bool| {
            let mut columns = self.columns.iter().zip(&self.headings);
            Some(
                &student.cells[columns
                    .position(|(column, heading)| is_wanted(column, &heading.to_lowercase()))?],
            )
        };
        let is_name = |column: &Column, heading: &str| {
            *column == Column::Text
                && ["name", "student", "id"].iter().any(|word| heading.contains(word))
        };
        let points = |points: &Vec<u32>| {
            ByHeading(self.among(&self.headings, true).zip(points.iter().copied()).collect())
        };
        Fields {
            line: student.line,
            student: cell(&is_name).or_else(|| cell(&|column, _| *column == Column::Text)),
            variant: cell(&|column, _| *column == Column::Variant),
            cells: ByHeading(self.headings.iter().zip(&student.cells).collect()),
            points: student.points.as_ref().map(points),
            total: student.total(),
            out_of: self.among(&self.headings, true).count(),
            first_mistake: &student.first_mistake,
            convention: student.convention.as_ref().map(|(rules, _)| *rules),
        }
    }
}

impl Student {
    fn total(&self) -> Option<u32> {
        Some(self.points.as_ref()?.iter().sum())
    }
}

impl fmt::Display for MarkSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table().text().try_for_each(|line| f.write_str(&line))?;
        f.write_str(&render::notes(&self.notes))
    }
}
