//! A layout, as those who draw boards or learn from them read it.

use std::borrow::Cow;

use super::layout::ensure;
use super::{Layout, LayoutError, Symmetry};
use crate::Player;

const MOST_CELLS: usize = 1_024;
const MOST_PIECES: usize = u8::MAX as usize;
const MOST_COUNTERS: usize = 64;
const LONGEST_SYMBOL: usize = 8;
const LONGEST_NAME: usize = 40;

/// A [`Layout`] within the limits. Its cells are numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// How many rows it has.
    pub rows: usize,
    /// How many columns it has.
    pub columns: usize,
    /// See [`Layout::hexagonal`].
    pub hexagonal: bool,
    /// See [`Layout::numbered_from_top`].
    pub numbered_from_top: bool,
    /// See [`Layout::whole`].
    pub is_whole: bool,
    /// The kinds of piece from 1 on. With none, cells hold counts.
    pub pieces: Vec<Label>,
    /// The counters' names.
    pub counters: Vec<Label>,
    pub(super) declared: Vec<Symmetry>,
}

/// A piece's symbol or a counter's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// It is not empty, and has no control character.
    pub text: Cow<'static, str>,
    /// Whose piece or counter it is.
    pub owner: Option<Player>,
}

impl Grid {
    /// # Errors
    ///
    /// If the layout is past a limit, or has a symmetry that does not fit it.
    pub fn of(Layout(grid): Layout) -> Result<Self, LayoutError> {
        let Self { rows, columns, .. } = grid;
        ensure!(
            (1..=MOST_CELLS).contains(&rows.saturating_mul(columns)),
            "the grid has {rows} rows and {columns} columns, but a board has 1 to {MOST_CELLS} cells"
        );
        check_labels(&grid.pieces, "kinds of piece", MOST_PIECES, LONGEST_SYMBOL)?;
        check_labels(&grid.counters, "counters", MOST_COUNTERS, LONGEST_NAME)?;
        for &symmetry in &grid.declared {
            ensure!(
                rows == columns || !symmetry.transposes(),
                "the symmetry {symmetry:?} needs a square grid, not {rows} rows and {columns} columns"
            );
            ensure!(
                grid.allows(symmetry),
                "the symmetry {symmetry:?} needs as many kinds of piece and as many counters for \
                 one side as for the other"
            );
        }
        Ok(grid)
    }

    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    /// The piece that a cell's value stands for: none for an empty cell or a count.
    pub fn piece(&self, value: u8) -> Option<&Label> {
        self.pieces.get(usize::from(value).checked_sub(1)?)
    }

    /// Every symmetry that follows from those declared, 16 at most. The first does nothing.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::group(&self.declared)
    }

    /// Where `symmetry` takes a cell.
    #[inline]
    pub fn cell_image(&self, symmetry: Symmetry, cell: usize) -> usize {
        let place = [cell / self.columns, cell % self.columns];
        let [row, column] = symmetry.place(place, [self.rows, self.columns]);
        row * self.columns + column
    }

    /// What `symmetry` makes of a cell's value.
    pub fn value_image(&self, symmetry: Symmetry, value: u8) -> u8 {
        match self.piece(value) {
            Some(_) => counterpart(&self.pieces, symmetry, usize::from(value) - 1) as u8 + 1,
            None => value,
        }
    }

    /// Which counter `symmetry` gives this one's value to.
    pub fn counter_image(&self, symmetry: Symmetry, counter: usize) -> usize {
        counterpart(&self.counters, symmetry, counter)
    }

    /// Whether a board has an image under `symmetry`, whatever the rules say to it.
    pub(crate) fn allows(&self, symmetry: Symmetry) -> bool {
        let is_even = |labels: &[Label]| {
            owned(labels, Player::FIRST).count() == owned(labels, Player::SECOND).count()
        };
        (self.rows == self.columns || !symmetry.transposes())
            && (!symmetry.swaps_sides() || is_even(&self.pieces) && is_even(&self.counters))
    }

    /// What differs between two layouts of one game. One may know more kinds of piece than the
    /// other, since a game in Python declares them as they appear.
    pub(crate) fn conflict(&self, other: &Self) -> Option<&'static str> {
        let shape = |grid: &Self| (grid.rows, grid.columns, grid.hexagonal, grid.numbered_from_top);
        let same = [
            ("grid", shape(self) == shape(other)),
            ("pieces", self.pieces.iter().zip(&other.pieces).all(|(a, b)| a == b)),
            ("counters", self.counters == other.counters),
            ("symmetries", (&self.declared, self.is_whole) == (&other.declared, other.is_whole)),
        ];
        same.into_iter().find(|(_, same)| !same).map(|(part, _)| part)
    }
}

fn owned(labels: &[Label], owner: Player) -> impl Iterator<Item = usize> {
    (0..labels.len()).filter(move |&at| labels[at].owner == Some(owner))
}

/// The label that is to its owner's image what the one `at` is to its owner.
fn counterpart(labels: &[Label], symmetry: Symmetry, at: usize) -> usize {
    let Some(owner) = labels[at].owner.filter(|_| symmetry.swaps_sides()) else { return at };
    let mut pairs = owned(labels, owner).zip(owned(labels, symmetry.player(owner)));
    pairs.find(|&(own, _)| own == at).map_or(at, |(_, other)| other)
}

fn check_labels(
    labels: &[Label],
    what: &str,
    most: usize,
    longest: usize,
) -> Result<(), LayoutError> {
    ensure!(labels.len() <= most, "the layout has {} {what}, and may have {most}", labels.len());
    for (at, Label { text, .. }) in labels.iter().enumerate() {
        ensure!(
            (1..=longest).contains(&text.chars().count()) && !text.contains(char::is_control),
            "one of the {what} is called {:?}, but needs 1 to {longest} printable characters",
            text.chars().take(2 * longest).collect::<String>()
        );
        ensure!(
            labels[..at].iter().all(|earlier| earlier.text != *text),
            "two {what} are called {text:?}"
        );
    }
    Ok(())
}
