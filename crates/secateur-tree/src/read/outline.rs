//! A tree written as an outline: a node on each line, indented under its parent.

use super::commas::{Gap, TIGHT_COMMA};
use super::scanner::{closing, closing_quote, is_blank, leading_sign, opening};
use super::{Fault, Item, Kind, Parsed, Sign, Span, parser};
use crate::text::quoted;
use crate::{Number, Tree, TreeBuilder};

/// A line that holds a node.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// What comes before the bullet, or before the content.
    margin: &'a str,
    has_bullet: bool,
    content: Span<'a>,
}

/// Whether the first line is a lone node and the second lies under it.
pub fn is_outline(span: Span<'_>) -> bool {
    let mut lines = lines(span);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let is_lone = match first.split() {
        (_, None) => !first.starts_with_list(),
        (_, Some(tail)) if tail.text.is_empty() => !first.content.text.ends_with('='),
        (_, Some(tail)) => tail.text.replace(',', ".").parse::<Number>().is_ok(),
    };
    let is_one_list =
        second.starts_with_list() && (!second.is_balanced() || lines.next().is_none());
    let is_under = second.indent() > first.indent() || (second.has_bullet && !first.has_bullet);
    is_lone && first.is_balanced() && is_under && !is_one_list
}

/// The root, as the only item.
pub fn parse(span: Span<'_>) -> Parsed<Vec<Item<'_>>> {
    let lines: Vec<Line<'_>> = lines(span).collect();
    let by_tab = lines.iter().find(|line| line.margin.starts_with('\t'));
    let by_space = lines.iter().skip(1).find(|line| line.margin.starts_with(' '));
    if let (Some(tab), Some(space)) = (by_tab, by_space) {
        let at = tab.content.start.max(space.content.start);
        return Err(Fault::new(
            at,
            "some lines are indented with tabs and some with spaces: use one kind",
        ));
    }
    let (root, mut rest) = (lines[0], &lines[1..]);
    // Bullets may start right under a root that has none.
    let is_under =
        |line: &Line<'_>| line.indent() > root.indent() || (line.has_bullet && !root.has_bullet);
    if let Some(other) = rest.iter().find(|line| !is_under(line)) {
        let cause = "there are two roots: this line is not indented under the first";
        return Err(Fault::new(other.content.start, cause));
    }
    let children = children(&mut rest, None, 1)?;
    Ok(vec![root.inner(children)?])
}

/// Takes the lines that lie deeper than `parent`'s indent off the front of `rest`.
fn children<'a>(
    rest: &mut &[Line<'a>],
    parent: Option<usize>,
    depth: usize,
) -> Parsed<Vec<Item<'a>>> {
    let first = rest[0];
    if depth > Tree::MAX_DEPTH {
        return Err(Fault::new(first.content.start, TreeBuilder::too_deep()));
    }
    let is_under =
        |rest: &[Line<'_>], indent| rest.first().is_some_and(|next| Some(next.indent()) > indent);
    let mut items = Vec::new();
    while is_under(rest, parent) {
        let line = rest[0];
        *rest = &rest[1..];
        line.check_sibling_of(first)?;
        if is_under(rest, Some(line.indent())) {
            items.push(line.inner(children(rest, Some(line.indent()), depth + 1)?)?);
        } else {
            let is_only = items.is_empty() && !is_under(rest, parent);
            items.extend(line.childless(is_only)?);
        }
    }
    Ok(items)
}

fn lines(span: Span<'_>) -> impl Iterator<Item = Line<'_>> {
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
    if text.starts_with('#') || text.starts_with("//") {
        return "";
    }
    let starts = [" # ", "\t#", "  #", " //", "\t//"].iter().filter_map(|mark| text.find(mark));
    &text[..starts.min().unwrap_or(text.len())]
}

impl<'a> Line<'a> {
    fn indent(self) -> usize {
        self.margin.chars().count()
    }

    fn starts_with_list(self) -> bool {
        self.content.text.starts_with(|c| opening(c).is_some())
    }

    fn is_balanced(self) -> bool {
        let count =
            |bracket: fn(char) -> Option<_>| self.content.text.chars().filter_map(bracket).count();
        count(opening) == count(closing)
    }

    fn check_sibling_of(self, first: Self) -> Parsed<()> {
        let cause = if self.indent() != first.indent() {
            "this line's indentation matches that of no line above it"
        } else if self.has_bullet != first.has_bullet {
            "of this line and its sibling, only one has a bullet; a negative number has no space, as in -3"
        } else {
            return Ok(());
        };
        Err(Fault::new(self.content.start, cause))
    }

    /// The label, and what follows its sign if there is one.
    fn split(self) -> (&'a str, Option<Span<'a>>) {
        let text = self.content.text;
        let mut chars = text.chars();
        let quoted =
            chars.next().and_then(closing_quote).and_then(|ends| chars.as_str().split_once(ends));
        let rest = quoted.map_or(text, |(_, rest)| rest);
        let sign =
            rest.char_indices().find_map(|(at, _)| Some((at, leading_sign(&rest[at..])?.0.len())));
        let Some((at, length)) = sign.filter(|_| !self.starts_with_list()) else {
            return (
                quoted.filter(|(_, rest)| rest.is_empty()).map_or(text, |(label, _)| label),
                None,
            );
        };
        let tail = rest[at + length..].trim_matches(is_blank).trim_end_matches(':');
        (quoted.map_or(&rest[..at], |(label, _)| label), Some(self.content.of(tail)))
    }

    fn labelled(self, label: &'a str, node: Item<'a>) -> Item<'a> {
        Item::pair(self.content.start, label.trim().into(), Sign::Colon, node)
    }

    /// The node of a line with `children` under it. A number on the line is its estimate.
    fn inner(self, children: Vec<Item<'a>>) -> Parsed<Item<'a>> {
        let (label, estimate) = match self.split() {
            (label, Some(tail)) if tail.text.is_empty() => (label, None),
            (label, Some(tail)) => {
                let refuse =
                    |error| Fault::new(tail.start, format!("{error}, so it is no estimate"));
                (label, Some(tail.text.parse::<Number>().map_err(refuse)?))
            }
            (label, None) => label.parse().map_or((label, None), |estimate| ("", Some(estimate))),
        };
        let node = Item::new(self.content.start, Kind::Node(estimate.map(Box::new), children));
        Ok(if label.is_empty() { node } else { self.labelled(label, node) })
    }

    /// The node of a line with none under it. An only line may list all its parent's leaves.
    fn childless(self, is_only: bool) -> Parsed<Vec<Item<'a>>> {
        let at = self.content.start;
        let (label, tail) = self.split();
        let mut items = parser::parse(tail.unwrap_or(self.content))?;
        match (&items[..], tail) {
            ([_, second], _) if second.gap == Gap::TightComma => {
                Err(Fault::new(second.at - 1, TIGHT_COMMA))
            }
            ([], _) | ([Item { kind: Kind::Name(_), .. }, ..], None) => {
                let name = quoted(label.trim());
                Err(Fault::new(
                    at,
                    format!("{name} has no lines under it and no value: write a leaf as `x = 2`"),
                ))
            }
            ([_], Some(_)) => Ok(vec![self.labelled(label, items.remove(0))]),
            (_, Some(_)) => Ok(vec![self.labelled(label, Item::new(at, Kind::Node(None, items)))]),
            ([_, second, ..], None) if !is_only => Err(Fault::new(
                second.at,
                "this could be a sibling or a new node's child: give each leaf a line, or use brackets",
            )),
            (_, None) => Ok(items),
        }
    }
}
