//! From the lines of a drawing to its cells.

use super::Legend;
use super::words::{are_coordinates, is_number, is_ruling, split};
use crate::notation::error::quoted;

type Reading<T> = Result<T, String>;

impl Legend<'_> {
    /// The text of each row, with any rulings and headings among them.
    pub(super) fn rows(&self, lines: &[&str]) -> Vec<String> {
        let text = lines.join("\n");
        let rows: Vec<_> = match (list_in(&text), lines) {
            (Some(list), _) => list.split([']', ')']).collect(),
            (None, [line]) if self.symbol("/").is_none() => line.split('/').collect(),
            (None, _) => return lines.iter().map(|&line| line.to_owned()).collect(),
        };
        let is_around = |c: char| c.is_whitespace() || c == ',' || c == '[';
        let rows =
            rows.into_iter().map(|row| row.trim_matches(is_around).replace(['\n', '\t'], " "));
        rows.filter(|row| !row.is_empty()).collect()
    }

    /// Whether rows that cannot be read were meant as a board, and not as moves.
    pub(super) fn resembles(&self, rows: &[String]) -> bool {
        let grid = self.start.grid();
        let least = if rows.len() == 1 { grid.cells() / 2 } else { grid.columns };
        let length = if rows.len() == 1 { grid.cells() } else { grid.columns };
        let words = rows.iter().filter(|row| rows.len() == 1 || !is_ruling(row));
        let words: Vec<_> = words.flat_map(|row| self.words(row, length)).collect();
        let known = || words.iter().filter(|word| self.value(word).is_some());
        let is_telling = |word: &&&str| !word.is_empty() && (**word == "0" || !is_number(word));
        let is_long = words.len() > least && (!self.has_counts() || words.len() >= length);
        is_long && 3 * known().count() > 2 * words.len() && known().any(|word| is_telling(&word))
    }

    /// The cells, and the counters if they are listed with them.
    pub(super) fn cells(&self, rows: &[String]) -> Reading<(Vec<u8>, Vec<i32>)> {
        let (words, counters) = match rows {
            [list] => self.list(list)?,
            _ => (self.table(rows)?, Vec::new()),
        };
        // A board that numbers its empty cells must not be taken for moves that are run together.
        let may_number = words.iter().any(|word| !is_number(word))
            || rows.len() > 1 && rows.iter().all(|row| is_ruling(row) || split(row).len() > 1);
        let is_coded =
            words.iter().all(|word| self.code(word).is_some() || self.symbol(word) == Some(0));
        let mut cells = self.start.cells().to_vec();
        for (cell, word) in self.places(0..cells.len()).zip(words) {
            let value = if is_coded { self.value(word) } else { self.symbol(word) };
            let named =
                (may_number && !self.has_counts() && word.parse() == Ok(cell + 1)).then_some(0);
            cells[cell] = value.or(named).ok_or_else(|| self.unknown(cell, word))?;
        }
        Ok((cells, counters))
    }

    /// Those of the `cells` that are part of the board.
    fn places(&self, cells: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let piece = |cell: usize| self.start.grid().piece(self.start.cells()[cell]);
        cells.filter(move |&cell| piece(cell).is_none_or(|piece| piece.text != " "))
    }

    fn list<'a>(&self, list: &'a str) -> Reading<(Vec<&'a str>, Vec<i32>)> {
        let grid = self.start.grid();
        let length = self.places(0..grid.cells()).count();
        let counters = if self.has_counts() { grid.counters.len() } else { 0 };
        let (groups, mut words) = (split(list), self.words(list, length));
        // Data sets end each board with its class, such as `win`.
        let is_class = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
        if words.len() == length + 1 && !words[0].is_empty() {
            words.pop_if(|last| is_class(last) && self.value(last).is_none());
        }
        let is_row = |group: &&str| group.chars().count() == grid.columns;
        if words.len() == length && groups.len() == grid.rows && groups.len() < length {
            if let Some(row) = groups.iter().position(|group| !is_row(group)) {
                return Err(misfit(row, groups[row].chars().count(), grid.columns));
            }
        } else if words.len() != length + counters {
            let (found, more) = (words.len(), if counters > 0 { " and counters" } else { "" });
            return Err(format!(
                "the board has {found} cells{more}, but needs {}",
                length + counters
            ));
        }
        let count = |word: &str| word.parse().map_err(|_| format!("{} is no count", quoted(word)));
        let counters = words.split_off(length).into_iter().map(count).collect::<Reading<_>>()?;
        Ok((words, counters))
    }

    fn table<'a>(&self, lines: &'a [String]) -> Reading<Vec<&'a str>> {
        let grid = self.start.grid();
        let (mut rows, heading) = self.without_frame(lines);
        if rows.len() != grid.rows {
            return Err(format!("the board has {} rows, but needs {}", rows.len(), grid.rows));
        }
        let length = |row: usize| self.places(row * grid.columns..(row + 1) * grid.columns).count();
        let spare =
            rows.iter().enumerate().map(|(row, words)| words.len().saturating_sub(length(row)));
        let spare = spare.min().unwrap_or(0);
        let labels = strip_margins(&mut rows, spare);
        if let Some(row) = (0..grid.rows).find(|&row| rows[row].len() != length(row)) {
            return Err(misfit(row, rows[row].len(), length(row)));
        }
        // Where pieces have a direction, the coordinates show from which side the board is seen.
        let is_upside_down = grid.pieces.len() > 2
            && grid.rows > 1
            && labels.first().is_some_and(|top| top.parse() == Ok(grid.row_number(grid.rows - 1)));
        let is_mirrored =
            heading.len() > 1 && heading.last().is_some_and(|last| last.eq_ignore_ascii_case("a"));
        let mut words = rows.concat();
        if is_upside_down || is_mirrored {
            words.reverse();
        }
        Ok(words)
    }

    /// The words of the rows, without the rulings, and the names of the columns.
    fn without_frame<'a>(&self, lines: &'a [String]) -> (Vec<Vec<&'a str>>, Vec<&'a str>) {
        let grid = self.start.grid();
        let mut rows: Vec<_> =
            lines.iter().map(|line| (self.words(line, grid.columns), is_ruling(line))).collect();
        // `- - -` is a ruling only if there are enough rows without it.
        let could_be_row = |words: &[&str]| {
            words.iter().filter(|word| !word.is_empty()).count() == grid.columns
                && words.iter().all(|word| self.symbol(word).is_some())
        };
        rows.retain(|(words, is_ruling)| !is_ruling || could_be_row(words));
        let mut heading = Vec::new();
        for is_top in [false, true] {
            let at = if is_top { 0 } else { rows.len().saturating_sub(1) };
            let is_spare = rows.len() > grid.rows || grid.columns > 3 && !self.has_counts();
            if is_spare && rows.get(at).is_some_and(|(words, _)| self.is_heading(words)) {
                heading = rows.remove(at).0;
            }
        }
        if rows.len() > grid.rows {
            rows.retain(|(words, is_ruling)| {
                !is_ruling && words.iter().any(|word| !word.is_empty())
            });
        }
        heading.retain(|name| !name.is_empty());
        (rows.into_iter().map(|(words, _)| words).collect(), heading)
    }

    fn unknown(&self, cell: usize, word: &str) -> String {
        let grid = self.start.grid();
        let (row, column) = (cell / grid.columns + 1, cell % grid.columns + 1);
        let symbols: Vec<_> = grid.pieces.iter().map(|piece| &*piece.text).collect();
        let wanted = if self.has_counts() {
            "a count up to 255".to_owned()
        } else {
            format!("{}, or . for an empty cell", symbols.join(" or "))
        };
        format!("row {row} from the top has {} in column {column}: write {wanted}", quoted(word))
    }
}

