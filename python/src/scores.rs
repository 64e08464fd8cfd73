//! Scores as whole numbers in the same order, so that Python can split a solve. A margin stands for
//! itself, and a win in `n` plies is `WIN - n`. Journals keep these numbers.

use pyo3::intern;
use pyo3::prelude::*;
use secateur::Score;
use secateur::internal::{self, Bounds};
use secateur_front::Known;

use crate::game::PyGame;
use crate::json;
use crate::position::Position;

const MARGIN: i32 = 20_000;
pub const WIN: i32 = 32_766;
const _: () = assert!(MARGIN as u32 == Score::MAX_MARGIN, "journals would change their meaning");

pub fn score(number: i32) -> Score {
    let plies = (WIN as u32).saturating_sub(number.unsigned_abs());
    match number {
        _ if number > MARGIN => Score::win_in(plies),
        _ if number < -MARGIN => Score::loss_in(plies),
        _ => Score::by(number),
    }
}

fn number(score: Score) -> i32 {
    score.points() * score.plies().map_or(1, |plies| WIN - plies as i32)
}

pub fn numbers(known: &Known) -> (i32, i32) {
    (number(known.bounds.0), number(known.bounds.1))
}

/// The way over one move, by which scores pass between a position and its child.
#[pyclass(frozen)]
pub struct Way {
    way: internal::Way,
    /// Whether the other player is to move after it.
    #[pyo3(get)]
    turns: bool,
}

#[pymethods]
impl Way {
    #[new]
    fn new(game: &Bound<'_, PyAny>, child: &Bound<'_, PyAny>) -> PyResult<Self> {
        let turns = mover(game)? != mover(child)?;
        Ok(Self { way: internal::Way::over_one_move(turns), turns })
    }

    /// The child's bounds, as its parent sees them.
    fn up(&self, lower: i32, upper: i32) -> (i32, i32) {
        let above = self.way.bounds_up(Bounds { lower: score(lower), upper: score(upper) });
        (number(above.lower), number(above.upper))
    }

    /// The bounds of a child whose move gets these.
    fn down(&self, lower: i32, upper: i32) -> (i32, i32) {
        let below = self.way.bounds_down(Bounds { lower: score(lower), upper: score(upper) });
        (number(below.lower), number(below.upper))
    }

    /// The child's target that decides the parent's.
    fn target(&self, target: i32) -> i32 {
        number(self.way.down(score(target)).clamp(Score::MIN, Score::MAX))
    }
}

fn mover(game: &Bound<'_, PyAny>) -> PyResult<i64> {
    game.call_method0(intern!(game.py(), "to_move"))?.extract()
}

/// What two bounds tell of a position's score, as JSON.
#[pyfunction]
pub fn known(game: &Bound<'_, PyAny>, lower: i32, upper: i32) -> PyResult<String> {
    let (lower, upper) = (score(lower), score(upper));
    if let Some(position) = Position::of(game) {
        return json(&position.known(lower, upper));
    }
    let game = PyGame::new(game)?;
    game.conclude(json(&Known::new(&game.erased(), lower, upper)))
}
