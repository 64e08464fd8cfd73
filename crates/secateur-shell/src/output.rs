//! Writing results and messages. `println!` panics on a closed pipe, so commands use `writeln!`.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, is_separator};

use secateur_front::Position;

use crate::failure::{Failure, Result};

/// Of a terminal.
const WIDTH: usize = 80;

/// `text` with every control character but line feeds and tabs spelled out, so that what a user
/// wrote never commands the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Writes an error message to standard error.
pub fn error(message: &str) {
    note(&format!("error: {message}"));
}

pub fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

/// Writes a line to standard error.
pub fn note(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Writes `value` to standard output as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json_line(value)?)
}

pub fn json_line(value: &impl serde::Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// Finds what would keep a file from being written before the work, and not after it.
pub fn check_writable(path: &Path) -> Result {
    if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
        return Err(unwritable(path, "it is a folder"));
    }
    if !std::path::absolute(path).is_ok_and(|path| path.parent().is_some_and(Path::is_dir)) {
        return Err(unwritable(path, "its folder does not exist"));
    }
    // A write that is called off leaves all as it was.
    let tried = match path.metadata() {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => secateur_file::replace(path, |_| Err(ErrorKind::Interrupted.into())),
    };
    match tried {
        Err(error) if error.kind() == ErrorKind::Other => Err(unwritable(path, error)),
        // The whole error would name the draft.
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(unwritable(path, error.kind())),
        _ => Ok(()),
    }
}

pub fn unwritable(path: &Path, cause: impl Display) -> Failure {
    Failure::input(format!("cannot write {}: {cause}", path.display()))
}

/// A number with its thousands parted: `1,234,567`.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// What a search cost: `1,234,567 nodes in 0.123 s`.
pub fn effort(nodes: u64, seconds: f64) -> String {
    let unit = if nodes == 1 { "node" } else { "nodes" };
    format!("{} {unit} in {seconds:.3} s", count(nodes))
}

/// Rows of cells, in columns.
pub fn table<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| widest(column).unwrap_or(0).min(WIDTH));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:<width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Names with their numbers from 1, in as many columns as fit a terminal.
pub fn numbered(names: &[String]) -> String {
    let digits = names.len().to_string().len();
    let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(WIDTH);
    let cell = |(number, name)| format!("  {number:>digits$}: {name:<widest$}");
    let cells: Vec<String> = (1..).zip(names).map(cell).collect();
    let rows = cells.chunks((WIDTH / (widest + digits + 4)).max(1));
    rows.map(|row| row.concat().trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// The answer for a single position: its board, and labelled rows.
pub fn page(position: &Position, rows: &[(&str, String)]) -> String {
    let rows: Vec<_> = rows.iter().map(|(label, fact)| format!("  {label:<12}{fact}")).collect();
    format!("{position}\n{}", rows.join("\n"))
}

/// The answer for a position of a file: one line, and any details indented under it.
pub fn row(position: &str, facts: &[String], details: impl Iterator<Item = String>) -> String {
    let first = format!("{}: {}", printable(position), facts.join("; "));
    std::iter::once(first).chain(details).collect::<Vec<_>>().join("\n    ")
}
