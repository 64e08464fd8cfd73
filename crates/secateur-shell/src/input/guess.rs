//! Tells columns from a list of moves where no header does, by what the game can read.

use std::ops::Range;

use secateur::Game;
use secateur::internal::max_margin;
use secateur_front::Position;

use super::cells::{Cell, joined, unescaped};

/// The most cells that a line has besides its position.
const MOST_COLUMNS: usize = 16;
/// A board or a FEN counts as this many moves.
const SET_UP: usize = usize::MAX;

pub enum Guess {
    /// The whole line is the position, or else is wrong.
    Whole,
    Columns(Range<usize>),
    Ambiguous,
}

/// A line that has been cut into two cells or more.
pub struct Cut<'a> {
    pub start: &'a Position,
    pub line: &'a str,
    pub delimiter: char,
    pub cells: &'a [Cell<'a>],
    /// Whether a header has shown that the file has columns.
    pub has_header: bool,
}

/// How many moves `text` holds, if it is a position.
pub fn plies(start: &Position, text: &str) -> Option<usize> {
    start.read(text).ok().map(|position| position.plies())
}

/// Whether a number could be the score of a position.
pub fn is_score(start: &Position, text: &str) -> bool {
    let most = max_margin(start.game().properties()).unwrap_or(1);
    text.parse::<u32>().is_ok_and(|score| score <= most)
}

