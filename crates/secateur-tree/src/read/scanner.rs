//! The smallest pieces of the text: blanks, punctuation, words and strings.

use std::borrow::Cow;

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

/// Whether a word is some language's way to say that there is nothing.
pub fn is_nothing(word: &str) -> bool {
    ["null", "none", "nil", "undefined"].iter().any(|nothing| word.eq_ignore_ascii_case(nothing))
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

    /// The string that starts here, if one does.
    pub fn string(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        let Some(quotes) = self.peek().and_then(closing_quote) else { return Ok(None) };
        let start = self.at();
        self.advance();
        let mut escaped = false;
        let end = self.rest.find(|c| {
            let ends = c == '\n' || (!escaped && quotes.contains(&c));
            escaped = !escaped && c == '\\';
            ends
        });
        let end = end.filter(|&end| !self.rest[end..].starts_with('\n'));
        let raw = self.take(end.ok_or_else(|| Fault::new(start, "this quote is never closed"))?);
        self.advance();
        Ok(Some(unescape(raw)))
    }
}

pub fn leading_sign(text: &str) -> Option<(&'static str, Sign)> {
    SIGNS.into_iter().find(|(sign, _)| text.starts_with(sign))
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
