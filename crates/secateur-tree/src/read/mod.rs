//! Reading a tree as people type it.
//!
//! A [`plain`] list or row of numbers goes straight to a tree. Any other text is freed of its
//! [`wrapping`], and the [`parser`] makes [`Item`]s of it, or of each line of an [`outline`].
//! [`build`] finds the nodes and edges in those and in the [`definitions`] among them, and hands
//! them to the [`assembly`], as [`efg`] does. [`flat`] groups bare leaves. What is guessed at on the
//! way goes into the notes, with the [`doubts`], and [`foreign`] names what is not read.

mod assembly;
mod build;
mod commas;
mod definitions;
mod doubts;
mod edges;
mod efg;
mod flat;
mod foreign;
mod item;
mod line;
mod object;
mod outline;
mod parser;
mod plain;
mod scanner;
mod span;
mod words;
mod wrapping;

use std::borrow::Cow;
use std::iter;
use std::str::FromStr;

use crate::stack::with_room;
use crate::{Error, Tree, limits};
use assembly::Assembly;
pub use doubts::MIN_FIRST;
use item::{Bracket, Gap, Item, Kind, Pair, Sign};
use span::{Fault, Notes, Parsed, Span};
pub use words::{annotated, states_role};

/// The most lines above a tree that may be passed over as its title.
const TITLE_LINES: usize = 4;

impl Tree {
    /// Reads a nested or labelled list, a dict, adjacency lines, an outline, JSON objects or
    /// Gambit's `.efg`, telling them apart by itself. What it guesses at is in the tree's
    /// [notes](Self::notes).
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
        read(text, &[], None)
    }

    /// Reads a tree in which each leaf is a list of payoffs, one for each of the `players`.
    ///
    /// ```
    /// use secateur_tree::{Rules, Subject, Tree};
    ///
    /// let tree = Tree::read_payoffs("[[(1,2,6), (4,3,2)], [(6,1,2), (3,4,1)]]", 3)?;
    /// let payoffs = [4, 3, 2].map(Into::into);
    /// assert_eq!(tree.explain(&Rules::new())?.payoffs(), Some(&payoffs[..]));
    /// # Ok::<(), secateur_tree::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read), and if a leaf has another number of payoffs.
    pub fn read_payoffs(text: &str, players: usize) -> Result<Self, Error> {
        read(text, &[], Some(players))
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
        read(text, if branching.is_empty() { &[0] } else { branching }, None)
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

/// Reads a tree, or with a `branching` a row of leaves, which with `players` are lists of payoffs.
///
/// # Errors
/// As for [`Tree::read`].
pub fn read(text: &str, branching: &[usize], players: Option<usize>) -> Result<Tree, Error> {
    if players == Some(0) {
        return Err(Error::refused("there must be at least one player"));
    }
    limits::PLAYERS.check(players.unwrap_or_default())?;
    let text = accepted(text)?;
    let text = if branching.is_empty() { text } else { flat::without_empty_rows(text) };
    let quick = match branching {
        _ if players.is_some() || commas::are_mixed(text) => None,
        [] => plain::list(text),
        _ => plain::row(text).map(|(row, last)| flat::group(&row?, branching, last)),
    };
    let mut notes = Notes::default();
    let (tree, text) = if let Some(tree) = quick {
        (tree.map_err(|fault| fault.in_text(text))?, text.into())
    } else {
        let text = with_line_feeds(text);
        let all = Span { text: &text, start: 0 };
        let read =
            || titled(all, branching, players, &mut notes).map_err(|fault| fault.in_text(&text));
        (with_room(text.len(), read)?, text)
    };
    if tree.role(0).is_none() {
        doubts::remarks(&text, &mut notes);
    }
    let doubts: Vec<String> = doubts::shape(&tree).collect();
    Ok(tree.with_notes(notes.in_text(&text).chain(doubts)))
}

/// Reads all of `span` if that is a tree, and otherwise what is below a title.
fn titled(
    span: Span<'_>,
    branching: &[usize],
    players: Option<usize>,
    notes: &mut Notes,
) -> Parsed<Tree> {
    body(span, branching, players, notes).or_else(|fault| {
        if efg::is_efg(span) {
            return Err(fault);
        } else if let Some(foreign) = foreign::fault(wrapping::strip(span)?) {
            return Err(foreign);
        }
        let rests =
            iter::successors(wrapping::below_title(span), |&rest| wrapping::below_title(rest));
        let below = rests.take(TITLE_LINES).find_map(|rest| {
            *notes = Notes::default();
            Some((body(rest, branching, players, notes).ok()?, rest))
        });
        let (tree, rest) = below.ok_or(fault)?;
        notes
            .add("title", rest.start, || "what stands above this is passed over as a title".into());
        Ok(tree)
    })
}

fn body(
    span: Span<'_>,
    branching: &[usize],
    players: Option<usize>,
    notes: &mut Notes,
) -> Parsed<Tree> {
    if efg::is_efg(span) && branching.is_empty() {
        return efg::read(span, Assembly::new(players, notes));
    }
    let body = wrapping::strip(span)?;
    if branching.is_empty() && outline::is_outline(body) {
        return outline::read(body, Assembly::new(players, notes));
    }
    let items = parser::parse(body, notes)?;
    if !branching.is_empty() {
        return flat::build(&items, branching, players, body.start);
    }
    if players.is_none() {
        doubts::tuples(&items, notes);
    }
    build::tree(items, body.start, Assembly::new(players, notes))
}

/// `text` with a line feed at the end of each line. A carriage return before one is just a blank.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    const OTHER_ENDS: [char; 4] = ['\r', '\u{b}', '\u{2028}', '\u{2029}'];
    if !OTHER_ENDS
        .iter()
        .any(|&end| text.contains(end) && text.lines().any(|line| line.contains(end)))
    {
        return text.into();
    }
    let mut fed = String::with_capacity(text.len() + 1);
    fed.extend(text.lines().flat_map(|line| line.split(OTHER_ENDS)).flat_map(|line| [line, "\n"]));
    if !text.ends_with('\n') {
        fed.pop();
    }
    fed.into()
}
