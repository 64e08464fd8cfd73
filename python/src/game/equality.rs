//! Whether two positions are the same, for strategies. It never goes by `key`, which a strategy is
//! to check: a class with its own `==` and `hash` decides, and otherwise all that the objects hold.

use std::hash::{Hash, Hasher};

use pyo3::intern;
use pyo3::prelude::*;

use super::PyGame;
use super::contents::{Contents, Opaque, Unfinished};
use super::notation::defines;
use crate::errors::{kind, refused};

impl PartialEq for PyGame {
    fn eq(&self, other: &Self) -> bool {
        let same = self.attempt(|game| {
            let other = other.object.bind(game.py());
            if compares_itself(game)? { game.eq(other) } else { Ok(held(game)? == held(other)?) }
        });
        same.unwrap_or(true)
    }
}

impl Eq for PyGame {}

impl Hash for PyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.attempt(|game| {
            if compares_itself(game)? {
                state.write_isize(game.hash()?);
            } else {
                state.write(&held(game)?);
            }
            Ok(())
        });
    }
}

fn compares_itself(game: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(defines(game, intern!(game.py(), "__hash__"))?
        && defines(game, intern!(game.py(), "__eq__"))?)
}

fn held(game: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    match Contents::whole(game, Opaque::Address) {
        Ok(contents) => Ok(contents.bytes),
        Err(Unfinished::Raised(error)) => Err(error),
        Err(_) => Err(refused(format!(
            "a {} contains itself, or is too large to compare: give it __eq__ and __hash__",
            kind(game)
        ))),
    }
}
