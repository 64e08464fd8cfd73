//! Reading a tree as people type it.
//!
//! A [`plain`] list or row of numbers goes straight to a tree. Any other text is freed of its
//! [`wrapping`]. An [`outline`] is then read line by line, and everything else is made into
//! [`Item`]s by the [`parser`]. [`flat`] builds the tree from bare leaves, and [`build`] from the
//! items and the [`definitions`] among them. [`reserved`] refuses what later releases may read.

mod build;
mod commas;
mod definitions;
mod flat;
mod item;
mod line;
mod object;
mod outline;
mod parser;
mod plain;
mod reserved;
mod scanner;
mod span;
mod wrapping;

use std::borrow::Cow;
use std::str::FromStr;

use crate::stack::with_room;
use crate::{Error, Tree, limits};
use item::{Bracket, Gap, Item, Kind, Pair, Sign};
use span::{Fault, Parsed, Span};

impl Tree {
    /// Reads a nested or labelled list, a dict, adjacency lines, an outline or JSON objects,
    /// telling them apart by itself.
    ///
    /// ```
    /// use secateur_tree::Tree;
    ///
    /// let tree = Tree::read("{'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}")?;
    /// assert_eq!(tree.to_string(), "[[3,5],[2,9]]");
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no tree, is ambiguous, or is past a limit.
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = accepted(text)?;
        match plain::list(text) {
            Some(tree) => tree.map_err(|fault| fault.in_text(text)),
            None => read(text, None),
        }
    }

    /// Reads a row of leaves, and groups them by `branching`: the number of children at each level
    /// from the root down, or one number for all levels.
    ///
    /// ```
    /// use secateur_tree::Tree;
    ///
    /// assert_eq!(Tree::read_flat("3 5 2 9", &[2])?.to_string(), "[[3,5],[2,9]]");
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a row of numbers, or they do not fill such a tree.
    pub fn read_flat(text: &str, branching: &[usize]) -> Result<Self, Error> {
        let text = flat::without_empty_rows(accepted(text)?);
        match plain::row(text) {
            Some((row, last)) => row
                .and_then(|row| flat::group(&row, branching, last))
                .map_err(|fault| fault.in_text(text)),
            None => read(text, Some(branching)),
        }
    }
}

impl FromStr for Tree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text)
    }
}

/// `text` without a byte order mark, if it is not too long.
fn accepted(text: &str) -> Result<&str, Error> {
    limits::TEXT.check(text.len()).map_err(|error| Fault::new(0, error).in_text(text))?;
    Ok(text.trim_start_matches('\u{feff}'))
}

fn read(text: &str, branching: Option<&[usize]>) -> Result<Tree, Error> {
    let text = with_line_feeds(text);
    let read = || {
        let body = wrapping::strip(&text)?;
        match branching {
            Some(branching) => flat::build(&parser::parse(body)?, branching, body.start),
            None if outline::is_outline(body) => outline::read(body),
            None => build::tree(parser::parse(body)?, body.start),
        }
    };
    with_room(text.len(), || read().map_err(|fault| fault.in_text(&text)))
}

/// `text` with a line feed at the end of each line. A carriage return before one is just a blank.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    const OTHER_ENDS: [char; 4] = ['\r', '\u{b}', '\u{2028}', '\u{2029}'];
    if !text.lines().any(|line| line.contains(OTHER_ENDS)) {
        return text.into();
    }
    let mut fed = String::with_capacity(text.len() + 1);
    fed.extend(text.lines().flat_map(|line| line.split(OTHER_ENDS)).flat_map(|line| [line, "\n"]));
    if !text.ends_with('\n') {
        fed.pop();
    }
    fed.into()
}
