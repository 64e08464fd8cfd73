//! What surrounds a tree that was pasted from a chat or from source code.

use super::scanner::{Scanner, closing_quote, opening};
use super::words::{is_meant_as_value, states_role};
use super::{Fault, Parsed, Span};
use crate::Number;

/// The part of `span` that holds the tree.
pub fn strip(span: Span<'_>) -> Parsed<Span<'_>> {
    let all = fenced(span)?;
    let mut scanner = Scanner::new(all);
    scanner.skip_blank();
    let code = scanner.rest().trim_end();
    let inner = unquoted(code.trim_start_matches("> ").trim_start_matches(">>> "));
    let inner = after_declaration(inner).unwrap_or(inner);
    // An outline needs the indentation of its first line.
    Ok(if inner.len() == code.len() { all } else { all.of(inner) })
}

/// What follows the first line, if that may be a title or a spreadsheet's header.
pub fn below_title(span: Span<'_>) -> Option<Span<'_>> {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let (title, mut rest) = span.text.trim_start_matches(is_filler).split_once('\n')?;
    while let Some((_, next)) =
        rest.split_once('\n').filter(|(line, _)| line.chars().all(is_filler))
    {
        rest = next;
    }
    let first = title.trim_start_matches('"').split(is_filler).next()?;
    let is_words = first.starts_with(char::is_alphabetic)
        && first.parse::<Number>().is_err()
        && !is_meant_as_value(first);
    let may_be_node = title.contains(['[', '{'])
        || title.contains("->")
        || (title.contains([':', '='])
            && !title[..title.find([':', '=']).unwrap_or_default()].trim().contains(' '));
    let is_apart = rest.starts_with(|c: char| c.is_alphanumeric() || "[({\"".contains(c))
        || matches!(rest.as_bytes(), [b'-', b'0'..=b'9', ..]);
    (((is_words && !may_be_node) || title.starts_with("sep=")) && is_apart).then(|| span.of(rest))
}

/// The code block of a Markdown text that has one.
fn fenced(all: Span<'_>) -> Parsed<Span<'_>> {
    // One character is found far sooner than three.
    let from = all.text.find('`').unwrap_or(all.text.len());
    let mut parts = all.text[from..].split("```").skip(1);
    let Some(block) = parts.next() else { return Ok(all) };
    if let Some(second) = parts.nth(1) {
        return Err(Fault::new(
            all.of(second).start - 3,
            "a second code block: give only the tree",
        ));
    }
    let code = match block.split_once('\n') {
        Some((language, code)) if language.trim().chars().all(|c| c.is_ascii_alphabetic()) => code,
        _ => block,
    };
    Ok(all.of(code))
}

/// A list without the quotes that a shell left on it, or Lisp's single one.
fn unquoted(code: &str) -> &str {
    let mut chars = code.chars();
    match chars.next().and_then(closing_quote) {
        Some(quotes) if starts_with_list(chars.as_str()) => chars.as_str().trim_end_matches(quotes),
        _ => code,
    }
}

/// What follows `const tree =`, `int tree[2][2] =`, `tree: list[int] =` or `Exercise 4:`.
/// A single word before the sign may be a node's name, and is left to the parser.
fn after_declaration(code: &str) -> Option<&str> {
    let line = code.lines().next().filter(|line| line.starts_with(char::is_alphabetic))?;
    let sign = line.find('=').or_else(|| line.find(':'))?;
    let (head, tail) = (line[..sign].trim(), &code[sign + 1..]);
    let is_declaration = match head.split_once(':') {
        Some((name, kind)) => {
            let is_type =
                kind.trim().starts_with(char::is_alphabetic) && kind.ends_with([']', '>']);
            is_type || name.trim().contains(' ') || kind.trim() == "list"
        }
        None => head.contains(' ') && !states_role(head) && !head.contains(['(', '{', '>', '→']),
    };
    let value = tail.trim_start();
    let value = ["vec!", "np.array"].iter().find_map(|f| value.strip_prefix(f)).unwrap_or(value);
    (is_declaration && starts_with_list(value)).then_some(tail)
}

fn starts_with_list(text: &str) -> bool {
    text.chars().next().and_then(opening).is_some()
}
