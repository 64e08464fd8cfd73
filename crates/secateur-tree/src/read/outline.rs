//! A tree written as an outline: a node on each line, indented under its parent.

use super::assembly::Assembly;
use super::build::{Build, worth};
use super::commas::TIGHT_COMMA;
use super::definitions::Definitions;
use super::line::{Line, lines};
use super::object::Object;
use super::words::{is_probability, probability_in, role_of_type, states_role};
use super::{Fault, Gap, Item, Kind, Parsed, Sign, Span, parser};
use crate::number::Worth;
use crate::text::{quoted, shorten};
use crate::{Number, Tree};

/// Whether the first line is a lone node and the second lies under it.
pub fn is_outline(span: Span<'_>) -> bool {
    let mut lines = lines(span);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let is_lone = match first.split() {
        (_, None) => !first.starts_with_list(),
        (_, Some(tail)) if tail.text.is_empty() => !first.content.text.ends_with('='),
        (_, Some(tail)) if states_role(&shorten(tail.text, 100)) && !tail.text.contains(' ') => {
            true
        }
        (_, Some(tail)) => shorten(tail.text, 100).replace(',', ".").parse::<Number>().is_ok(),
    };
    let is_one_list =
        second.starts_with_list() && (!second.is_balanced() || lines.next().is_none());
    is_lone && first.is_balanced() && is_under_root(second, first) && !is_one_list
}

/// A node whose children are being read.
struct Parent<'a> {
    at: usize,
    /// `None` at the root, which every other line lies under.
    indent: Option<usize>,
    eldest: Option<Line<'a>>,
}

/// Reads a line at a time, so that an outline takes no more memory than its tree.
pub fn read(span: Span<'_>, out: Assembly<'_>) -> Parsed<Tree> {
    let definitions = Definitions::default();
    let mut build = Build::new(&definitions, out);
    let mut lines = lines(span);
    let Some(root) = lines.next() else { return build.out.finish() };
    let mut margins = Margins { root, has_tabs: root.margin.starts_with('\t'), has_spaces: false };
    let mut lines = lines.map(|line| margins.check(line));

    open(&mut build, root)?;
    let mut parents = vec![Parent { at: root.content.start, indent: None, eldest: None }];
    let mut next = lines.next().transpose()?;
    while let (Some(line), Some(parent)) = (next, parents.last_mut()) {
        next = lines.next().transpose()?;
        let next_indent = next.map(Line::indent);
        let is_only = parent.eldest.is_none() && next_indent <= parent.indent;
        check_siblings(*parent.eldest.get_or_insert(line), line)?;

        let indent = Some(line.indent());
        if next_indent > indent {
            open(&mut build, line)?;
            parents.push(Parent { at: line.content.start, indent, eldest: None });
        } else {
            childless(&mut build, line, is_only)?;
        }
        while let Some(parent) = parents.pop_if(|parent| next_indent <= parent.indent) {
            build.out.close(parent.at)?;
        }
    }
    build.out.finish()
}

/// How the lines so far are indented.
struct Margins<'a> {
    root: Line<'a>,
    has_tabs: bool,
    has_spaces: bool,
}

impl<'a> Margins<'a> {
    fn check(&mut self, line: Line<'a>) -> Parsed<Line<'a>> {
        self.has_tabs |= line.margin.starts_with('\t');
        self.has_spaces |= line.margin.starts_with(' ');
        let cause = if self.has_tabs && self.has_spaces {
            "some lines are indented with tabs and some with spaces: use one kind"
        } else if !is_under_root(line, self.root) {
            "there are two roots: this line is not indented under the first"
        } else {
            return Ok(line);
        };
        Err(Fault::new(line.content.start, cause))
    }
}

/// Bullets may start right under a root that has none.
fn is_under_root(line: Line<'_>, root: Line<'_>) -> bool {
    line.indent() > root.indent() || (line.has_bullet && !root.has_bullet)
}

fn check_siblings(eldest: Line<'_>, line: Line<'_>) -> Parsed<()> {
    let cause = if line.indent() != eldest.indent() {
        "this line's indentation matches that of no line above it"
    } else if line.has_bullet != eldest.has_bullet {
        "of this line and its sibling, only one has a bullet; a negative number has no space, as in -3"
    } else {
        return Ok(());
    };
    Err(Fault::new(line.content.start, cause))
}

/// Takes a probability off a line: `0.5: …` anywhere, and under a chance node also `0.5 B` and
/// `3 (0.5)`.
fn unweighed<'a>(out: &mut Assembly<'_>, line: Line<'a>, has_children: bool) -> Parsed<Line<'a>> {
    let (text, is_under_chance) = (line.content.text, out.builder.is_under_chance());
    if !is_under_chance && !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return Ok(line);
    }
    let weighed = match line.split() {
        (key, Some(tail))
            if is_under_chance || (text.starts_with(key) && is_probability(key.trim())) =>
        {
            Number::read_probability(key.trim()).map(|probability| (probability, tail.text))
        }
        (key, None) if is_under_chance || (key.ends_with('%') && is_probability(key)) => {
            probability_in(key).filter(|(_, rest)| has_children || !rest.is_empty())
        }
        _ => None,
    };
    let Some((probability, rest)) = weighed else { return Ok(line) };
    out.probability(line.content.start, probability)?;
    let rest = if rest.is_empty() { &text[text.len()..] } else { rest };
    Ok(Line { content: line.content.of(rest), ..line })
}

