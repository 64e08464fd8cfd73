//! Moves that are any Python objects.

use std::cell::RefCell;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};
use secateur_front::Style;
use secateur_tree::Number;

use super::contents::{Contents, Unfinished};
use super::{PyGame, estimate};
use crate::errors::quoted;

/// A move that leads to the whole board is known well enough by its first few objects.
const MOST_OBJECTS: usize = 16;

/// A move, and a number that alike moves share.
pub struct Move {
    pub object: Py<PyAny>,
    pub identity: u64,
}

impl Move {
    pub fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        // One of NumPy's integers is the same move as Python's.
        let is_whole = object.is_instance_of::<PyInt>()
            || !object.is_instance_of::<PyTuple>()
                && !object.is_instance_of::<PyString>()
                && object.hasattr(intern!(object.py(), "__index__"))?;
        let identity = match is_whole.then(|| object.extract::<i64>().ok()).flatten() {
            Some(number) => number as u64,
            None => identity_of(&object)?,
        };
        Ok(Self { object: object.unbind(), identity })
    }
}

fn identity_of(object: &Bound<'_, PyAny>) -> PyResult<u64> {
    let (mut contents, mut hasher) = (Contents::new(MOST_OBJECTS), DefaultHasher::new());
    match contents.write(object, 0) {
        Ok(()) | Err(Unfinished::Endless) => {}
        Err(Unfinished::Opaque(part)) => hasher.write_usize(part.as_ptr().addr()),
        Err(Unfinished::Raised(error)) => return Err(error),
    }
    hasher.write(&contents.bytes);
    Ok(hasher.finish())
}

impl Clone for Move {
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), ..*self }
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl Eq for Move {}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Python::attach(|py| quoted(self.object.bind(py))))
    }
}

/// A result as JSON, and the moves for which its numbers stand, unless it names them.
pub type Report = (String, Option<Vec<Py<PyAny>>>);

/// Puts a number in a result for each move, and keeps the move.
#[derive(Default)]
pub struct Numbered(RefCell<Vec<Py<PyAny>>>);

impl Numbered {
    pub fn report(self, result: &impl serde::Serialize) -> PyResult<Report> {
        Ok((crate::json(result)?, Some(self.0.into_inner())))
    }
}

impl Style<PyGame> for Numbered {
    type Move = usize;

    fn line(&self, _: &PyGame, line: &[Move]) -> Vec<usize> {
        let mut kept = self.0.borrow_mut();
        kept.extend(line.iter().map(|mv| mv.clone().object));
        (kept.len() - line.len()..kept.len()).collect()
    }

    fn estimate(&self, evaluation: i32) -> Number {
        estimate::decode(evaluation)
    }
}
