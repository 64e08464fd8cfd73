//! Asking a game written in Python, and checking what it answers.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use secateur::{Key, Player, Score};

use super::contents::{Contents, Opaque, Unfinished};
use super::estimate;
use crate::errors::{kind, quoted, refused};
use crate::outcome::{self, Outcome};

pub type Object<'py> = Bound<'py, PyAny>;

pub fn to_move(game: &Object<'_>) -> PyResult<Player> {
    let answer = game.call_method0(intern!(game.py(), "to_move"))?;
    answer.extract().ok().and_then(outcome::player).ok_or_else(|| {
        let cause = returned(game, "to_move", &answer, "0 or 1");
        if answer.is_instance_of::<PyInt>() { refused(cause) } else { PyTypeError::new_err(cause) }
    })
}

pub fn outcome(game: &Object<'_>) -> PyResult<Option<secateur::Outcome>> {
    // Every node comes here, also in a game whose methods run no Python code.
    game.py().check_signals()?;
    let answer = game.call_method0(intern!(game.py(), "outcome"))?;
    if answer.is_none() {
        return Ok(None);
    }
    let outcome = answer.cast::<Outcome>().map(|outcome| Some(outcome.get().0));
    outcome.map_err(|_| wrong(game, "outcome", &answer, "None or a secateur.Outcome"))
}

pub fn evaluate(game: &Object<'_>) -> PyResult<i32> {
    number(game, "evaluate", &game.call_method0(intern!(game.py(), "evaluate"))?)
}

pub fn score_bounds(game: &Object<'_>) -> PyResult<(Score, Score)> {
    const WANTED: &str = "(lower, upper), each an int or None, and the lower first";
    let answer = game.call_method0(intern!(game.py(), "score_bounds"))?;
    let ends: PyResult<(Option<i32>, Option<i32>)> = answer.extract();
    let (lower, upper) = ends.map_err(|_| wrong(game, "score_bounds", &answer, WANTED))?;
    let (lower, upper) = (lower.map_or(Score::MIN, Score::by), upper.map_or(Score::MAX, Score::by));
    if lower > upper {
        return Err(refused(returned(game, "score_bounds", &answer, WANTED)));
    }
    Ok((lower, upper))
}

pub fn threatened(game: &Object<'_>) -> PyResult<bool> {
    game.call_method0(intern!(game.py(), "secateur_threatened"))?.is_truthy()
}

pub fn plies_left(game: &Object<'_>) -> PyResult<Option<u32>> {
    let answer = game.call_method0(intern!(game.py(), "secateur_plies_left"))?;
    let refuse = |_| wrong(game, "secateur_plies_left", &answer, "an int from 0 up, or None");
    answer.extract().map_err(refuse)
}

pub fn banked(game: &Object<'_>) -> PyResult<i16> {
    let answer = game.call_method0(intern!(game.py(), "banked"))?;
    answer.extract().map_err(|_| wrong(game, "banked", &answer, "an int from -32768 to 32767"))
}

/// The key has whose turn it is mixed in, which is easy to forget. With it comes whether it was
/// an int, which a game keeps at hand rather than works out.
pub fn key(
    game: &Object<'_>,
    method: &Bound<'_, PyString>,
    mover: Player,
) -> PyResult<(Key, bool)> {
    let key = game.call_method0(method)?;
    let is_int = key.is_exact_instance_of::<PyInt>();
    if is_int {
        let bits = key.extract::<u64>().map(u128::from).or_else(|_| key.extract());
        if let Some(bits) = bits.ok().and_then(|bits| bits.checked_mul(2)) {
            return Ok((Key::exact(bits | mover.index() as u128), is_int));
        }
    } else if key.is_none() {
        return Err(wrong(game, method.to_str()?, &key, "something that tells positions apart"));
    }
    let source = || format!("what {}.{method}() returned", kind(game));
    Ok((Key::hash(&(contents(&key, Opaque::Refused, source)?.bytes, mover)), is_int))
}

/// All that `object` holds, or an error that names its `source`.
pub fn contents(
    object: &Object<'_>,
    opaque: Opaque,
    source: impl Fn() -> String,
) -> PyResult<Contents> {
    match Contents::whole(object, opaque) {
        Ok(contents) => Ok(contents),
        Err(Unfinished::Raised(error)) => Err(error),
        Err(Unfinished::Endless) => {
            Err(refused(format!("{} contains itself, or is too large", source())))
        }
        Err(Unfinished::Opaque(part)) => Err(PyTypeError::new_err(format!(
            "{} holds a {}, whose contents cannot be read: use numbers, strings and tuples",
            source(),
            kind(&part)
        ))),
    }
}

pub fn number(game: &Object<'_>, method: &str, answer: &Object<'_>) -> PyResult<i32> {
    let number: f64 = expecting(answer.extract(), game, method, answer, "a number")?;
    if number.is_nan() {
        return Err(refused(returned(game, method, answer, "a number")));
    }
    Ok(estimate::encode(number))
}

/// Names the method if its answer could not be `converted` because of its type.
pub fn expecting<T>(
    converted: PyResult<T>,
    game: &Object<'_>,
    method: &str,
    answer: &Object<'_>,
    wanted: &str,
) -> PyResult<T> {
    converted.map_err(|error| {
        let is_type = error.is_instance_of::<PyTypeError>(game.py());
        if is_type { wrong(game, method, answer, wanted) } else { error }
    })
}

pub fn wrong(game: &Object<'_>, method: &str, answer: &Object<'_>, wanted: &str) -> PyErr {
    PyTypeError::new_err(returned(game, method, answer, wanted))
}

fn returned(game: &Object<'_>, method: &str, answer: &Object<'_>, wanted: &str) -> String {
    format!("{}.{method}() must return {wanted}, not {}", kind(game), quoted(answer))
}
