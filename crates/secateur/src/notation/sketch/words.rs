//! The words of a row, and what each stands for.

use super::Legend;
use crate::game::board::Grid;

const EMPTY: [&str; 8] = ["", ".", "_", "-", "·", "b", "none", "null"];
/// It follows many an emoji.
const SELECTOR: char = '\u{fe0f}';

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | ',' | ';' | '\t')
}

/// Whether the line could be one that parts or frames the rows.
pub(super) fn is_ruling(line: &str) -> bool {
    let is_stroke = |c: char| "-+=_~`".contains(c) || ('─'..='╿').contains(&c) && !is_bar(c);
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || is_bar(c) || " :".contains(c))
}

/// Spaces, bars and quotes part the words. Between two bars or quotes there may be an empty one.
pub(super) fn split(row: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || "[]():".contains(c) || c == SELECTOR;
    let mut words = Vec::new();
    for piece in row.split(is_bar) {
        let before = words.len();
        for (index, part) in piece.split(['"', '\'']).enumerate() {
            let is_quoted_blank = index % 2 == 1 && part.trim().is_empty();
            words.extend(is_quoted_blank.then_some(""));
            words.extend(part.split(is_gap).filter(|word| !word.is_empty()));
        }
        if words.len() == before && piece.len() < row.len() {
            words.push("");
        }
    }
    words
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the words count up or down by ones, in numbers or letters, as coordinates do.
pub(super) fn are_coordinates(words: &[&str]) -> bool {
    let place = |word: &&str| match *word.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => Some(i32::from(letter - b'a') + 1),
        [b'a'..=b'z', b'a'..=b'z'] => (26..702)
            .find(|&column| Grid::column_name(column).eq_ignore_ascii_case(word))
            .map(|column| column as i32 + 1),
        _ => word.parse::<u16>().ok().map(i32::from),
    };
    let Some(places) = words.iter().map(place).collect::<Option<Vec<_>>>() else { return false };
    let steps = |step| places.windows(2).all(|pair| pair[1] - pair[0] == step);
    places.iter().min().is_some_and(|&least| least <= 1) && (steps(1) || steps(-1))
}

impl Legend<'_> {
    pub(super) fn has_counts(&self) -> bool {
        self.start.grid().pieces.is_empty()
    }

    /// The value of a piece's symbol, or of one for an empty cell.
    pub(super) fn symbol(&self, word: &str) -> Option<u8> {
        let pieces = || self.start.grid().pieces.iter().map(|piece| &*piece.text).zip(1..=u8::MAX);
        let alike = self.symbols.iter().copied().chain(pieces()).chain(EMPTY.map(|none| (none, 0)));
        let found = pieces().find(|(symbol, _)| *symbol == word);
        let found =
            found.or_else(|| alike.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(word)));
        found.map(|(_, value)| value)
    }

    /// The value of a count, or of the number that a program gives to one of two kinds of piece.
    pub(super) fn code(&self, word: &str) -> Option<u8> {
        let whole = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word);
        match (self.start.grid().pieces.len(), whole) {
            (0, _) => whole.parse().ok(),
            (2, "0" | "-0") => Some(0),
            (2, "1" | "+1") => Some(1),
            (2, "2" | "-1") => Some(2),
            _ => None,
        }
    }

    pub(super) fn value(&self, word: &str) -> Option<u8> {
        self.symbol(word).or_else(|| self.code(word))
    }

    /// The words of a row of about `length` cells, which may be run together.
    pub(super) fn words<'a>(&self, row: &'a str, length: usize) -> Vec<&'a str> {
        let words = split(row);
        if self.has_counts() || words.iter().filter(|word| !word.is_empty()).count() >= length {
            return words;
        }
        let mut cells = Vec::new();
        for word in words {
            if self.value(word).is_some() {
                cells.push(word);
            } else {
                cells.extend(word.split_inclusive(|_| true));
            }
        }
        cells
    }

    /// Whether these words are the names of the columns.
    pub(super) fn is_heading(&self, words: &[&str]) -> bool {
        let names: Vec<_> = words.iter().copied().filter(|word| !word.is_empty()).collect();
        names.len() == self.start.grid().columns && are_coordinates(&names)
    }
}
