//! The smallest pieces of the text: blanks, punctuation, words and strings.

use std::borrow::Cow;

use super::words::is_constructor;
use super::{Bracket, Fault, Gap, Parsed, Sign, Span};
use crate::limits;

/// The signs that join a name to what it names, longer ones first.
const SIGNS: [(&str, Sign); 11] = [
    ("-->", Sign::Arrow),
    ("->", Sign::Arrow),
    ("–>", Sign::Arrow),
    ("→", Sign::Arrow),
    ("=>", Sign::Colon),
    (":=", Sign::Equals),
    ("<-", Sign::Equals),
    ("=", Sign::Equals),
    ("＝", Sign::Equals),
    (":", Sign::Colon),
    ("：", Sign::Colon),
];

const LONGEST_REMARK: usize = 40;

pub fn opening(c: char) -> Option<Bracket> {
    match c {
        '(' | '（' => Some(Bracket::Round),
        '[' | '［' | '【' => Some(Bracket::Square),
        '{' | '｛' => Some(Bracket::Curly),
        _ => None,
    }
}

pub fn closing(c: char) -> Option<Bracket> {
    match c {
        ')' | '）' => Some(Bracket::Round),
        ']' | '］' | '】' => Some(Bracket::Square),
        '}' | '｝' => Some(Bracket::Curly),
        _ => None,
    }
}

/// The quotes that can end a string that `c` starts. Word processors mix them up.
pub fn closing_quote(c: char) -> Option<&'static [char]> {
    match c {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '`' => Some(&['`']),
        '“' | '”' | '„' => Some(&['”', '“', '"']),
        '‘' | '’' | '‚' => Some(&['’', '‘', '\'']),
        '«' => Some(&['»']),
        _ => None,
    }
}

/// White space, or an invisible character that comes along with pasted text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、' | '،')
}

fn is_semicolon(c: char) -> bool {
    matches!(c, ';' | '；' | '؛')
}

