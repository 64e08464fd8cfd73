//! How the solver reads a game's board.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::Board;
use crate::game::board::{Draw, read_board};
use crate::internal::{Diagram, Grid};

/// The means to read the boards of one type of game.
pub(super) struct Eye<G> {
    pub(super) draw: Draw<G>,
    /// Much quicker than a drawing.
    read: Option<Read<G>>,
}

type Read<G> = fn(&G, usize, &mut [u8], &mut [i32]);

/// An eye, and the grid that it has found at the root.
pub(super) struct View<'a, G> {
    pub(super) eye: &'a Eye<G>,
    pub(super) grid: &'a Grid,
}

/// One thread's room for a board.
#[derive(Default)]
pub(super) struct Sketch {
    pub(super) cells: Vec<u8>,
    pub(super) counters: Vec<i32>,
    /// What its numbers stand for. A game in Python numbers its pieces as they appear.
    pub(super) symbols: u64,
}

impl<G> Eye<G> {
    pub(super) fn drawing(draw: Draw<G>) -> Self {
        Self { draw, read: None }
    }
}

impl<G: Board> Eye<G> {
    pub(super) fn of_board() -> Self {
        Self { draw: Diagram::of, read: Some(read_board) }
    }
}

impl<'a, G> View<'a, G> {
    pub(super) fn new(eye: Option<&'a Eye<G>>, root: Option<&'a Diagram>) -> Option<Self> {
        Some(Self { eye: eye?, grid: root?.grid() })
    }

    /// `None` for a board that does not fit the root's.
    pub(super) fn read(&self, game: &G, sketch: &mut Sketch) -> Option<()> {
        sketch.cells.resize(self.grid.cells(), 0);
        sketch.counters.resize(self.grid.counters.len(), 0);
        if let Some(read) = self.eye.read {
            read(game, self.grid.columns, &mut sketch.cells, &mut sketch.counters);
            return Some(());
        }
        let board = (self.eye.draw)(game).ok()?;
        self.grid.conflict(board.grid()).is_none().then_some(())?;
        sketch.cells.copy_from_slice(board.cells());
        sketch.counters.copy_from_slice(board.counters());
        let Grid { pieces, counters, .. } = board.grid();
        sketch.symbols = FixedState::default().hash_one((pieces, counters));
        Some(())
    }
}
