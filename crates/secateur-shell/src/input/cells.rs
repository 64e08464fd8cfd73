//! One line of a file: its comment, its quotes and its cells.

/// What may part the cells, the surest sign of columns first.
pub const DELIMITERS: [char; 4] = ['\t', ';', ',', ' '];

/// What a spreadsheet writes for a formula that fails. None begins a comment.
const FAILURES: [&str; 6] = ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!"];

pub struct Cell<'a> {
    /// Without its quotes and the spaces around it.
    pub text: &'a str,
    pub is_quoted: bool,
    /// Where it ends in the line.
    pub end: usize,
}

impl Cell<'_> {
    pub fn is_number(&self) -> bool {
        let digits = self.text.trim_start_matches(['-', '+', '\u{2212}']);
        digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.chars().all(|c| c.is_ascii_digit() || ".,".contains(c))
    }

    /// As in `2. Nf3` and `moves g1f3`.
    pub fn announces_moves(&self) -> bool {
        let numbers_a_move = |(number, rest): (&str, &str)| {
            number.parse::<u32>().is_ok() && rest.starts_with(|c: char| !c.is_ascii_digit())
        };
        self.text.split_whitespace().next() == Some("moves")
            || self.text.split_once('.').is_some_and(numbers_a_move)
    }
}

/// The cells up to the last that holds anything. No delimiter counts inside quotes or brackets.
pub fn split(line: &str, delimiter: char) -> Vec<Cell<'_>> {
    let (mut cells, mut start) = (Vec::new(), 0);
    let (mut depth, mut is_in_quotes, mut has_quotes, mut is_blank) = (0_usize, false, false, true);
    for (at, c) in line.char_indices().chain([(line.len(), delimiter)]) {
        match c {
            _ if c == delimiter && (depth == 0 && !is_in_quotes || at == line.len()) => {
                let raw = line[start..at].trim();
                let inner = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                if delimiter != ' ' || !raw.is_empty() {
                    let text = inner.map_or(raw, str::trim);
                    cells.push(Cell { text, is_quoted: inner.is_some(), end: at });
                }
                (start, has_quotes, is_blank) = (at + 1, false, true);
                continue;
            }
            '"' if is_blank || has_quotes => (is_in_quotes, has_quotes) = (!is_in_quotes, true),
            '(' | '[' | '{' if !is_in_quotes => depth += 1,
            ')' | ']' | '}' if !is_in_quotes => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_blank &= c.is_whitespace();
    }
    while cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
    cells
}

/// Whether a cell in quotes goes on in the next line.
pub fn has_open_quote(line: &str) -> bool {
    let opens =
        || line.starts_with('"') || [",\"", ";\"", "\t\""].iter().any(|cell| line.contains(cell));
    line.matches('"').count() % 2 == 1 && opens()
}

/// The line without its comment, which may stand inside its quotes or after them.
pub fn content(line: &str) -> &str {
    unquoted(uncommented(unquoted(line)))
}

/// A spreadsheet puts quotes around a cell that holds a comma, or around every cell.
fn unquoted(line: &str) -> &str {
    let inner = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let is_one = |_: &&str| DELIMITERS[..3].iter().all(|&mark| split(line, mark).len() < 2);
    inner.filter(is_one).map_or(line, str::trim)
}

/// A `#` starts a comment, unless it is in brackets or ends a word, as in the chess move `Qh7#`.
fn uncommented(line: &str) -> &str {
    if !line.contains('#') || line.contains('\n') {
        return line;
    }
    let (mut is_in_word, mut depth) = (false, 0_usize);
    for (at, c) in line.char_indices() {
        match c {
            '#' if FAILURES.iter().any(|name| line[at..].starts_with(name)) => {}
            '#' if depth == 0
                && (!is_in_word || line[at + 1..].starts_with(char::is_alphabetic)) =>
            {
                return &line[..at];
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_in_word = c.is_ascii_alphabetic() || is_in_word && !c.is_whitespace();
    }
    line
}

/// The position in these cells.
pub fn joined(cells: &[Cell<'_>]) -> String {
    unescaped(&cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(","))
}

/// Within quotes, a spreadsheet doubles them.
pub fn unescaped(text: &str) -> String {
    text.replace("\"\"", "\"")
}