/// Moves through a span from left to right.
pub struct Scanner<'a> {
    span: Span<'a>,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(span: Span<'a>) -> Self {
        Self { span, rest: span.text }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn at(&self) -> usize {
        self.span.of(self.rest).start
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Passes one character.
    pub fn advance(&mut self) {
        self.take(self.peek().map_or(0, char::len_utf8));
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    /// Passes white space and comments, and says whether a line ended among them.
    pub fn skip_blank(&mut self) -> bool {
        let start = self.rest;
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            let comment = match self.rest.as_bytes() {
                _ if spreadsheet_error(self.rest).is_some() => None,
                [b'#', ..] | [b'/', b'/', ..] => self.rest.find('\n').or(Some(self.rest.len())),
                [b'/', b'*', ..] => self.rest.find("*/").map(|end| end + 2),
                _ => None,
            };
            let Some(comment) = comment else { break };
            self.take(comment);
        }
        start[..start.len() - self.rest.len()].contains('\n')
    }

    /// Passes whatever parts two items.
    pub fn gap(&mut self) -> Parsed<Gap> {
        let start = self.at();
        let mut line_ended = self.skip_blank();
        let Some(mark) = self.peek().filter(|&c| is_comma(c) || is_semicolon(c)) else {
            return Ok(if line_ended { Gap::Line } else { Gap::Space });
        };
        self.advance();
        line_ended |= self.skip_blank();
        if self.peek().is_some_and(|c| is_comma(c) || is_semicolon(c)) {
            return Err(Fault::new(self.at(), "a value is missing between two separators"));
        }
        Ok(match mark {
            _ if is_semicolon(mark) => Gap::Semicolon,
            ',' if self.at() == start + 1 && starts_with_digit(self.rest) => Gap::TightComma,
            ',' if self.at() == start + 1 => Gap::BareComma,
            _ if line_ended => Gap::CommaAndLine,
            _ => Gap::Comma,
        })
    }

    /// Passes a sign that comes next on this line.
    pub fn sign(&mut self) -> Option<Sign> {
        let rest = self.rest.trim_start_matches(|c| is_blank(c) && c != '\n');
        let (text, sign) = leading_sign(rest)?;
        self.rest = &rest[text.len()..];
        Some(sign)
    }

    /// A name or a number, which is empty if punctuation comes next.
    pub fn word(&mut self, decimal_commas: bool) -> &'a str {
        let ends = |&(at, c): &(usize, char)| {
            let (head, tail) = self.rest.split_at(at);
            match c {
                // That is enough to have it refused.
                _ if at > limits::WORD.most => true,
                c if c.is_ascii_alphanumeric() => false,
                ',' if decimal_commas => {
                    !(head.ends_with(|c: char| c.is_ascii_digit()) && starts_with_digit(&tail[1..]))
                }
                // `f64::INFINITY` and `x#2` are words, but `3# left` has a comment.
                ':' if tail.starts_with("::") || head.ends_with(':') => false,
                '#' => !starts_with_digit(&tail[1..]),
                '/' => tail.starts_with("//") || tail.starts_with("/*"),
                c => is_punctuation(c) || leading_sign(tail).is_some(),
            }
        };
        let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
        self.take(end)
    }

    /// Passes the `new` of `new Node(3)`.
    pub fn skip_new(&mut self) {
        if let Some(rest) = self.rest.strip_prefix("new ")
            && let (class, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count())
            && after.starts_with('(')
            && is_constructor(class)
        {
            self.rest = rest;
        }
    }

    /// Passes a remark in brackets that comes between a name and its sign, as in `B (MIN): 3 5`.
    pub fn remark(&mut self) -> bool {
        let rest = self.rest.trim_start_matches(' ');
        if !rest.starts_with(['(', '[']) {
            return false;
        }
        let mut ends = rest.bytes().enumerate().skip(1).take(LONGEST_REMARK);
        let end = ends.find(|(_, byte)| b"()[]\n".contains(byte));
        let after = end.filter(|(_, byte)| b")]".contains(byte)).map(|(at, _)| &rest[at + 1..]);
        let after = after.filter(|after| leading_sign(after.trim_start_matches(' ')).is_some());
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// The text in triple quotes that starts here, if one does.
    pub fn block(&mut self) -> Option<Span<'a>> {
        let (inside, after) = self.rest.strip_prefix("\"\"\"")?.split_once("\"\"\"")?;
        self.rest = after;
        Some(self.span.of(inside))
    }

    /// The string that starts here, if one does.
    pub fn string(&mut self, may_span_lines: bool) -> Parsed<Option<Cow<'a, str>>> {
        let Some(quotes) = self.peek().and_then(closing_quote) else { return Ok(None) };
        let start = self.at();
        self.advance();
        let mut escaped = false;
        let end = self.rest.find(|c| {
            let ends = (c == '\n' && !may_span_lines) || (!escaped && quotes.contains(&c));
            escaped = !escaped && c == '\\';
            ends
        });
        let end = end.filter(|&end| !self.rest[end..].starts_with('\n'));
        let raw = self.take(end.ok_or_else(|| Fault::new(start, "this quote is never closed"))?);
        self.advance();
        Ok(Some(unescape(raw)))
    }
}

/// What a spreadsheet writes in place of a number, if `text` starts with that. It is no comment.
pub fn spreadsheet_error(text: &str) -> Option<&'static str> {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    text.starts_with('#').then(|| ERRORS.into_iter().find(|error| text.starts_with(error)))?
}

pub fn leading_sign(text: &str) -> Option<(&'static str, Sign)> {
    // This is asked at nearly every character.
    let first =
        text.bytes().next().filter(|first| matches!(first, b'-' | b':' | b'<' | b'=' | 0x80..))?;
    SIGNS.iter().copied().find(|(sign, _)| {
        sign.as_bytes()[0] == first && (sign.len() == 1 || text.starts_with(sign))
    })
}

fn is_punctuation(c: char) -> bool {
    is_blank(c) || is_comma(c) || is_semicolon(c) || opening(c).or(closing(c)).is_some()
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// A string with JSON's escapes undone. Any others stay as they are written.
fn unescape(raw: &str) -> Cow<'_, str> {
    // An escape takes at most six bytes, so a longer string is too long for a label anyway.
    if !raw.contains('\\') || raw.len() > 6 * limits::WORD.most {
        return raw.into();
    }
    let json = format!("\"{}\"", raw.replace("\\'", "'"));
    serde_json::from_str::<String>(&json).map_or(raw.into(), Cow::Owned)
}
