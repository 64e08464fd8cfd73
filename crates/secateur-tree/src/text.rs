//! Small helpers for putting words and numbers before a reader.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub(crate) use put;

/// `text` on one line, with whatever could command a terminal or reorder its neighbours spelled out.
pub fn plain(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '\t' => safe.push(' '),
            c if is_unsafe(c) => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe.into()
}

/// How many columns of a terminal `text` takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// At most `limit` characters of `text`.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit - 1).chain(['…']).collect()
}

/// The whole characters among the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=text.len().min(bytes)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or_default()]
}

/// A user's word, as a message quotes it.
pub fn quoted(word: &str) -> String {
    format!("`{}`", plain(&shorten(word, 40)))
}

/// `1234567` as `1,234,567`.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 leaf` or `4 leaves`.
pub fn leaves(count: u64) -> String {
    counted(count, "leaf", "leaves")
}

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// `a, b and c`, or `a, b and 7 more` when there are more than `limit`.
pub fn listed(items: impl ExactSizeIterator<Item = String>, limit: usize) -> String {
    let more = items.len().saturating_sub(limit);
    let mut shown: Vec<String> = items.take(limit).collect();
    if more > 0 {
        shown.push(format!("{} more", grouped(more as u64)));
    }
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

pub fn player(is_max: bool) -> &'static str {
    if is_max { "MAX" } else { "MIN" }
}
