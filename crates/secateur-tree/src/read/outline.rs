//! A tree written as an outline: a node on each line, indented under its parent.

use super::build::Build;
use super::commas::TIGHT_COMMA;
use super::definitions::Definitions;
use super::line::{Line, lines};
use super::{Fault, Gap, Item, Kind, Parsed, Span, parser, reserved};
use crate::text::{quoted, shorten};
use crate::{Number, Tree};

/// Whether the first line is a lone node and the second lies under it.
pub fn is_outline(span: Span<'_>) -> bool {
    let mut lines = lines(span);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let is_lone = match first.split() {
        (_, None) => !first.starts_with_list(),
        (_, Some(tail)) if tail.text.is_empty() => !first.content.text.ends_with('='),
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
pub fn read(span: Span<'_>) -> Parsed<Tree> {
    let definitions = Definitions::default();
    let mut build = Build::new(&definitions);
    let mut lines = lines(span);
    let Some(root) = lines.next() else { return build.finish() };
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
            build.close(parent.at)?;
        }
    }
    build.finish()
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

/// Refuses a line's `label` if it has no quotes and may be meant as a probability.
fn check_label(line: Line<'_>, label: &str) -> Parsed<()> {
    let Span { text, start } = line.content;
    if text.starts_with(label) { reserved::bare_label(label, start) } else { Ok(()) }
}

/// Starts the node of a line with others under it. A number on the line is its estimate.
fn open(build: &mut Build<'_, '_>, line: Line<'_>) -> Parsed<()> {
    let (label, estimate) = match line.split() {
        (label, Some(tail)) if tail.text.is_empty() => (label, None),
        (label, Some(tail)) => {
            let refuse = |error| Fault::new(tail.start, format!("{error}, so it is no estimate"));
            (label, Some(tail.text.parse::<Number>().map_err(refuse)?))
        }
        (label, None) => {
            let estimate = Number::read(label.trim());
            let estimate = estimate.map_err(|error| Fault::new(line.content.start, error))?;
            (if estimate.is_some() { "" } else { label }, estimate)
        }
    };
    check_label(line, label)?;
    build.label(line.content.start, label)?;
    build.open(line.content.start, estimate)
}

/// Adds the node of a line with none under it. An only line may list all its parent's leaves.
fn childless(build: &mut Build<'_, '_>, line: Line<'_>, is_only: bool) -> Parsed<()> {
    let at = line.content.start;
    let (label, tail) = line.split();
    if tail.is_some() {
        check_label(line, label)?;
    }
    match (&parser::parse(tail.unwrap_or(line.content))?[..], tail) {
        ([_, second], _) if second.gap == Gap::TightComma => {
            Err(Fault::new(second.at - 1, TIGHT_COMMA))
        }
        ([], _) | ([Item { kind: Kind::Name(_), .. }, ..], None) => {
            let name = quoted(label.trim());
            let cause =
                format!("{name} has no lines under it and no value: write a leaf as `x = 2`");
            Err(Fault::new(at, cause))
        }
        ([only], Some(_)) => build.labelled(at, label, only),
        (children, Some(_)) => {
            build.label(at, label)?;
            build.inner(at, None, children)
        }
        ([_, second, ..], None) if !is_only => Err(Fault::new(
            second.at,
            "this could be a sibling or a new node's child: give each leaf a line, or use brackets",
        )),
        (items, None) => items.iter().try_for_each(|item| build.item(item)),
    }
}