/// Starts the node of a line with others under it. A number on the line is its estimate.
fn open(build: &mut Build<'_, '_, '_>, line: Line<'_>) -> Parsed<()> {
    let (at, out) = (line.content.start, &mut build.out);
    let line = unweighed(out, line, true)?;
    let (label, estimate) = match line.split() {
        (label, Some(tail)) if tail.text.is_empty() => (label, None),
        (label, Some(tail)) => {
            if let Some(role) = role_of_type(tail.text, out.players.is_some()) {
                out.role(at, role);
                (label, None)
            } else {
                (label, Some(estimate(tail, out)?))
            }
        }
        (label, None) => {
            let estimate = Number::read(label.trim()).map_err(|error| Fault::new(at, error))?;
            (if estimate.is_some() { "" } else { label }, estimate.map(Worth::Number))
        }
    };
    out.label(at, label)?;
    out.open(at, estimate.as_ref())
}

fn estimate(tail: Span<'_>, out: &mut Assembly<'_>) -> Parsed<Worth> {
    if out.players.is_some()
        && let [payoffs] = &parser::parse(tail, out.notes)?[..]
    {
        return worth(payoffs);
    }
    let refuse = |error| Fault::new(tail.start, format!("{error}, so it is no estimate"));
    tail.text.parse().map(Worth::Number).map_err(refuse)
}

/// Adds the node of a line with none under it. An only line may list all its parent's leaves.
fn childless(build: &mut Build<'_, '_, '_>, line: Line<'_>, is_only: bool) -> Parsed<()> {
    let at = line.content.start;
    let line = if is_only { line } else { unweighed(&mut build.out, line, false)? };
    let (label, tail) = match line.split() {
        // `0.5: 3, 0.5: 5` is a row of children.
        (key, Some(_))
            if is_only
                && line.content.text.starts_with(key)
                && (is_probability(key.trim()) || build.out.builder.is_under_chance()) =>
        {
            ("", None)
        }
        split => split,
    };
    match (&parser::parse(tail.unwrap_or(line.content), build.out.notes)?[..], tail) {
        ([_, second], _)
            if second.gap == Gap::TightComma
                && second.is_number()
                && build.out.players.is_none() =>
        {
            Err(Fault::new(second.at - 1, TIGHT_COMMA))
        }
        ([], _) | ([Item { kind: Kind::Name(_), .. }, ..], None) => {
            let name = quoted(label.trim());
            let cause =
                format!("{name} has no lines under it and no value: write a leaf as `x = 2`");
            Err(Fault::new(at, cause))
        }
        ([only], Some(_)) => build.labelled(at, label, Sign::Colon, only),
        (children, Some(_)) => {
            build.out.label(at, label)?;
            build.node(at, Object::with_children(children))
        }
        (payoffs, None) if build.out.players.is_some() && payoffs.iter().all(Item::is_number) => {
            build.node(at, Object::with_children(payoffs))
        }
        ([_, second, ..], None) if !is_only => Err(Fault::new(
            second.at,
            "this could be a sibling or a new node's child: give each leaf a line, or use brackets",
        )),
        (items, None) => items.iter().try_for_each(|item| build.item(item)),
    }
}
