//! One position's board, as a value that owes nothing to the game's type.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::layout::ensure;
use super::{Board, Grid, LayoutError, Symmetry};
use crate::Player;

/// One position's board. Two are equal if their cells, their counters and the turn are.
#[derive(Clone, Debug)]
pub struct Diagram {
    grid: Arc<Grid>,
    cells: Vec<u8>,
    counters: Vec<i32>,
    to_move: Player,
}

/// A cell in which two boards differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Change {
    /// The cell's number in reading order.
    pub cell: usize,
    /// Its value on the earlier board.
    pub before: u8,
    /// Its value on the later board.
    pub after: u8,
}

impl Diagram {
    /// # Errors
    ///
    /// If the layout is past a limit, or the cells or counters do not fit it.
    pub fn of<G: Board>(game: &G) -> Result<Self, LayoutError> {
        let grid = Grid::of(game.layout())?;
        let mut cells = Vec::with_capacity(grid.cells());
        for row in 0..grid.rows {
            cells.extend((0..grid.columns).map(|column| game.cell(row, column)));
        }
        let counters = game.counters().into_iter().take(grid.counters.len() + 1).collect();
        Self::new(Arc::new(grid), cells, counters, game.to_move())
    }

    /// A board from its cells in reading order, for a game that is no [`Board`].
    ///
    /// # Errors
    ///
    /// If the cells or counters do not fit the grid.
    pub fn new(
        grid: Arc<Grid>,
        cells: Vec<u8>,
        counters: Vec<i32>,
        to_move: Player,
    ) -> Result<Self, LayoutError> {
        let (kinds, named) = (grid.pieces.len(), grid.counters.len());
        ensure!(
            cells.len() == grid.cells(),
            "the board has {} cells, but its grid has {}",
            cells.len(),
            grid.cells()
        );
        ensure!(
            counters.len() == named,
            "`counters` gives {} numbers than the {named} that the layout names",
            if counters.len() > named { "more" } else { "fewer" }
        );
        for (cell, &value) in cells.iter().enumerate() {
            ensure!(
                kinds == 0 || usize::from(value) <= kinds,
                "the cell in row {}, column {} holds {value}, but the layout's pieces end at {kinds}",
                cell / grid.columns,
                cell % grid.columns
            );
        }
        Ok(Self { grid, cells, counters, to_move })
    }

    /// What the cells and counters stand for.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells' values in reading order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The counters' values.
    pub fn counters(&self) -> &[i32] {
        &self.counters
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// The board under one of its grid's [symmetries](Grid::symmetries).
    #[must_use]
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let (grid, mut image) = (&self.grid, self.clone());
        for (cell, &value) in self.cells.iter().enumerate() {
            image.cells[grid.cell_image(symmetry, cell)] = grid.value_image(symmetry, value);
        }
        for (counter, &value) in self.counters.iter().enumerate() {
            image.counters[grid.counter_image(symmetry, counter)] = value;
        }
        Self { to_move: symmetry.player(self.to_move), ..image }
    }

    /// The cells in which a `later` board of the same game differs, in reading order.
    pub fn changes(&self, later: &Self) -> impl Iterator<Item = Change> {
        (self.cells.iter().zip(&later.cells).enumerate())
            .filter(|(_, (before, after))| before != after)
            .map(|(cell, (&before, &after))| Change { cell, before, after })
    }

    fn contents(&self) -> (&[u8], &[i32], Player) {
        (&self.cells, &self.counters, self.to_move)
    }
}

impl PartialEq for Diagram {
    fn eq(&self, other: &Self) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for Diagram {}

impl Hash for Diagram {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}
