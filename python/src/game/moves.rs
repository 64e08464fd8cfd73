//! Moves that are any Python objects.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyInt, PySet, PyString, PyTuple};
use secateur_front::AnyMove;

use super::contents::{Contents, Opaque};
use crate::errors::{kind, quoted};

/// A move, and a number that alike moves share.
pub struct Move {
    pub object: Py<PyAny>,
    pub identity: u64,
}

impl Move {
    pub fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Self::among(object, &mut Lookalikes::default())
    }

    /// The next of a position's moves.
    pub fn among(object: Bound<'_, PyAny>, earlier: &mut Lookalikes) -> PyResult<Self> {
        // One of NumPy's integers is the same move as Python's.
        let is_whole = object.is_instance_of::<PyInt>()
            || !object.is_instance_of::<PyTuple>()
                && !object.is_instance_of::<PyString>()
                && object.hasattr(intern!(object.py(), "__index__"))?;
        let identity = match is_whole.then(|| object.extract::<i64>().ok()).flatten() {
            Some(number) => number as u64,
            None => earlier.identity(&Contents::start(&object, Opaque::Address)?),
        };
        Ok(Self { object: object.unbind(), identity })
    }
}

/// Counts the large moves of a position that start alike. Their order tells them apart.
#[derive(Default)]
pub struct Lookalikes(BTreeMap<u64, u64>);

impl Lookalikes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn identity(&mut self, contents: &Contents) -> u64 {
        let digest = contents.digest();
        if !contents.is_partial {
            return digest;
        }
        digest.wrapping_add(*self.0.entry(digest).and_modify(|before| *before += 1).or_insert(0))
    }
}

/// What `str` gives, unless that would differ from one process to the next.
pub fn name_of(object: &Bound<'_, PyAny>) -> PyResult<String> {
    if object.is_exact_instance_of::<PyFrozenSet>() || object.is_exact_instance_of::<PySet>() {
        let names = object.try_iter()?.map(|item| plain_name(&item?));
        let mut names = names.collect::<PyResult<Vec<_>>>()?;
        names.sort_unstable();
        return Ok(format!("{{{}}}", names.join(", ")));
    }
    plain_name(object)
}

fn plain_name(object: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = object.str()?.to_string_lossy().into_owned();
    let (has_address, has_brace) = (text.contains(" at 0x"), text.contains('{'));
    if (has_address || has_brace) && !object.is_instance_of::<PyString>() {
        let contents = Contents::start(object, Opaque::Name)?;
        if has_address || contents.has_set {
            return Ok(format!("{}#{:08x}", kind(object), contents.digest() as u32));
        }
    }
    Ok(text)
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

    pub fn line<'a>(&self, line: impl IntoIterator<Item = &'a Move>) -> Vec<usize> {
        let mut kept = self.0.borrow_mut();
        let first = kept.len();
        kept.extend(line.into_iter().map(|mv| mv.clone().object));
        (first..kept.len()).collect()
    }

    pub fn erased(&self, mv: &AnyMove) -> usize {
        self.erased_line(std::slice::from_ref(mv))[0]
    }

    pub fn erased_line(&self, line: &[AnyMove]) -> Vec<usize> {
        self.line(line.iter().filter_map(AnyMove::downcast))
    }
}
