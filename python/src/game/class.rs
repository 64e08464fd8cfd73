//! Calling the methods of a game written in Python, and checking what they return.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyType};
use secateur::{Key, Player, Properties};

use super::contents::{Contents, Unfinished};
use super::{Move, estimate};
use crate::errors::{kind, quoted, refused};
use crate::outcome::{self, Outcome};

const RULES: [&str; 4] = ["to_move", "moves", "play", "outcome"];

type Object<'py> = Bound<'py, PyAny>;

/// What a game's class offers.
#[expect(clippy::struct_excessive_bools, reason = "each is an optional method")]
pub struct Class {
    pub evaluates: bool,
    pub has_key: bool,
    pub undoes: bool,
    ranks: bool,
    copies: bool,
    pub properties: Properties,
    /// Whether `play` has been seen to return the next position, so that none need be copied.
    is_immutable: AtomicBool,
}

impl Class {
    pub fn of(game: &Object<'_>) -> PyResult<Self> {
        if let Ok(class) = game.cast::<PyType>() {
            let name = class.name()?;
            let cause = format!("a game is an object, not a class: write {name}()");
            return Err(PyTypeError::new_err(cause));
        }
        for name in RULES {
            if !has_method(game, name)? {
                return Err(PyTypeError::new_err(format!(
                    "{} has no method {name}(): a game needs to_move, moves, play and outcome",
                    kind(game)
                )));
            }
        }
        Ok(Self {
            evaluates: has_method(game, "evaluate")?,
            has_key: has_method(game, "key")?,
            undoes: has_method(game, "undo")?,
            ranks: has_method(game, "rank")?,
            copies: has_method(game, "copy")?,
            properties: properties(game)?,
            is_immutable: AtomicBool::new(false),
        })
    }

    pub fn is_immutable(&self) -> bool {
        self.is_immutable.load(Relaxed)
    }

    pub fn copy<'py>(&self, game: &Object<'py>) -> PyResult<Object<'py>> {
        static DEEPCOPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = game.py();
        if self.is_immutable() {
            return Ok(game.clone());
        } else if !self.copies {
            return DEEPCOPY.import(py, "copy", "deepcopy")?.call1((game,));
        }
        let copy = game.call_method0(intern!(py, "copy"))?;
        if copy.is(game) || !copy.hasattr(intern!(py, "to_move"))? {
            return Err(wrong(game, "copy", &copy, "a new game"));
        }
        Ok(copy)
    }

    /// Returns the next position if `play` does.
    pub fn play<'py>(&self, game: &Object<'py>, mv: &Move) -> PyResult<Option<Object<'py>>> {
        let next = game.call_method1(intern!(game.py(), "play"), (&mv.object,))?;
        let is_next = !next.is_none() && !next.is(game) && next.is_instance(&game.get_type())?;
        if is_next {
            self.is_immutable.store(true, Relaxed);
        } else if self.is_immutable() && !next.is(game) {
            return Err(wrong(game, "play", &next, "the next position, as it has before"));
        }
        Ok(is_next.then_some(next))
    }

    pub fn moves(&self, game: &Object<'_>, mut list: impl FnMut(Move, i32)) -> PyResult<()> {
        let py = game.py();
        let moves = game.call_method0(intern!(py, "moves"))?;
        let moves = expecting(moves.try_iter(), game, "moves", &moves, "a list or other iterable")?;
        for mv in moves {
            // A generator may never end.
            py.check_signals()?;
            let mv = mv?;
            let rank = self.ranks.then(|| game.call_method1(intern!(py, "rank"), (&mv,)));
            let rank = rank.map_or(Ok(0), |rank| number(game, "rank", &rank?))?;
            list(Move::new(mv)?, rank);
        }
        Ok(())
    }
}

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

/// The key has whose turn it is mixed in, which is easy to forget.
pub fn key(game: &Object<'_>, mover: Player) -> PyResult<Key> {
    let key = game.call_method0(intern!(game.py(), "key"))?;
    if key.is_exact_instance_of::<PyInt>() {
        let bits = key.extract::<u64>().map(u128::from).or_else(|_| key.extract());
        if let Some(bits) = bits.ok().and_then(|bits| bits.checked_mul(2)) {
            return Ok(Key::exact(bits | mover.index() as u128));
        }
    } else if key.is_none() {
        return Err(wrong(game, "key", &key, "something that tells positions apart"));
    }
    Ok(Key::hash(&(contents(game, &key)?, mover)))
}

fn properties(game: &Object<'_>) -> PyResult<Properties> {
    let declared = |name| Ok::<_, PyErr>(game.getattr_opt(name)?.filter(|value| !value.is_none()));
    let misdeclared =
        |name, wanted| PyTypeError::new_err(format!("{}.{name} must be {wanted}", kind(game)));
    let mut properties = Properties::new();
    if let Some(never) = declared("never_repeats")?
        && never.extract().map_err(|_| misdeclared("never_repeats", "True or False"))?
    {
        properties = properties.never_repeats();
    }
    if let Some(nth) = declared("drawn_at_occurrence")? {
        let nth = nth.extract().ok().filter(|nth| *nth >= 2);
        let nth = nth.ok_or_else(|| misdeclared("drawn_at_occurrence", "an int from 2 up"))?;
        properties = properties.drawn_at_occurrence(nth);
    }
    if let Some(variant) = declared("variant")? {
        properties = properties.variant(Move::new(variant)?.identity);
    }
    Ok(properties)
}

fn contents(game: &Object<'_>, object: &Object<'_>) -> PyResult<Vec<u8>> {
    let mut contents = Contents::new(usize::MAX);
    let source = || format!("what {}.key() returned", kind(game));
    match contents.write(object, 0) {
        Ok(()) => Ok(contents.bytes),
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

/// Data of the same name, such as a chess piece's `rank`, is no method.
fn has_method(game: &Object<'_>, name: &str) -> PyResult<bool> {
    Ok(game.getattr_opt(name)?.is_some_and(|method| method.is_callable()))
}

fn number(game: &Object<'_>, method: &str, answer: &Object<'_>) -> PyResult<i32> {
    let number: f64 = expecting(answer.extract(), game, method, answer, "a number")?;
    if number.is_nan() {
        return Err(refused(returned(game, method, answer, "a number")));
    }
    Ok(estimate::encode(number))
}

/// Names the method if its answer could not be `converted` because of its type.
fn expecting<T>(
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

fn wrong(game: &Object<'_>, method: &str, answer: &Object<'_>, wanted: &str) -> PyErr {
    PyTypeError::new_err(returned(game, method, answer, wanted))
}

fn returned(game: &Object<'_>, method: &str, answer: &Object<'_>, wanted: &str) -> String {
    format!("{}.{method}() must return {wanted}, not {}", kind(game), quoted(answer))
}