impl Cut<'_> {
    /// For a line that can be played as a whole, with this many `moves`.
    pub fn of_playable(&self, moves: usize) -> Guess {
        let has_single_moves = moves <= self.filled() && (moves == 0 || !self.has_header);
        // Without a notation any small number is a move, but people do not mix numbers and names.
        let (first, others) = (&self.cells[0], &self.cells[1..]);
        let is_named = !first.is_number() && self.start.game().numbers_its_moves();
        let is_mixed = self.delimiter != ' '
            && (is_named || first.is_quoted)
            && others.iter().all(|cell| cell.is_number() && !cell.is_quoted);
        if !self.is_table() && others.iter().any(Cell::announces_moves) {
            Guess::Whole
        } else if self.looks_tabular() && (is_mixed || self.size(0) == Some(SET_UP)) {
            Guess::Columns(0..1)
        } else if is_mixed || first.text.is_empty() && self.filled() <= 2 {
            Guess::Ambiguous
        } else if has_single_moves || self.cells.len() > MOST_COLUMNS {
            Guess::Whole
        } else {
            self.group_sizes().map_or(Guess::Whole, |sizes| self.of_groups(sizes[0], &sizes[1..]))
        }
    }

    /// For cells that hold the `first` and the `others` of a line's moves. People part moves into
    /// equal groups or into turns, and by spaces in any way. Other lines with numbers are suspect.
    fn of_groups(&self, first: usize, others: &[usize]) -> Guess {
        let (count, longest) = (self.filled(), others.iter().copied().max().unwrap_or(0));
        if self.delimiter == ' ' {
            let has_index = self.cells[0].is_number() && count <= 3 && others[0] > first.max(3);
            return if has_index { Guess::Ambiguous } else { Guess::Whole };
        }
        let are_equal = match *others {
            [second] => second == first && !is_score(self.start, self.cells[1].text),
            [ref middle @ .., last] => middle.iter().all(|&size| size == first) && last <= first,
            [] => true,
        };
        let are_scores = self.cells[1..].iter().zip(others).all(|(cell, &size)| {
            size <= 1 && cell.is_number() || size == 0 || is_score(self.start, cell.text)
        });
        let are_answers = self.looks_tabular() && longest <= 2 || first > 2 && are_scores;
        let may_be_best_move = count == 2 && longest == 1 && first > 2;
        let are_turns = count > 2 && first.max(longest) <= 2;
        let may_be_numbers = self.cells.iter().any(Cell::is_number) && !are_turns;
        if !self.has_header && (are_equal || self.is_prose(0)) {
            Guess::Whole
        } else if first > longest && are_answers {
            // A tab before a move's name may be a mere space.
            let is_sure = self.is_table() || self.cells[1..].iter().all(Cell::is_number);
            if is_sure || are_scores { Guess::Columns(0..1) } else { Guess::Ambiguous }
        } else if self.has_header || may_be_best_move || may_be_numbers {
            Guess::Ambiguous
        } else {
            Guess::Whole
        }
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.text.is_empty()).count()
    }

    /// No list of moves has a header or quotes.
    pub fn is_table(&self) -> bool {
        self.has_header || self.cells[0].is_quoted
    }

    /// Lists of moves seldom have tabs.
    fn looks_tabular(&self) -> bool {
        self.is_table() || self.delimiter == '\t'
    }

    /// For a line that is no position as a whole. A list with a slip in it must stay an error.
    pub fn of_unplayable(&self, board_cells: Option<usize>) -> Guess {
        let spare =
            board_cells.and_then(|count| Some((count, self.cells.len().checked_sub(count)?)));
        let mut found: Vec<_> = match spare {
            Some((count @ 4.., spare @ ..=MOST_COLUMNS)) => {
                let is_board = |cells: &Range<usize>| {
                    plies(self.start, &joined(&self.cells[cells.clone()])) == Some(0)
                };
                (0..=spare).map(|first| first..first + count).filter(is_board).collect()
            }
            _ => Vec::new(),
        };
        if found.is_empty() {
            let columns = 0..self.cells.len().min(MOST_COLUMNS);
            found.extend(columns.filter(|&at| self.is_position(at)).map(|at| at..at + 1));
        }
        match &found[..] {
            [] => Guess::Whole,
            [only] => Guess::Columns(only.clone()),
            _ => Guess::Ambiguous,
        }
    }

    /// Whether a cell is a position, and not a part of one or a number that happens to be one.
    fn is_position(&self, at: usize) -> bool {
        let (cell, next) = (&self.cells[at], self.cells.get(at + 1));
        let (before, after) = (&self.cells[..at], &self.cells[at + 1..]);
        let is_longest = before.iter().all(|other| other.text.len() < cell.text.len());
        // No move has a sign, and few games have a move 0.
        let has_score = next.is_some_and(|next| {
            next.is_number() && !next.text.starts_with(|c| matches!(c, '1'..='9'))
        });
        let is_among_numbers = before.iter().chain(after).all(Cell::is_number);
        let follows_index = at == 1 && after.len() < 2;
        if self.delimiter == ' ' && !(is_among_numbers && (has_score || follows_index)) {
            return false;
        }
        let stands_apart = match self.size(at) {
            None | Some(0) => return false,
            Some(SET_UP) => return is_longest || !cell.is_number(),
            Some(1) => self.cells.len() == 2 && (has_score || cell.is_quoted && !self.goes_on(at)),
            Some(_) => !self.is_prose(at) && !self.goes_on(at),
        };
        is_longest && (self.has_header || stands_apart)
    }

    /// Whether the next cell looks like more moves.
    fn goes_on(&self, at: usize) -> bool {
        let (cell, Some(next)) = (self.cells[at].text, self.cells.get(at + 1)) else {
            return false;
        };
        if next.is_number() {
            return next.text.len() == cell.len()
                && next.text.starts_with(|c| matches!(c, '1'..='9'));
        }
        let first =
            next.text.split_whitespace().find(|word| !word.ends_with('.')).unwrap_or_default();
        let first = self.start.read(cell).map_or(first, |position| position.first_move(first));
        plies(self.start, &format!("{cell} {first}")) > plies(self.start, cell)
    }

    /// As in `e4 e5, Nf3 Nc6`.
    fn is_prose(&self, at: usize) -> bool {
        let cell = &self.cells[at];
        let has_space = self.line.get(cell.end + 1..).is_some_and(|rest| rest.starts_with(' '));
        self.delimiter != '\t' && has_space && !cell.is_quoted && cell.text.contains(' ')
    }

    /// How many moves a cell holds by itself.
    fn size(&self, at: usize) -> Option<usize> {
        let text = &unescaped(self.cells[at].text);
        let position = self.start.read(text).ok()?;
        // A result such as `1-0` is a game of no moves.
        let is_set_up = || text.len() > 8 || position.to_string() != self.start.to_string();
        Some(if position.plies() == 0 && is_set_up() { SET_UP } else { position.plies() })
    }

    /// How many moves each cell adds to those before it.
    fn group_sizes(&self) -> Option<Vec<usize>> {
        let mut before = 0;
        let size = |cell: &Cell<'_>| {
            let all = plies(self.start, &self.line[..cell.end])?;
            all.checked_sub(std::mem::replace(&mut before, all))
        };
        self.cells.iter().map(size).collect()
    }
}
