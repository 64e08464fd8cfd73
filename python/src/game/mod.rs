//! A game written in Python, as a [`Game`].
//!
//! The trait's methods cannot fail. So the first exception is put aside, no Python code runs after
//! it, and the search ends when it next asks for a [`failure`](Game::failure).

mod class;
mod contents;
pub mod estimate;
mod moves;

use std::error::Error;
use std::fmt;
use std::sync::{Arc, OnceLock};

use pyo3::intern;
use pyo3::prelude::*;
use secateur::{Game, Key, Moves, Notation, Outcome, Player, Properties};

use crate::interrupt::Pulse;
use class::Class;
pub use moves::{Move, Numbered, Report};

/// The engine keeps the last index for itself.
const MOVE_INDICES: u64 = 4095;

/// A position. The searches play only on copies, so the caller's object never changes.
pub struct PyGame {
    object: Py<PyAny>,
    /// A search asks several times in each position.
    mover: OnceLock<Player>,
    shared: Arc<Shared>,
}

/// What the positions of one call share.
struct Shared {
    class: Class,
    raised: OnceLock<PyErr>,
    pulse: Pulse<{ 1 << 16 }>,
}

/// A copy of a game, made as the searches make theirs.
#[pyfunction]
pub fn copy<'py>(game: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    Class::of(game)?.copy(game)
}

impl PyGame {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let pulse = Pulse::default();
        pulse.beat(object.py())?;
        let class = Class::of(object)?;
        let shared = Arc::new(Shared { class, raised: OnceLock::new(), pulse });
        let object = shared.class.copy(object)?.unbind();
        Ok(Self { object, mover: OnceLock::new(), shared })
    }

    /// Other positions of the same game, which will only be read.
    pub fn others(&self, objects: &[Bound<'_, PyAny>]) -> PyResult<Vec<Self>> {
        let other = |object: &Bound<'_, PyAny>| {
            Class::of(object).map(|_| self.with_object(object.clone().unbind()))
        };
        objects.iter().map(other).collect()
    }

    pub fn object(&self) -> &Py<PyAny> {
        &self.object
    }

    /// Does `work` on the object, unless an exception has been raised.
    pub fn attempt<T>(&self, work: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        if self.shared.raised.get().is_some() {
            return None;
        }
        let done = Python::attach(|py| {
            self.shared.pulse.beat(py).and_then(|()| work(self.object.bind(py)))
        });
        done.map_err(|error| self.shared.raised.set(error)).ok()
    }

    /// The exception that was raised, or else `result`.
    pub fn conclude<T>(&self, result: PyResult<T>) -> PyResult<T> {
        let raised = self.shared.raised.get();
        raised.map_or(result, |raised| Err(Python::attach(|py| raised.clone_ref(py))))
    }

    fn alias(&self) -> Py<PyAny> {
        Python::attach(|py| self.object.clone_ref(py))
    }

    fn with_object(&self, object: Py<PyAny>) -> Self {
        Self { object, mover: OnceLock::new(), shared: self.shared.clone() }
    }
}

impl Clone for PyGame {
    fn clone(&self) -> Self {
        let copy = self.attempt(|game| Ok(self.shared.class.copy(game)?.unbind()));
        self.with_object(copy.unwrap_or_else(|| self.alias()))
    }
}

impl Game for PyGame {
    type Move = Move;

    fn to_move(&self) -> Player {
        *self.mover.get_or_init(|| self.attempt(class::to_move).unwrap_or_default())
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        self.attempt(|game| self.shared.class.moves(game, |mv, rank| out.push_ranked(mv, rank)));
    }

    fn play(&mut self, mv: Move) {
        let next = self.attempt(|game| Ok(self.shared.class.play(game, &mv)?.map(Bound::unbind)));
        if let Some(next) = next.flatten() {
            self.object = next;
        }
        self.mover.take();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.attempt(class::outcome).unwrap_or(Some(Outcome::DRAW))
    }

    fn evaluate(&self) -> i32 {
        self.shared.class.evaluates.then(|| self.attempt(class::evaluate)).flatten().unwrap_or(0)
    }

    fn key(&self) -> Option<Key> {
        let mover = self.shared.class.has_key.then(|| self.to_move())?;
        self.attempt(|game| class::key(game, mover))
    }

    fn with_move<R>(&mut self, mv: Move, visit: impl FnOnce(&mut Self) -> R) -> R {
        let undoes = self.shared.class.undoes;
        let mut child = if undoes { self.with_object(self.alias()) } else { self.clone() };
        child.play(mv.clone());
        let result = visit(&mut child);
        if undoes && child.object.is(&self.object) {
            self.attempt(|game| {
                game.call_method1(intern!(game.py(), "undo"), (mv.object,)).map(drop)
            });
        }
        result
    }

    fn move_index(&self, mv: &Move) -> Option<usize> {
        Some((mv.identity % MOVE_INDICES) as usize)
    }

    fn properties(&self) -> Properties {
        self.shared.class.properties
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        self.shared.raised.get().map(|_| "an exception was raised".into())
    }
}

impl Notation for PyGame {
    fn move_name(&self, mv: &Move) -> String {
        self.attempt(|game| text_of(mv.object.bind(game.py()))).unwrap_or_default()
    }

    fn player_name(&self, player: Player) -> String {
        format!("player {}", player.index())
    }
}

impl fmt::Display for PyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.attempt(text_of).unwrap_or_default())
    }
}

/// What `str` gives, without the address that would make two runs differ.
fn text_of(object: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = object.str()?.to_string_lossy().into_owned();
    let is_default = text.starts_with('<') && text.contains(" object at 0x");
    Ok(if is_default { crate::errors::kind(object) } else { text })
}
