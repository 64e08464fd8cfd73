//! A board as a model reads it: a row of spots, the cells and then the counters, each in one of
//! a few states.

use secateur::internal::{Grid, Label};
use serde::{Deserialize, Serialize};

/// A count is told apart in at most so many steps.
const MOST_STEPS: i64 = 48;

/// The board that a model was made for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// How many rows it has.
    pub rows: usize,
    /// How many columns it has.
    pub columns: usize,
    /// The symbols of the kinds of piece, from 1 on. With none, cells hold counts.
    pub pieces: Vec<String>,
    /// How many of them belong to a player.
    pub(crate) owned: usize,
    /// A cell's higher values count as this one.
    pub(crate) highest: u8,
    pub(crate) counters: Vec<Counter>,
}

/// A counter's states are so many `steps` up from `lowest`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counter {
    name: String,
    lowest: i32,
    step: std::num::NonZeroU32,
    steps: u8,
}

impl Shape {
    /// Random games, in which the values were seen, reach less far than good ones. So each range
    /// is widened by half.
    pub(crate) fn new(grid: &Grid, highest: u8, ranges: &[[i32; 2]]) -> Self {
        let counter = |(label, range): (&Label, &[i32; 2])| {
            let [lowest, highest] = range.map(i64::from);
            let room = (highest - lowest + 1) / 2;
            let lowest = (lowest - room).max(if lowest < 0 { i32::MIN.into() } else { 0 });
            let span = highest + room - lowest;
            let step = std::num::NonZeroU32::MIN.saturating_add((span / (MOST_STEPS + 1)) as u32);
            let steps = (span / i64::from(step.get())) as u8;
            Counter { name: label.text.to_string(), lowest: lowest as i32, step, steps }
        };
        let count = (i64::from(highest) * 3 / 2).min(MOST_STEPS.max(highest.into())).min(255);
        Self {
            rows: grid.rows,
            columns: grid.columns,
            pieces: grid.pieces.iter().map(|piece| piece.text.to_string()).collect(),
            owned: owned(grid).count(),
            highest: if grid.pieces.is_empty() { count as u8 } else { grid.pieces.len() as u8 },
            counters: grid.counters.iter().zip(ranges).map(counter).collect(),
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn spots(&self) -> usize {
        self.cells() + self.counters.len()
    }

    pub(crate) fn states(&self, spot: usize) -> usize {
        let counter = spot.checked_sub(self.cells()).map(|at| &self.counters[at]);
        usize::from(counter.map_or(self.highest, |counter| counter.steps)) + 1
    }

    /// How much a state stands for, from 0 to 1, if it is an amount and not a kind.
    pub(crate) fn amount(&self, spot: usize, state: usize) -> Option<f32> {
        if spot >= self.cells() || self.pieces.is_empty() {
            return Some(state as f32 / self.states(spot) as f32);
        }
        Some(f32::from(self.count(state.checked_sub(1)?)?) / self.pieces.len() as f32)
    }

    /// The count that the piece at this place stands for. A game in Python gives its counts as
    /// symbols, but a few numbers are more likely kinds.
    fn count(&self, place: usize) -> Option<u8> {
        self.pieces.get(place).filter(|_| self.owned == 0 && self.pieces.len() > 4)?.parse().ok()
    }

    /// The place of the piece that stands for the count nearest to `number`, if that is above zero.
    pub fn nearest_count(&self, number: i64) -> Option<usize> {
        let gap = |place| Some((i64::from(self.count(place)?).abs_diff(number), place));
        (0..self.pieces.len()).filter(|_| number > 0).filter_map(gap).min().map(|(_, place)| place)
    }

    /// The place of the counter whose name has these two parts.
    pub fn counter(&self, name: [&str; 2]) -> Option<usize> {
        self.counters.iter().position(|counter| counter.name.strip_prefix(name[0]) == Some(name[1]))
    }

    /// Turns the cells' values, which stand first in `spots`, and the counters' into states.
    #[inline(always)]
    pub(crate) fn settle(&self, spots: &mut [u8], counters: &[i32]) {
        let (cells, rest) = spots.split_at_mut(self.cells());
        for cell in cells {
            *cell = (*cell).min(self.highest);
        }
        for ((spot, &value), counter) in rest.iter_mut().zip(counters).zip(&self.counters) {
            let above = value.max(counter.lowest).abs_diff(counter.lowest);
            *spot = (above / counter.step).min(counter.steps.into()) as u8;
        }
    }

    /// How a game's grid differs from this one. An interpreted game declares only the pieces that
    /// the players own, and gives its counters by name.
    pub(crate) fn difference(&self, grid: &Grid, is_interpreted: bool) -> Option<String> {
        let Self { rows, columns, .. } = self;
        let texts = |labels: &mut dyn Iterator<Item = &Label>| -> Vec<String> {
            labels.map(|label| label.text.to_string()).collect()
        };
        let (own, given) = if is_interpreted {
            (self.pieces.iter().take(self.owned).cloned().collect(), texts(&mut owned(grid)))
        } else {
            (self.pieces.clone(), texts(&mut grid.pieces.iter()))
        };
        let mut names: Vec<_> = self.counters.iter().map(|counter| counter.name.clone()).collect();
        let mut counters = texts(&mut grid.counters.iter());
        if is_interpreted {
            names.sort();
            counters.sort();
        }
        if (*rows, *columns) != (grid.rows, grid.columns) {
            let Grid { rows: other_rows, columns: other_columns, .. } = grid;
            Some(format!(
                "{rows} rows and {columns} columns, where this game has {other_rows} and \
                 {other_columns}"
            ))
        } else if own != given {
            Some(format!("the pieces {own:?}, where this game has {given:?}"))
        } else {
            (names != counters)
                .then(|| format!("the counters {names:?}, where this game has {counters:?}"))
        }
    }
}

fn owned(grid: &Grid) -> impl Iterator<Item = &Label> {
    grid.pieces.iter().filter(|piece| piece.owner.is_some())
}
