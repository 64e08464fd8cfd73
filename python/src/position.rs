//! The built-in games.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use secateur::{Game, Notation, legal_moves};
use secateur_front::words;

use crate::errors::{quoted, refused};
use crate::game::CHANCE;
use crate::outcome::Outcome;

/// A position of a built-in game, with the moves that led to it. `secateur.game` makes one.
#[pyclass(module = "secateur")]
#[derive(Clone)]
pub struct Position {
    /// The game's name, as it was given.
    #[pyo3(get)]
    game: String,
    /// The position in the game's notation: as it was given, and then any moves played.
    #[pyo3(get, name = "position")]
    text: String,
    /// Whether `text` ends in moves, so that one more can follow a space.
    is_open: bool,
    inner: secateur_front::Position,
}

impl Position {
    /// The text with the move that was just played. It may have ended in an answer, which must
    /// go, or in a drawing or a comment, which the move must not run into.
    fn text_with(&self, name: &str) -> PyResult<String> {
        let (start, text) =
            (secateur_cli::games().find(&self.game).map_err(refused)?.start, &self.text);
        let ways = [(start.strip_answer(text), " "), (text, " "), (text, "\nmoves "), (text, "\n")];
        let is_right = |text: &String| {
            start
                .read(text)
                .is_ok_and(|read| read == self.inner && read.plies() == self.inner.plies())
        };
        let found = ways.iter().map(|(text, joint)| format!("{text}{joint}{name}")).find(is_right);
        Ok(found.unwrap_or_else(|| self.inner.to_string()))
    }

    /// A copy to search, if `object` is a built-in game.
    pub fn of(object: &Bound<'_, PyAny>) -> Option<secateur_front::Position> {
        Some(object.cast::<Self>().ok()?.borrow().inner.clone())
    }

    /// The game's name and the position's text, if `object` is a built-in game.
    pub fn labels(object: &Bound<'_, PyAny>) -> Option<(String, String)> {
        let this = object.cast::<Self>().ok()?.borrow();
        Some((this.game.clone(), this.text.clone()))
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(game: String, position: &str) -> PyResult<Self> {
        let start = secateur_cli::games().find(&game).map_err(refused)?.start;
        // Python's `open` leaves a byte order mark on the first line.
        let text = position.trim_start_matches('\u{feff}').trim();
        let inner = start.read(text).map_err(|error| refused(words::bad_position(text, &error)))?;
        Ok(Self { game, text: text.to_owned(), is_open: text.is_empty(), inner })
    }

    /// Whose turn it is: 0 for the player who starts the game, 1, or `CHANCE`.
    fn to_move(&self) -> i64 {
        let game = self.inner.game();
        let is_chance = game.chance_to_move() && game.outcome().is_none();
        if is_chance { CHANCE } else { i64::from(game.seat_to_move() as u8) }
    }

    /// In a game with dice, a function from a move of chance to its weight. Otherwise `None`.
    #[getter]
    fn secateur_weight<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let is_duel = slf.borrow().inner.game().is_duel();
        (!is_duel).then(|| slf.getattr("_weight")).transpose()
    }

    fn _weight(&self, name: &str) -> PyResult<f64> {
        let game = self.inner.game();
        let mv = legal_moves(game).into_iter().find(|mv| game.move_name(mv) == name);
        let mv = mv.filter(|_| game.chance_to_move());
        Ok(game
            .chance_weight(&mv.ok_or_else(|| refused(format!("`{name}` is no move of chance")))?))
    }

    /// The legal moves, in the game's notation. There are none once the game is over.
    fn moves(&self) -> Vec<String> {
        self.inner.moves()
    }

    /// Plays a move, given by its name or its number. An illegal one raises `ValueError`.
    #[pyo3(signature = (mv, /), text_signature = "($self, move, /)")]
    fn play(slf: &Bound<'_, Self>, mv: &Bound<'_, PyAny>) -> PyResult<()> {
        let name = match (mv.cast::<PyString>(), mv.extract::<i64>()) {
            (Ok(name), _) => name.to_str()?.trim().to_owned(),
            (_, Ok(number)) => number.to_string(),
            _ => return Err(PyTypeError::new_err(format!("a move is a str, not {}", quoted(mv)))),
        };
        let this = &mut *slf.borrow_mut();
        let name = this.inner.play(&name).map_err(refused)?;
        if std::mem::replace(&mut this.is_open, true) {
            this.text += if this.text.is_empty() { "" } else { " " };
            this.text += &name;
        } else {
            this.text = this.text_with(&name)?;
        }
        Ok(())
    }

    /// How the game ended, by its rules or by repetition, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome> {
        self.inner.outcome().map(Outcome::of)
    }

    /// The same position, to play on without changing this one.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("secateur")?.call_method1("picture", (slf,))?.call_method0("_repr_svg_")
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let [game, position] = [&self.game, &self.text].map(|text| PyString::new(py, text).repr());
        Ok(format!("secateur.game({}, {})", game?, position?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.game.clone(), self.text.clone()))
    }
}
