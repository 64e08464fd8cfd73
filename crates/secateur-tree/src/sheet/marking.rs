//! Marking a class's answers.

use std::collections::HashSet;

use super::columns::Column;
use super::report::{MarkSheet, Student};
use super::spreadsheet::{Row, Spreadsheet};
use super::{Variant, Variants};
use crate::answer::{Marker, convention_in_words};
use crate::text::quoted;
use crate::{Answer, Error, Node, Rules, Tree, limits};

impl Variants {
    /// Marks a spreadsheet saved as CSV, with a row for each student and a point for each column of
    /// answers. Each variant's own rules hold wherever `rules` leave the default.
    ///
    /// # Errors
    /// If no row has headings, if the variants have no column, or if a search fails. A blank or
    /// unreadable cell is no error, and costs only its point.
    pub fn mark(&self, answers: &str, rules: &Rules) -> Result<MarkSheet, Error> {
        let largest = self.trees().map(Tree::nodes).max().unwrap_or_default();
        limits::MARKED_NODES.check(largest)?;
        let names = self.trees().flat_map(|tree| (0..tree.nodes()).map(|id| tree.name(id)));
        let mut sheet = Spreadsheet::read(answers, &names.collect())?;
        let searches = sheet.rows.len().saturating_mul(sheet.columns.len().div_ceil(64));
        limits::SHEET_NODES.check(largest.saturating_mul(searches))?;

        let mut notes = self.notes(rules)?;
        notes.append(&mut sheet.notes);
        let variant_column = sheet.columns.iter().position(|column| *column == Column::Variant);
        match (variant_column, &self.0[..]) {
            (None, [_, _, ..]) => {
                let cause = "there are several variants, so the answers need a column `variant`";
                return Err(Error::refused(cause));
            }
            (Some(_), [Variant { name: None, .. }]) => {
                notes.push("there is one tree, so every variant is marked against it".to_owned());
            }
            _ => {}
        }

        let mut students = Vec::new();
        for Row { line, cells } in std::mem::take(&mut sheet.rows) {
            let mut student = Student { line, cells, ..Student::default() };
            match self.called(variant_column.map(|column| &*student.cells[column])) {
                Ok(variant) => variant.mark(&sheet, rules, &mut student)?,
                Err(why) => {
                    notes.push(format!("line {line} is not marked, since {why}"));
                    student.first_mistake = Some(why);
                }
            }
            students.push(student);
        }
        Ok(MarkSheet { headings: sheet.headings, columns: sheet.columns, students, notes })
    }

    fn notes(&self, rules: &Rules) -> Result<Vec<String>, Error> {
        let mut all = Vec::new();
        for Variant { name, tree, rules: own, .. } in &self.0 {
            let name = name.as_ref().map(|name| format!("variant {name}: ")).unwrap_or_default();
            let (_, notes) = rules.or(own)?.settle(Some(tree))?;
            all.extend(notes.into_iter().map(|note| format!("{name}{note}")));
        }
        Ok(all)
    }

    /// The variant that a student names, or why there is none.
    fn called(&self, name: Option<&str>) -> Result<&Variant, String> {
        let Some(name) = name.filter(|_| self.0[0].name.is_some()) else { return Ok(&self.0[0]) };
        self.0.iter().find(|variant| variant.is_called(name)).ok_or_else(|| match name {
            "" => "the variant is blank".to_owned(),
            _ => format!("there is no variant {}", quoted(name)),
        })
    }
}

impl Variant {
    fn mark(&self, sheet: &Spreadsheet, rules: &Rules, student: &mut Student) -> Result<(), Error> {
        let rules = rules.or(&self.rules)?;
        let marker = Marker::new(&self.tree, &rules)?;
        let cells = sheet.columns.iter().zip(&student.cells).zip(&sheet.headings);
        let cells = cells.filter(|((column, _), _)| column.is_marked());
        let has_answered = cells.clone().any(|((_, cell), _)| !cell.is_empty());

        let (mut whole, mut points, mut lack) = (Answer::new(), Vec::new(), None);
        for ((column, cell), heading) in cells {
            if cell.is_empty() && !(has_answered && asks_about_a_pruned_node(&marker, column)?) {
                lack.get_or_insert_with(|| format!("{} is blank", quoted(heading)));
                points.push(0);
                continue;
            }
            let marks = marker.mark(&column.add(Answer::new(), cell))?;
            let mut is_right = marks.iter().all(|mark| mark.is_right);
            if let Column::Several(_) = column
                && let given = marks.iter().map(|mark| mark.node).collect()
                && let Some(node) = first_missing(marker.explanation.root(), &given)
            {
                lack.get_or_insert_with(|| format!("{} lacks {}", quoted(heading), node.name()));
                is_right = false;
            }
            points.push(u32::from(is_right));
            whole = column.add(whole, cell);
        }
        if points.contains(&0) && whole != Answer::new() {
            match whole.check(&self.tree, &rules) {
                Ok(marks) => {
                    lack = marks.first_mistake().map(|first| first.reason().to_owned()).or(lack);
                    student.convention =
                        marks.convention().copied().zip(convention_in_words(&marks));
                }
                // One student's endless list must not cost the class its marks.
                Err(error) => lack = Some(error.reason()),
            }
        }
        (student.points, student.first_mistake) = (Some(points), lack);
        Ok(())
    }
}

/// A blank is the right answer for a node that the search never visits.
fn asks_about_a_pruned_node(marker: &Marker<'_>, column: &Column) -> Result<bool, Error> {
    Ok(matches!(column, Column::At(..))
        && marker.mark(&column.add(Answer::new(), ""))?.iter().all(|mark| mark.is_right))
}

/// The first inner node below the root that the search visits, and that is not `given`.
fn first_missing<'a>(root: Node<'a>, given: &HashSet<Node<'a>>) -> Option<Node<'a>> {
    let mut pending: Vec<Node<'a>> = root.children_in_turn(0).rev().collect();
    while let Some(node) = pending.pop() {
        if node.is_visited() && node.leaf().is_none() {
            if !given.contains(&node) {
                return Some(node);
            }
            pending.extend(node.children_in_turn(0).rev());
        }
    }
    None
}
