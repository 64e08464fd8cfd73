//! Asking a game written in Python, and checking what it answers.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};
use secateur::{Key, Score};

use super::contents::{Contents, Opaque, Unfinished};
use super::estimate;
use crate::errors::{kind, quoted, refused};
use crate::outcome::Outcome;

pub type Object<'py> = Bound<'py, PyAny>;

/// Not -1, by which many games call their second player.
pub const CHANCE: i64 = -128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Chance,
    Seat(usize),
}

pub fn to_move(game: &Object<'_>, seats: usize) -> PyResult<Turn> {
    let answer = game.call_method0(intern!(game.py(), "to_move"))?;
    let turn = answer.extract().ok().and_then(|number| match number {
        CHANCE => Some(Turn::Chance),
        _ => usize::try_from(number).ok().filter(|seat| *seat < seats).map(Turn::Seat),
    });
    turn.ok_or_else(|| {
        let cause = match seats {
            2 => {
                returned(game, "to_move", &answer, "0 or 1")
                    + ": for a roll return secateur.CHANCE, and for more players set secateur_players"
            }
            _ => returned(game, "to_move", &answer, &format!("0 to {}, or secateur.CHANCE", seats - 1)),
        };
        if answer.is_instance_of::<PyInt>() { refused(cause) } else { PyTypeError::new_err(cause) }
    })
}

pub fn outcome(game: &Object<'_>) -> PyResult<Option<Outcome>> {
    // Every node comes here, also in a game whose methods run no Python code.
    game.py().check_signals()?;
    let answer = game.call_method0(intern!(game.py(), "outcome"))?;
    if answer.is_none() {
        return Ok(None);
    }
    let outcome = answer.cast::<Outcome>().map(|outcome| Some(outcome.get().clone()));
    outcome.map_err(|_| wrong(game, "outcome", &answer, "None or a secateur.Outcome"))
}

/// `None` for a number for each player.
pub fn evaluate(game: &Object<'_>) -> PyResult<Option<i32>> {
    let answer = game.call_method0(intern!(game.py(), "evaluate"))?;
    let is_pair = || answer.extract::<[f64; 2]>().is_ok();
    number(game, "evaluate", &answer)
        .map(Some)
        .or_else(|error| is_pair().then_some(None).ok_or(error))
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

/// Whose turn it is, as one of so many `kinds`, which are a power of two.
#[derive(Clone, Copy)]
pub struct Mark {
    pub number: u8,
    pub kinds: u8,
}

/// The key has whose turn it is mixed in, which is easy to forget. With it comes whether it was
/// an int, which a game keeps at hand rather than works out.
pub fn key(game: &Object<'_>, method: &Bound<'_, PyString>, turn: Mark) -> PyResult<(Key, bool)> {
    let key = game.call_method0(method)?;
    let is_int = key.is_exact_instance_of::<PyInt>();
    if is_int {
        let bits = key.extract::<u64>().map(u128::from).or_else(|_| key.extract());
        if let Some(bits) = bits.ok().and_then(|bits| bits.checked_mul(turn.kinds.into())) {
            return Ok((Key::exact(bits | u128::from(turn.number)), is_int));
        }
    } else if key.is_none() {
        return Err(wrong(game, method.to_str()?, &key, "something that tells positions apart"));
    }
    let source = || format!("what {}.{method}() returned", kind(game));
    Ok((Key::hash(&(contents(&key, Opaque::Refused, source)?.bytes, turn.number)), is_int))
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

pub fn returned(game: &Object<'_>, method: &str, answer: &Object<'_>, wanted: &str) -> String {
    format!("{}.{method}() must return {wanted}, not {}", kind(game), quoted(answer))
}
