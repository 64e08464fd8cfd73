//! Testing a game for mistakes.

use pyo3::prelude::*;
use secateur::check::Checker;
use secateur::internal::check_board;
use secateur::{Game, Stop};
use secateur_front::{Checked, NOTHING_TO_CHECK};

use crate::errors::refused;
use crate::game::{Numbered, PyGame, Report};
use crate::interrupt::{self, PATIENCE};
use crate::position::Position;

/// What was found, and a mistake in words.
#[pyfunction]
pub fn check(
    game: &Bound<'_, PyAny>,
    positions: usize,
    longest_game: usize,
    seed: u64,
) -> PyResult<(Report, Option<String>)> {
    let stop = Stop::new();
    let checker =
        Checker::new().positions(positions).longest_game(longest_game).seed(seed).stop(&stop);
    let start = PyGame::new(game)?;
    // A board that cannot be drawn at all is named before the long work.
    if start.has_board() {
        start.unless_raised(start.board().map_err(refused))?;
    }
    if start.unless_raised(Ok(start.outcome()))?.is_some() {
        return Err(refused(NOTHING_TO_CHECK));
    }
    if let Some(position) = Position::of(game) {
        let found = interrupt::run(game.py(), &stop, PATIENCE, move || position.check(&checker))?;
        return Ok(((crate::json(&found)?, None), mistake(found)));
    }
    let style = Numbered::default();
    let found = start.recasting(|| {
        let mut coverage = checker.run(&start)?;
        if start.has_board() {
            coverage.images =
                check_board(&checker, &start, |_, mv| format!("{mv:?}"), PyGame::board)?;
        }
        Ok(coverage)
    });
    let found = start.conclude(Ok(Checked::new(found, |moves| style.line(moves))))?;
    Ok((style.report(&found)?, mistake(found)))
}

fn mistake<M>(checked: Checked<M>) -> Option<String> {
    match checked {
        Checked::Passed { .. } => None,
        Checked::Failed { words, .. } => Some(words),
    }
}