fn misfit(row: usize, found: usize, wanted: usize) -> String {
    format!("row {} from the top has {found} cells, but needs {wanted}", row + 1)
}

/// What is inside the brackets, if `text` is a list as a program holds or prints it.
fn list_in(text: &str) -> Option<&str> {
    let open = text.find('[').or_else(|| text.find('('))?;
    let close = text.rfind(if text[open..].starts_with('[') { ']' } else { ')' })?;
    let (before, after) = (text[..open].trim(), text[close + 1..].trim());
    let is_alone = (before.is_empty() || before.ends_with(['(', '=']))
        && (after.is_empty() || after.ends_with(')') && before.ends_with('('));
    text.get(open + 1..close).filter(|_| is_alone)
}

/// Takes up to `spare` columns of borders and coordinates off the rows. Gives the coordinates.
fn strip_margins<'a>(rows: &mut [Vec<&'a str>], spare: usize) -> Vec<&'a str> {
    let mut labels = Vec::new();
    for left in (1..=spare).rev().filter(|_| spare <= 4) {
        let firsts: Vec<_> = rows.iter().map(|row| row[0]).collect();
        let lasts: Vec<_> = rows.iter().map(|row| row[row.len() - 1]).collect();
        let blanks = [&firsts, &lasts].map(|words| words.iter().all(|word| word.is_empty()));
        let is_first = match blanks {
            _ if are_coordinates(&firsts) => {
                labels = firsts;
                true
            }
            _ if are_coordinates(&lasts) => {
                labels = lasts;
                false
            }
            // Of two borders, one must not pass for a column of empty cells.
            [true, true] if spare == 1 => {
                for row in &mut *rows {
                    row.truncate(row.len() - 1);
                    row.drain(..row.len().min(1));
                }
                break;
            }
            [true, true] => left > 1,
            [true, false] => true,
            [false, true] => false,
            [false, false] => break,
        };
        for row in &mut *rows {
            row.remove(if is_first { 0 } else { row.len() - 1 });
        }
    }
    labels
}
