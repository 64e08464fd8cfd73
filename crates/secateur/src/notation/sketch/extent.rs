//! Where a board ends among the lines of a file.

use super::Legend;
use super::caption::split_moves;
use super::words::{is_number, is_ruling, split};

impl Legend<'_> {
    /// How many of `lines` a board takes with its notes and its caption: 1 if they begin with
    /// none, and `None` if more may follow.
    pub fn extent(&self, lines: &[&str]) -> Option<usize> {
        let first = self.uncommented(lines.first()?);
        let (mut end, mut has_all_rows) = match first {
            _ if depth(first) > 0 => (list_lines(lines)?, true),
            _ if is_run_of_moves(first) => return Some(1),
            _ if self.begins_board(first) => (1, false),
            _ if self.begins_picture(first) => (self.picture_lines(lines)?, true),
            _ => return Some(1),
        };
        // Rows of counts look like moves, so there is no row to spare but that of the counters.
        let grid = self.start.grid();
        let most =
            if self.has_counts() { grid.rows + grid.counters.len().min(1) } else { usize::MAX };
        for (at, line) in lines.iter().map(|line| self.uncommented(line)).enumerate().skip(end) {
            let has_caption = self.caption(line).is_some_and(|it| it.before.trim().is_empty());
            if line.trim().is_empty() && at == end {
                has_all_rows = true;
            } else if has_caption || matches!(split_moves(line.trim_start()), Some(("", _))) {
                return Some(at + 1);
            } else if self.note(line).is_some()
                || self.is_tally(line)
                || self.is_side_alone(line)
                || !has_all_rows && (self.is_frame(line) || at < most && self.is_row(line))
            {
                end = at + 1;
            } else {
                return Some(end);
            }
        }
        None
    }

    fn is_frame(&self, line: &str) -> bool {
        is_ruling(line) || self.is_heading(&self.words(line, self.start.grid().columns))
    }

    /// The first row must hold a symbol that is known, or else any word might begin a board.
    fn begins_board(&self, line: &str) -> bool {
        let columns = self.start.grid().columns;
        let words = self.words(line, columns);
        let is_known =
            |word: &&str| self.value(word).is_some() || !word.contains(char::is_alphanumeric);
        let known = words.iter().copied().filter(is_known).count();
        let has_length =
            known >= columns || !self.has_counts() && !words.iter().all(|word| is_number(word));
        self.is_frame(line)
            || known > 0 && has_length && self.is_row(line)
            || self.is_numbered_row(line)
    }

    /// It is lenient, so that a row with a slip in it stays with its board.
    fn is_row(&self, line: &str) -> bool {
        let (grid, written) = (self.start.grid(), split(line));
        if self.has_counts() {
            let length = grid.columns.min(2)..=grid.columns + 2;
            return length.contains(&written.len()) && written.iter().all(|word| is_number(word));
        }
        let words = self.words(line, grid.columns);
        let is_cell = |word: &&str| {
            self.value(word).is_some() || word.chars().count() == 1 && !is_number(word)
        };
        let is_label = |at: usize| words.len() > grid.columns && (at == 0 || at == words.len() - 1);
        let is_whole = grid.rows > 1 && words.len() >= grid.cells();
        let fits = if written.iter().all(|word| is_number(word)) {
            // `12 0` is a position and its score.
            (written.len() == 1 || written.len() == words.len())
                && words.len() + usize::from(written.len() > 1) >= grid.columns
        } else {
            3 * words.len() >= 2 * grid.columns
        };
        fits && !is_whole
            && words.len() <= grid.columns + 4
            && words
                .iter()
                .enumerate()
                .all(|(at, word)| is_cell(word) || is_label(at) && is_number(word))
            || self.is_numbered_row(line)
    }

    /// A row such as `4 | X | 6`, whose empty cells show their numbers.
    fn is_numbered_row(&self, line: &str) -> bool {
        let (columns, mut words) = (self.start.grid().columns, split(line));
        words.retain(|word| !word.is_empty());
        let is_cell = |(column, word): (usize, &&str)| {
            let is_own =
                word.parse().is_ok_and(|number: usize| number % columns == (column + 1) % columns);
            is_own || self.symbol(word).is_some()
        };
        !self.has_counts() && words.len() == columns && words.iter().enumerate().all(is_cell)
    }

    /// Whether the line is the first of the game's own drawing, but for its numbers.
    fn begins_picture(&self, line: &str) -> bool {
        fn letters(line: &str) -> impl Iterator<Item = char> {
            line.chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit())
        }
        let own = self.picture.split_once('\n').map_or("", |(first, _)| first);
        own.contains(char::is_alphabetic) && letters(line).eq(letters(own))
    }

    fn picture_lines(&self, lines: &[&str]) -> Option<usize> {
        let length = self.picture.lines().count();
        (length <= lines.len()).then_some(length)
    }
}

/// Whether the line begins as `4453` or `f5d6` does, as most lines do and no row can.
fn is_run_of_moves(line: &str) -> bool {
    let length = line.bytes().take_while(u8::is_ascii_alphanumeric).count();
    length > 3 && !line.starts_with("123") && line[1..length].contains(|c| matches!(c, '3'..='9'))
}

/// How many more square brackets the line opens than it closes.
fn depth(line: &str) -> isize {
    line.matches('[').count() as isize - line.matches(']').count() as isize
}

/// The lines up to the last bracket of a list. One that is never closed ends at a blank line.
fn list_lines(lines: &[&str]) -> Option<usize> {
    let mut open = 0;
    let last = lines.iter().position(|line| {
        open += depth(line);
        open <= 0 || line.trim().is_empty()
    });
    last.map(|last| last + 1)
}
