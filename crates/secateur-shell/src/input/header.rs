//! The line that names the columns of a file.

use std::ops::Range;

use super::cells::{self, Cell, DELIMITERS, joined};

/// What the column of positions may be called, the surest name first.
const POSITIONS: [&str; 12] = [
    "position",
    "positions",
    "fen",
    "epd",
    "obf",
    "board",
    "pgn",
    "ggf",
    "moves",
    "sequence",
    "transcript",
    "pos",
];
const SIDES: [&str; 5] = ["to move", "side to move", "side", "turn", "player"];
/// In a name such as `position id` or `number of moves`.
const COUNTS: [&str; 9] = ["id", "index", "n", "no", "nr", "num", "number", "count", "best"];
const ANSWERS: [&str; 7] = ["score", "value", "result", "outcome", "eval", "nodes", "time"];

/// How the lines of a file are laid out.
#[derive(Clone)]
pub struct Table {
    pub delimiter: char,
    pub width: usize,
    /// One column, or one for each cell of a board.
    pub position: Range<usize>,
    pub side: Option<usize>,
}

impl Table {
    pub fn position_in(&self, cells: &[Cell<'_>]) -> Result<String, String> {
        let position = cells.get(self.position.clone()).map(joined).filter(|text| !text.is_empty());
        position.ok_or_else(|| "the column of the position is empty".to_owned())
    }
}

pub enum Header {
    Known(Table),
    /// It names a single column, which is the position.
    Single,
    /// None of its names tells where the position is.
    Unknown,
}

/// The header that `line` is, given that it is no position. A board has `board_cells` cells.
pub fn read(line: &str, board_cells: Option<usize>) -> Option<Header> {
    let split = |delimiter| (delimiter, cells::split(line, delimiter));
    let Some((delimiter, cells)) =
        DELIMITERS.into_iter().map(split).find(|(_, cells)| cells.len() > 1)
    else {
        return POSITIONS.contains(&&*plain(line)).then_some(Header::Single);
    };
    let names: Vec<_> = cells.iter().map(|cell| plain(cell.text)).collect();
    // A title has spaces too.
    let is_usual = |name: &String| [&POSITIONS[..], &COUNTS, &ANSWERS].concat().contains(&&**name);
    if cells.iter().any(Cell::is_number) || delimiter == ' ' && !names.iter().all(is_usual) {
        return None;
    }
    let has_digit = |name: &String| name.contains(|c: char| c.is_ascii_digit());
    let are_distinct = (1..names.len().min(64)).all(|at| !names[..at].contains(&names[at]));
    let board = board_cells.filter(|&count| count > 3 && names.len() >= count && are_distinct);
    let numbered = board.and_then(|count| {
        let first = names.iter().position(has_digit)?;
        let run = names[first..].iter().take_while(|name| has_digit(name)).count();
        (run == count).then_some(first..first + count)
    });
    let Some(position) = numbered.or_else(|| column(&names).map(|at| at..at + 1)) else {
        let are_words = board.is_some() || are_distinct && !names.iter().any(has_digit);
        return are_words.then_some(Header::Unknown);
    };
    let side = names.iter().position(|name| SIDES.contains(&&**name));
    Some(Header::Known(Table { delimiter, width: names.len(), position, side }))
}

fn column(names: &[String]) -> Option<usize> {
    let has = |name: &str, word: &str| name.split(' ').any(|own| own == word);
    let is_about = |name: &str, word| {
        has(name, word) && !COUNTS.iter().chain(&ANSWERS).any(|other| has(name, other))
    };
    let exact = POSITIONS.iter().find_map(|word| names.iter().position(|name| name == word));
    exact.or_else(|| {
        POSITIONS.iter().find_map(|word| names.iter().position(|name| is_about(name, word)))
    })
}

/// The words of a name, in lower case.
fn plain(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}
