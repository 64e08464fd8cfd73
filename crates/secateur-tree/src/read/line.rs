//! The lines of an outline: their margins, bullets, comments and labels.

use super::Span;
use super::scanner::{closing, closing_quote, is_blank, leading_sign, opening, spreadsheet_error};
use crate::limits;

/// A line that holds a node.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// What comes before the bullet, or before the content.
    pub margin: &'a str,
    pub has_bullet: bool,
    pub content: Span<'a>,
}

pub fn lines(span: Span<'_>) -> impl Iterator<Item = Line<'_>> {
    span.text.lines().filter_map(move |line| {
        let mut body = line.trim_start_matches(|c| is_blank(c) || c == '│');
        while let Some(after) =
            body.strip_prefix('|').filter(|after| !after.starts_with(['-', '_']))
        {
            body = after.trim_start_matches(is_blank);
        }
        let after_bullet = after_bullet(body);
        let content = without_comment(after_bullet.unwrap_or(body)).trim_matches(is_blank);
        (!content.is_empty()).then(|| Line {
            margin: &line[..line.len() - body.len()],
            has_bullet: after_bullet.is_some(),
            content: span.of(content),
        })
    })
}

/// What follows a bullet, a list's numbering or the branch of a drawn tree.
fn after_bullet(body: &str) -> Option<&str> {
    if body.starts_with(['├', '└', '╰', '•', '◦', '▪', '‣', '○', '●', '■']) {
        return Some(body.trim_start_matches(|c| matches!(c, '•' | '‣' | '─'..='◿')));
    }
    let (mark, after) = body.split_once(is_blank)?;
    let is_branch =
        mark.len() > 1 && mark.ends_with(['-', '_']) && mark.chars().all(|c| "|`+\\-_".contains(c));
    let is_numbering = mark.strip_suffix(['.', ')']).is_some_and(|count| {
        (1..=3).contains(&count.len())
            && count.chars().all(|c| c.is_ascii_digit() || c.is_ascii_lowercase())
    });
    // Word's second level is a letter `o` and a tab.
    let is_bullet = matches!(mark, "-" | "*" | "+" | "–" | "·" | "\u{f0b7}" | "\u{f0a7}")
        || body.starts_with("o\t");
    (is_branch || is_numbering || is_bullet).then_some(after)
}

/// A `#` within a label, as in `move #2`, starts no comment.
fn without_comment(text: &str) -> &str {
    if !text.bytes().any(|byte| matches!(byte, b'#' | b'/')) {
        return text;
    }
    if (text.starts_with('#') && spreadsheet_error(text).is_none()) || text.starts_with("//") {
        return "";
    }
    let starts = [" # ", "\t#", "  #", " //", "\t//"].iter().filter_map(|mark| text.find(mark));
    &text[..starts.min().unwrap_or(text.len())]
}

impl<'a> Line<'a> {
    pub fn indent(self) -> usize {
        self.margin.chars().count()
    }

    pub fn starts_with_list(self) -> bool {
        self.content.text.starts_with(|c| opening(c).is_some())
    }

    pub fn is_balanced(self) -> bool {
        let count =
            |bracket: fn(char) -> Option<_>| self.content.text.chars().filter_map(bracket).count();
        count(opening) == count(closing)
    }

    /// The label, and what follows its sign if there is one.
    pub fn split(self) -> (&'a str, Option<Span<'a>>) {
        let text = self.content.text;
        let mut chars = text.chars();
        let quoted =
            chars.next().and_then(closing_quote).and_then(|ends| chars.as_str().split_once(ends));
        let rest = quoted.map_or(text, |(_, rest)| rest);
        // The `=` of `B (p=0.5)` is part of the label.
        let skipped = rest
            .bytes()
            .position(|byte| matches!(byte, b'(' | b'=' | b':'))
            .filter(|&at| rest[at..].starts_with('('));
        let skipped =
            skipped.and_then(|at| Some(at..at + rest[at..].find(')')?)).unwrap_or_default();
        let starts = rest.char_indices().take(2 * limits::WORD.most);
        let mut starts = starts.filter(|(at, _)| !skipped.contains(at));
        let sign = starts.find_map(|(at, _)| Some((at, leading_sign(&rest[at..])?.0.len())));
        let Some((at, length)) = sign.filter(|_| !self.starts_with_list()) else {
            return (
                quoted.filter(|(_, rest)| rest.is_empty()).map_or(text, |(label, _)| label),
                None,
            );
        };
        let tail = rest[at + length..].trim_matches(is_blank).trim_end_matches(':');
        (quoted.map_or(&rest[..at], |(label, _)| label), Some(self.content.of(tail)))
    }
}
