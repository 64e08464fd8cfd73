//! Reads the main line of a game in PGN. Any numbered list of moves is read as one without tags.

use std::ops::Range;

use secateur::{NotationError, Record};

use super::Chess;

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
const VARIANTS: [&str; 5] = ["", "standard", "chess", "normal", "from position"];

/// What counts outside the comments and variations.
enum Token<'a> {
    Tag {
        name: &'a str,
        value: &'a str,
    },
    Number(&'a str),
    Move,
    Result,
    /// A comment, variation or tag that the text does not close.
    Open,
}

/// The tokens of a text, each with its place.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// Without tags, a semicolon may have been meant to part two moves.
    has_tags: bool,
}

impl<'a> Tokens<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, at: 0, has_tags: has_tags(text) }
    }

    fn is_line_comment(&self, at: usize) -> bool {
        let (before, rest) = self.text.split_at(at);
        rest.starts_with(';') && self.has_tags || rest.starts_with('%') && before.ends_with('\n')
    }

    /// The length of the comment, variation, number or word that `rest` begins with.
    fn length(&self, rest: &str) -> Option<usize> {
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let end = match rest.chars().next()? {
            '{' => return rest.find('}').map(|close| close + 1),
            _ if self.is_line_comment(self.text.len() - rest.len()) => rest.find('\n'),
            _ if after_digits.starts_with(['.', '…']) => {
                Some(rest.len() - after_digits.trim_start_matches(['.', '…']).len())
            }
            '(' | ')' => Some(1),
            first => {
                let is_end =
                    |c: char| c.is_whitespace() || "{()$,".contains(c) || c == ';' && self.has_tags;
                rest[first.len_utf8()..].find(is_end).map(|end| end + first.len_utf8())
            }
        };
        Some(end.unwrap_or(rest.len()))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut depth, mut opened) = (0_usize, 0);
        loop {
            let rest = self.text[self.at..].trim_start_matches(is_gap);
            let start = self.text.len() - rest.len();
            if depth == 0
                && let Some((tag, length)) = tag(rest)
            {
                self.at = start + length;
                return Some((tag, start..self.at));
            }
            let Some(length) = self.length(rest) else {
                self.at = self.text.len();
                let open = if depth > 0 { opened } else { start };
                return (open < self.at).then_some((Token::Open, open..open + 1));
            };
            self.at = start + length;
            let token = match &rest[..length] {
                "(" => {
                    (opened, depth) = (if depth == 0 { start } else { opened }, depth + 1);
                    continue;
                }
                ")" if depth > 0 => {
                    depth -= 1;
                    continue;
                }
                word if depth > 0 || is_remark(word) || self.is_line_comment(start) => continue,
                word if RESULTS.contains(&word) => Token::Result,
                word if word.ends_with(['.', '…']) && !word.contains(char::is_alphabetic) => {
                    Token::Number(word.trim_end_matches(['.', '…']))
                }
                _ => Token::Move,
            };
            return Some((token, start..self.at));
        }
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// A comment, or a judgement such as `$1`, `!?` or `+-`.
fn is_remark(word: &str) -> bool {
    word.starts_with('{')
        || word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok())
        || ["e.p.", "-+", "-/+"].contains(&word)
        || !word.starts_with('-') && word.chars().all(|c| "!?+-=/±∓⩲⩱∞".contains(c))
}

/// The tag that `text` begins with, and its length.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(' ');
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let value =
        rest.trim_start_matches([' ', '\t']).strip_prefix('"').filter(|_| !name.is_empty())?;
    // Not every program escapes the quotes in a value, so it ends where the bracket follows.
    let is_last = |&(at, c): &(usize, char)| {
        c == '\n' || c == '"' && value[at + 1..].trim_start_matches(' ').starts_with(']')
    };
    let Some((end, '"')) = value.char_indices().find(is_last) else {
        return Some((Token::Open, text.len()));
    };
    let after = value[end..].split_once(']')?.1;
    Some((Token::Tag { name, value: &value[..end] }, text.len() - after.len()))
}

pub(super) fn has_tags(text: &str) -> bool {
    tag(text.trim_start()).is_some()
}

/// Plays the game from `start`, or from its tag `FEN`.
pub(super) fn read(mut start: Chess, text: &str) -> Result<Record<Chess>, NotationError> {
    // Only the moves are kept, each in its place, for the messages.
    let (mut moves, mut is_empty, mut has_ended) =
        (String::new(), !text.trim_matches(is_gap).is_empty(), false);
    for (token, place) in Tokens::of(text) {
        let fault = |cause: String| NotationError::new(cause).at(place.clone());
        let another = || fault("a second game begins: read a file of games with --file".into());
        match token {
            Token::Tag { .. } if !moves.is_empty() || has_ended => return Err(another()),
            Token::Number("1") if has_ended => return Err(another()),
            Token::Tag { name, value } if name.eq_ignore_ascii_case("FEN") => {
                if !is_empty {
                    return Err(another());
                }
                start =
                    Chess::from_fen(value).map_err(|error| fault(format!("tag `FEN`: {error}")))?;
                is_empty = false;
            }
            Token::Tag { name: "Variant", value }
                if !VARIANTS.contains(&&*value.to_lowercase()) =>
            {
                return Err(fault(format!(
                    "the variant is {value}, and only standard chess is played"
                )));
            }
            Token::Move => {
                moves.extend(std::iter::repeat_n(' ', place.start - moves.len()));
                moves.push_str(&text[place]);
                is_empty = false;
            }
            Token::Result => (has_ended, is_empty) = (true, false),
            Token::Open => {
                return Err(fault(format!(
                    "a `{}` is never closed",
                    text[place.clone()].chars().next().unwrap_or('[')
                )));
            }
            Token::Number(_) => is_empty = false,
            Token::Tag { .. } => {}
        }
    }
    if is_empty {
        return Err(NotationError::new("there are only tags or comments, and no moves"));
    }
    Record::new(start).play_list(&moves)
}

/// A game with tags ends at its result or the next game's tags. One without goes on as long as its
/// moves' numbers do.
pub(super) fn lines(lines: &[&str]) -> Option<usize> {
    let (first, has_tags) = (lines.first()?.trim_start(), has_tags(lines[0]));
    if !has_tags && !first.starts_with("1.") {
        return Some(1);
    }
    let text = lines.join("\n");
    let mut has_moves = false;
    // The lines that are sure to be the game's, and the last one that a token began on.
    let (mut sure, mut line, mut seen) = (1, 0, 0);
    for (token, place) in Tokens::of(&text) {
        line += text[seen..place.start].matches('\n').count();
        seen = place.start;
        match token {
            Token::Open if has_tags && text[place.start..].starts_with('[') => {
                return Some(if has_moves { sure } else { line + 1 });
            }
            Token::Open if has_tags || line < sure => return None,
            Token::Tag { .. } if has_moves => return Some(sure),
            Token::Number("0" | "1") if line >= sure && !has_tags => return Some(sure),
            _ if !has_tags && line > sure => return Some(sure),
            Token::Result => return Some(line + 1),
            Token::Number(_) => (has_moves, sure) = (true, line + 1),
            Token::Move if has_tags => (has_moves, sure) = (true, line + 1),
            Token::Tag { .. } => sure = line + 1,
            Token::Move | Token::Open => {}
        }
    }
    let is_over = || lines.len() > sure || sure == 1 && read(Chess::new(), first).is_err();
    (!has_tags && is_over()).then_some(sure)
}
