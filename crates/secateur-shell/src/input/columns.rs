//! Finds the position among the columns of a file's lines.

use secateur_front::{Position, words};

use super::cells::{self, Cell, DELIMITERS, joined};
use super::guess::{Cut, Guess, is_score, plies};
use super::header::{self, Header, Table};

const ADVICE: &str = "add a header that calls one column `position`";

/// What the lines so far have shown of a file.
pub struct Columns {
    start: Position,
    /// How many cells a board has where each is a column.
    board_cells: Option<usize>,
    /// From a header, or else from the last line that plainly had columns.
    table: Option<Table>,
    header: Option<(String, Header)>,
    /// The first line of two or three numbers that was read as moves: its number, its delimiter
    /// and its width.
    first_list: Option<(usize, char, usize)>,
    /// Until a position comes, any line may be a header.
    has_begun: bool,
    /// Set when the last line was cut into columns, though it can be played as a whole.
    pub doubt: Option<String>,
}

impl Columns {
    pub fn new(start: Position, board_cells: Option<usize>) -> Self {
        let (table, header, first_list, doubt) = Default::default();
        Self { start, board_cells, table, header, first_list, has_begun: false, doubt }
    }

    pub fn has_header(&self) -> bool {
        matches!(self.header, Some((_, Header::Known(_))))
    }

    /// The position in a line, unless that is blank, a comment or a header.
    pub fn position(&mut self, number: usize, line: &str) -> Result<Option<String>, String> {
        let content = cells::content(line);
        if self.is_blank(content.trim()) || self.take_header(content) {
            return Ok(None);
        }
        let text = match &self.header {
            Some((_, Header::Known(table))) => self.under_header(table, line, content)?,
            _ => self.without_header(number, content)?,
        };
        if is_rounded(&text) && !self.reads(&text) {
            let text = words::brief(&text, 100);
            return Err(format!("a spreadsheet has rounded `{text}`: save that column as text"));
        }
        self.has_begun = self.has_begun || self.reads(&text);
        Ok(Some(text))
    }

    fn reads(&self, text: &str) -> bool {
        plies(&self.start, text).is_some()
    }

    /// Excel names its delimiter in a line `sep=;`, and OBF and PGN begin a comment with `%`.
    fn is_blank(&self, line: &str) -> bool {
        line.chars().all(|c| DELIMITERS.contains(&c) || c == '"')
            || line.len() <= 5 && line.starts_with("sep=")
            || line.starts_with('%') && !self.reads(line)
    }

    /// Files that were joined repeat their header.
    fn take_header(&mut self, line: &str) -> bool {
        if self.has_begun {
            return self.header.as_ref().is_some_and(|(header, _)| header == line);
        }
        let has_position = |&mark: &char| {
            let cells = cells::split(line, mark);
            cells.iter().take(4).any(|cell| {
                plies(&self.start, cell.text).is_some_and(|count| count > 0 || cell.text.len() > 8)
            })
        };
        let header = header::read(line, self.board_cells).filter(|header| {
            // The cells of a board may be called as moves are.
            let names_cells = matches!(header, Header::Known(table) if table.position.len() > 1);
            !self.reads(line) && (names_cells || !DELIMITERS[..3].iter().any(has_position))
        });
        header.map(|header| self.header = Some((line.to_owned(), header))).is_some()
    }

    fn under_header(&self, table: &Table, line: &str, content: &str) -> Result<String, String> {
        let mut cells = cells::split(content, table.delimiter);
        // A `#` before the position's end began no comment.
        if cells.len() < table.position.end {
            cells = cells::split(line, table.delimiter);
        }
        if cells.len() > table.width {
            return Err(format!(
                "it has {} columns, and the header {}: put quotes around a cell that holds `{}`",
                cells.len(),
                table.width,
                table.delimiter
            ));
        }
        let position = table.position_in(&cells)?;
        let has_either_side = || {
            ["first", "second"]
                .iter()
                .all(|side| self.reads(&format!("{position}\n{side} player to move")))
        };
        Ok(match table.side.and_then(|side| cells.get(side)).filter(|_| has_either_side()) {
            Some(side) => format!("{position}\n{} to move", side.text),
            None => position,
        })
    }

    fn without_header(&mut self, number: usize, line: &str) -> Result<String, String> {
        if let Some(table) = &self.table {
            let cells = cells::split(line, table.delimiter);
            if cells.len() == table.width {
                return table.position_in(&cells);
            }
        }
        let whole = line.trim();
        let bare = self.start.strip_answer(whole).trim();
        let is_cut = bare.len() < whole.len();
        if is_cut && !self.is_index(bare, whole) || !whole.contains(DELIMITERS) {
            return Ok(bare.to_owned());
        }
        let moves = plies(&self.start, whole);
        for delimiter in DELIMITERS {
            let cells = cells::split(line, delimiter);
            let (start, has_header) =
                (&self.start, matches!(self.header, Some((_, Header::Unknown))));
            let cut = Cut { start, line, delimiter, cells: &cells, has_header };
            let guess = match (&cells[..], moves) {
                ([only], None) if self.reads(only.text) => return Ok(joined(&cells)),
                ([] | [_], _) => continue,
                (_, Some(_)) if is_cut => Guess::Ambiguous,
                (_, Some(moves)) => cut.of_playable(moves),
                (_, None) => cut.of_unplayable(self.board_cells),
            };
            let width = cells.len();
            match guess {
                Guess::Whole if moves.is_none() => {}
                Guess::Whole => {
                    let is_doubtful = width <= 3 && cells.iter().all(Cell::is_number);
                    self.first_list =
                        self.first_list.or(is_doubtful.then_some((number, delimiter, width)));
                    break;
                }
                Guess::Columns(position) => {
                    let text = joined(&cells[position.clone()]);
                    self.doubt = (moves.is_some() && !cut.is_table()).then(|| doubt(whole, &text));
                    return self
                        .adopt(Table { delimiter, width, position, side: None })
                        .map(|()| text);
                }
                Guess::Ambiguous => {
                    let line = words::brief(whole, 100);
                    return Err(format!(
                        "`{line}` can be read in more than one way: {ADVICE}, or part all moves alike"
                    ));
                }
            }
        }
        Ok(bare.to_owned())
    }

    /// Whether what the game takes for an answer is rather the position, as in `1 4455`.
    fn is_index(&self, bare: &str, line: &str) -> bool {
        let answer = line.strip_prefix(bare).unwrap_or_default().trim();
        let is_longer = answer.len() > bare.len() && bare.parse::<u64>().is_ok();
        is_longer && !is_score(&self.start, answer) && self.reads(answer)
    }

    fn adopt(&mut self, table: Table) -> Result<(), String> {
        let shape = (table.delimiter, table.width);
        self.table = Some(table);
        match self.first_list.take_if(|(_, delimiter, width)| (*delimiter, *width) == shape) {
            Some((number, ..)) => {
                Err(format!("it has columns, but line {number} was read as moves: {ADVICE}"))
            }
            None => Ok(()),
        }
    }
}

fn doubt(line: &str, position: &str) -> String {
    let [line, position] = [line, position].map(|text| words::brief(text, 100));
    format!(
        "`{line}` is read as the position `{position}` and other columns, and so are later lines \
         like it: {ADVICE}, or part all moves alike"
    )
}

/// As in `5.45517E+15`.
fn is_rounded(text: &str) -> bool {
    let is_digits = |text: &str| text.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    text.split_once("E+").is_some_and(|(digits, _)| !digits.is_empty() && is_digits(digits))
}
