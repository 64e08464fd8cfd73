//! What a position looks like.

use pyo3::prelude::*;
use secateur::internal::{Diagram, Grid};
use serde_json::{Value, json};

use crate::errors::refused;
use crate::subject::Subject;

/// The position as text, and its board as JSON if it has one.
#[pyfunction]
pub fn picture(game: &Bound<'_, PyAny>) -> PyResult<(String, Option<String>)> {
    let subject = Subject::new(game, Vec::new())?;
    let (text, board) =
        subject.recasting(|| (subject.position.to_string(), subject.position.game().board()));
    let board = board.transpose().map_err(refused);
    Ok((text, subject.conclude(board)?.map(|board| described(&board).to_string())))
}

fn described(board: &Diagram) -> Value {
    let grid = board.grid();
    let cell = |&value: &u8| match grid.piece(value) {
        Some(piece) => json!([piece.text, piece.owner.map(secateur::Player::index)]),
        None if value == 0 => json!(["", null]),
        None => json!([value.to_string(), null]),
    };
    let row = |(row, cells): (usize, &[u8])| {
        (grid.row_number(row), cells.iter().map(cell).collect::<Vec<_>>())
    };
    let counters = grid.counters.iter().map(|counter| &counter.text).zip(board.counters());
    json!({
        "rows": board.cells().chunks(grid.columns).enumerate().map(row).collect::<Vec<_>>(),
        "columns": (0..grid.columns).map(Grid::column_name).collect::<Vec<_>>(),
        "hexagonal": grid.hexagonal,
        "counters": counters.collect::<Vec<_>>(),
    })
}
