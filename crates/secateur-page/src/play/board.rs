//! A board, as the page draws it.

use secateur::Player;
use secateur::internal::{Diagram, Grid, Label};
use secateur_front::AnyGame;
use serde::Serialize;

use crate::fault::{Fault, Result};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Board {
    rows: Vec<String>,
    columns: Vec<String>,
    hexagonal: bool,
    numbered_from_top: bool,
    pieces: Vec<(String, Option<usize>)>,
    counters: Vec<(String, Option<usize>)>,
    now: Contents,
    before: Contents,
}

#[derive(Serialize)]
pub(super) struct Contents {
    cells: Vec<u8>,
    counters: Vec<i32>,
}

impl Contents {
    pub(super) fn of(board: &Diagram) -> Self {
        Self { cells: board.cells().to_vec(), counters: board.counters().to_vec() }
    }
}

impl Board {
    pub(super) fn new(now: &Diagram, before: &Diagram) -> Self {
        let grid = now.grid();
        let label = |label: &Label| (label.text.to_string(), label.owner.map(Player::index));
        Self {
            rows: (0..grid.rows).map(|row| grid.row_number(row).to_string()).collect(),
            columns: (0..grid.columns).map(Grid::column_name).collect(),
            hexagonal: grid.hexagonal,
            numbered_from_top: grid.numbered_from_top,
            pieces: grid.pieces.iter().map(label).collect(),
            counters: grid.counters.iter().map(label).collect(),
            now: Contents::of(now),
            before: Contents::of(before),
        }
    }
}

/// The game's board, if it has one.
pub(super) fn diagram(game: &AnyGame) -> Result<Option<Diagram>> {
    let board = game.board().transpose();
    board.map_err(|error| Fault::new(format!("the game's `Board` is at fault: {error}")))
}
