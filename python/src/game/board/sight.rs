//! How a model sees a game written in Python.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use secateur::Game;
use secateur_learn::internal::{Shape, Sight};

use super::declared::OF_PLAYERS;
use super::{Tensor, blank};
use crate::errors::{kind, refused};
use crate::game::PyGame;
use crate::game::answers::Object;

pub const SIGHT: Sight<PyGame> = Sight {
    name: |game| game.attempt(name).unwrap_or_default(),
    diagram: |game| {
        if !game.shared.class.is_open_spiel {
            return game.board();
        }
        let mover = game.to_move();
        let draw = |object: &Object<'_>| tensor(game, object)?.diagram(&state(object)?, mover);
        game.attempt(draw).map_or_else(blank, Ok)
    },
    read: |game, shape, cells, counters| {
        game.attempt(|object| {
            if read(game, object, shape, cells, counters)? {
                return Ok(());
            }
            // Drawing it is slower, but says what is wrong.
            if !game.shared.class.is_open_spiel {
                game.shared.draughtsman.draw(object, game.to_move())?;
            }
            Err(refused(format!(
                "this position of {} does not have the model's board: {} rows, {} columns and {} \
                 counters, with the same kinds of piece",
                name(object)?,
                shape.rows,
                shape.columns,
                counters.len()
            )))
        });
    },
    is_interpreted: true,
};

/// An adapter goes by the name of the game inside it.
pub fn name(game: &Object<'_>) -> PyResult<String> {
    let given = game.getattr_opt(intern!(game.py(), "_secateur_name"))?;
    given.map_or_else(|| Ok(kind(game)), |name| name.extract())
}

pub fn state<'py>(game: &Object<'py>) -> PyResult<Object<'py>> {
    game.getattr(intern!(game.py(), "state"))
}

fn tensor<'a>(game: &'a PyGame, object: &Object<'_>) -> PyResult<&'a Tensor> {
    let find = || PyResult::Ok(object.call_method0("_tensor")?.cast_into::<Tensor>()?.unbind());
    Ok(game.shared.tensor.get_or_try_init(object.py(), find)?.get())
}

/// Returns whether the position fits the shape.
fn read(
    game: &PyGame,
    object: &Object<'_>,
    shape: &Shape,
    cells: &mut [u8],
    counters: &mut [i32],
) -> PyResult<bool> {
    let (py, class) = (object.py(), &game.shared.class);
    if class.is_open_spiel {
        let tensor = tensor(game, object)?;
        tensor.read(&state(object)?, cells, counters)?;
        return Ok(tensor.grid().pieces.len() == shape.pieces.len());
    }
    let board = object.call_method0(intern!(py, "secateur_board"))?;
    let mut reader = Cells { shape, left: cells.iter_mut(), met: Vec::new() };
    let fits = reader.add(&board, 0)? && reader.left.len() == 0;
    if !fits || counters.is_empty() {
        return Ok(fits);
    }
    Ok(read_counters(&object.call_method0(intern!(py, "secateur_counters"))?, shape, counters)
        .is_some())
}

/// By their names, since a dict may well put the mover's first.
fn read_counters(answer: &Object<'_>, shape: &Shape, counters: &mut [i32]) -> Option<()> {
    let mut count = 0;
    for (name, value) in answer.cast::<PyDict>().ok()? {
        let name = name.cast::<PyString>().ok()?.to_string_lossy();
        if let Some(place) = shape.counter([&name, ""]) {
            counters[place] = value.extract().ok()?;
            count += 1;
        } else {
            let place = shape.counter([&name, OF_PLAYERS[0]])?;
            counters.get_mut(place..place + 2)?.copy_from_slice(&value.extract::<[i32; 2]>().ok()?);
            count += 2;
        }
    }
    (count == counters.len()).then_some(())
}

/// Numbers a board's cells as a model does.
struct Cells<'a, 'py> {
    shape: &'a Shape,
    left: std::slice::IterMut<'a, u8>,
    /// A few objects make up most boards, so those that come first are known again by address.
    met: Vec<(Object<'py>, u8)>,
}

impl<'py> Cells<'_, 'py> {
    const MOST_MET: usize = 16;

    /// Takes a board, a row or a cell, and returns whether it fits.
    fn add(&mut self, part: &Object<'py>, depth: u8) -> PyResult<bool> {
        let known = self.met.iter().find(|(met, _)| met.is(part)).map(|&(_, value)| value);
        if let Some(value) = known.or_else(|| self.meet(part)) {
            return Ok(self.left.next().map(|cell| *cell = value).is_some());
        }
        if depth == 2 {
            Ok(false)
        } else if let Ok(list) = part.cast::<PyList>() {
            self.add_all(list.iter(), depth)
        } else if let Ok(tuple) = part.cast::<PyTuple>() {
            self.add_all(tuple.iter(), depth)
        } else if let Some(to_list) = part.getattr_opt(intern!(part.py(), "tolist"))? {
            let list = to_list.call0()?.cast_into::<PyList>();
            list.map_or(Ok(false), |list| self.add_all(list.iter(), depth))
        } else {
            Ok(false)
        }
    }

    fn add_all(&mut self, parts: impl Iterator<Item = Object<'py>>, depth: u8) -> PyResult<bool> {
        for part in parts {
            if !self.add(&part, depth + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The value of a cell, which is 0 for a symbol that the model does not know, unless it is a count.
    fn meet(&mut self, cell: &Object<'py>) -> Option<u8> {
        let place = if cell.is_none() {
            None
        } else if let Ok(text) = cell.cast::<PyString>() {
            let text = text.to_string_lossy();
            self.shape.pieces.iter().position(|piece| *piece == text)
        } else if cell.is_instance_of::<PyList>() || cell.is_instance_of::<PyTuple>() {
            return None;
        } else {
            let number = cell.extract::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            let known =
                self.shape.pieces.iter().position(|piece| piece.parse() == Ok(number as i64));
            known.or_else(|| self.shape.nearest_count(number as i64))
        };
        let value = place.map_or(0, |place| place as u8 + 1);
        if self.met.len() < Self::MOST_MET {
            self.met.push((cell.clone(), value));
        }
        Some(value)
    }
}
