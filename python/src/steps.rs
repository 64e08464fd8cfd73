//! Single steps in any game, taken as the searches take them.

use pyo3::prelude::*;
use secateur::{Game, MoveList, internal};

use crate::errors::refused;
use crate::game::contents::{Contents, Opaque, Unfinished};
use crate::game::{Move, PyGame, name_of};
use crate::position::Position;

#[pyfunction]
pub fn copy(game: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    Ok(PyGame::new(game)?.object().clone_ref(game.py()))
}

/// The position after a legal move.
#[pyfunction]
pub fn after(game: &Bound<'_, PyAny>, mv: Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    let mut child = PyGame::new(game)?;
    child.play(Move::new(mv)?);
    child.conclude(Ok(child.object().clone_ref(game.py())))
}

/// Each legal move, after its name and before its rank.
#[pyfunction]
pub fn named_moves(game: &Bound<'_, PyAny>) -> PyResult<Vec<(String, Py<PyAny>, i32)>> {
    let (py, game, mut list) = (game.py(), PyGame::new(game)?, MoveList::new());
    let moves = list.fill(|out| {
        if game.outcome().is_none() {
            game.moves(out);
        }
    });
    let named = |(mv, rank): (Move, i32)| Ok((name_of(mv.object.bind(py))?, mv.object, rank));
    game.unless_raised(moves.map(named).collect())
}

/// The usual name of a move, which in a built-in game may be given by any other.
#[pyfunction]
pub fn move_name(game: &Bound<'_, PyAny>, mv: &Bound<'_, PyAny>) -> PyResult<String> {
    let name = name_of(mv)?;
    match Position::of(game) {
        Some(mut position) => position.play(name.trim()).map_err(refused),
        None => Ok(name),
    }
}

#[pyclass(frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Key(secateur::Key);

/// What a position shares with all that are the same game, such as its mirror images. A built-in
/// game whose positions can repeat gives none.
#[pyfunction]
pub fn shared_key(game: &Bound<'_, PyAny>) -> PyResult<Option<Key>> {
    let key = if let Some(position) = Position::of(game) {
        position.key()
    } else {
        let game = PyGame::new(game)?;
        game.conclude(Ok(game.key()))?
    };
    // This puts one and the same key in the place of each position's own.
    Ok(key.map(|key| Key(secateur::Key::exact(0).symmetric(key))))
}

/// Whether the searches must be told the earlier positions. A built-in game keeps its own.
#[pyfunction]
pub fn can_repeat(game: &Bound<'_, PyAny>) -> PyResult<bool> {
    if game.is_instance_of::<Position>() {
        return Ok(false);
    }
    let game = PyGame::new(game)?;
    game.conclude(Ok(internal::can_repeat(&game)))
}

/// The positions that have occurred in a game written in Python.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Past(internal::Past);

#[pymethods]
impl Past {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// This past, and then `positions`.
    fn then(&self, positions: Vec<Bound<'_, PyAny>>) -> PyResult<Self> {
        let mut past = self.0.clone();
        for position in positions {
            let position = PyGame::new(&position)?;
            past.push(&position);
            position.conclude(Ok(()))?;
        }
        Ok(Self(past))
    }

    /// Whether coming to `position` now draws the game by repetition.
    fn draws(&self, position: &Bound<'_, PyAny>) -> PyResult<bool> {
        let position = PyGame::new(position)?;
        position.conclude(Ok(position.outcome().is_none() && self.0.draws(&position)))
    }
}

/// All that an object holds, alike in every process, unless it contains itself.
#[pyfunction]
pub fn contents(object: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
    match Contents::whole(object, Opaque::Name) {
        Ok(contents) => Ok(Some(contents.bytes)),
        Err(Unfinished::Raised(error)) => Err(error),
        Err(_) => Ok(None),
    }
}
