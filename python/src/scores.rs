//! Scores as whole numbers in the same order, so that Python can split a solve. A margin stands for
//! itself, and a win in `n` plies is `WIN - n`. Journals keep these numbers.

use pyo3::prelude::*;
use secateur::Score;
use secateur_front::Known;

use crate::game::PyGame;
use crate::json;
use crate::position::Position;

pub const MARGIN: i32 = 20_000;
pub const WIN: i32 = 32_766;
const _: () = assert!(MARGIN as u32 == Score::MAX_MARGIN);

pub fn score(number: i32) -> Score {
    let plies = (WIN as u32).saturating_sub(number.unsigned_abs());
    match number {
        _ if number > MARGIN => Score::win_in(plies),
        _ if number < -MARGIN => Score::loss_in(plies),
        _ => Score::by(number),
    }
}

pub fn numbers(known: &Known) -> (i32, i32) {
    let number = |score: Score| score.points() * score.plies().map_or(1, |n| WIN - n as i32);
    (number(known.bounds.0), number(known.bounds.1))
}

/// A win without a margin counts one point, but as an open end it must leave room for any margin
/// that the game may turn out to have.
pub fn widen(known: &mut Known) {
    let (lower, upper) = numbers(known);
    if upper > MARGIN && lower <= MARGIN {
        (known.upper, known.score) = (MARGIN, None);
    }
    if lower < -MARGIN && upper >= -MARGIN {
        (known.lower, known.score) = (-MARGIN, None);
    }
}

/// What two bounds tell of a position's score, as JSON.
#[pyfunction]
pub fn known(game: &Bound<'_, PyAny>, lower: i32, upper: i32) -> PyResult<String> {
    let (lower, upper) = (score(lower), score(upper));
    if let Some(position) = Position::of(game) {
        return json(&position.known(lower, upper));
    }
    let game = PyGame::new(game)?;
    let mut known = Known::new(&game, lower, upper);
    widen(&mut known);
    game.conclude(json(&known))
}
