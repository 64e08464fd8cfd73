//! A game written in Python, as a [`Game`].
//!
//! The trait's methods cannot fail. So the first exception is put aside, no Python code runs after
//! it, and the search ends when it next asks for a [`failure`](Game::failure).

mod answers;
mod board;
mod class;
pub mod contents;
mod equality;
pub mod estimate;
mod evaluations;
mod moves;
mod names;
mod notation;

use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use secateur::internal::Diagram;
use secateur::{Game, Key, LayoutError, Moves, Node, Outcome, Player, Probe, Properties};
use secateur_front::{AnyGame, Eraser};

use crate::interrupt::Pulse;
pub use answers::to_move;
pub use board::Tensor;
pub use board::sight::name;
use board::{Draughtsman, sight};
use class::Class;
use evaluations::Evaluations;
pub use moves::{Move, Numbered, Report, name_of};

/// The engine keeps the last index for itself.
const MOVE_INDICES: u64 = 4095;

/// A position. The searches play only on copies, so the caller's object never changes.
pub struct PyGame {
    object: Py<PyAny>,
    /// A search asks several times in each position.
    mover: OnceLock<Player>,
    /// Kept only along with the evaluations. The checker must see a key that changes.
    key: OnceLock<Key>,
    /// How many moves were listed on the line that led here: before this position, and with it.
    moves_before: usize,
    moves_held: AtomicUsize,
    shared: Arc<Shared>,
}

/// What the positions of one call share.
struct Shared {
    class: Class,
    evaluations: Option<Evaluations>,
    draughtsman: Draughtsman,
    tensor: PyOnceLock<Py<Tensor>>,
    raised: OnceLock<PyErr>,
    pulse: Pulse<{ 1 << 16 }>,
}

impl PyGame {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::of_class(object, Class::of(object)?, None)
    }

    /// A game whose four rule methods call none of its hooks.
    pub fn unranked(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut class = Class::of(object)?;
        class.ranks = false;
        Self::of_class(object, class, None)
    }

    /// A game that trusts its keys, so that it need not evaluate a position twice.
    pub fn remembering(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::of_class(object, Class::of(object)?, Some(Evaluations::default()))
    }

    /// A game whose moves and positions are written for people, and not for files.
    pub fn spoken(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut class = Class::of(object)?;
        class.is_spoken = true;
        Self::of_class(object, class, None)
    }

    fn of_class(
        object: &Bound<'_, PyAny>,
        class: Class,
        evaluations: Option<Evaluations>,
    ) -> PyResult<Self> {
        let pulse = Pulse::default();
        pulse.beat(object.py())?;
        let (draughtsman, raised) = Default::default();
        let tensor = PyOnceLock::new();
        let shared = Arc::new(Shared { class, evaluations, draughtsman, tensor, raised, pulse });
        let object = shared.class.copy(object)?.unbind();
        Ok(Self::sharing(shared, object))
    }

    /// Other positions of the same game, which will only be read.
    pub fn others(&self, objects: &[Bound<'_, PyAny>]) -> PyResult<Vec<AnyGame>> {
        let other = |object: &Bound<'_, PyAny>| {
            Class::of(object).map(|_| self.with_object(object.clone().unbind()).erase())
        };
        objects.iter().map(other).collect()
    }

    /// This position, not a copy, as the front ends take it.
    pub fn erased(&self) -> AnyGame {
        self.with_object(self.alias()).erase()
    }

    fn erase(self) -> AnyGame {
        let Class { has_board, is_seen, .. } = self.shared.class;
        let solves_by_board = self.solves_by_board();
        let has_evaluation = self.has_evaluation();
        let mut eraser = Eraser::new(self).solver().equality();
        if has_evaluation {
            eraser = eraser.estimates(estimate::decode);
        }
        if has_board {
            eraser = eraser.board_by(|game| Self::inside(game).board());
        }
        if is_seen {
            eraser = eraser.sight(sight::SIGHT);
        }
        if solves_by_board {
            eraser = eraser.solving_by(|solver| solver.board_by(Self::board));
        }
        let label = |game: &AnyGame| Self::inside(game).attempt(name).unwrap_or_default();
        eraser.reaching_by(names::reach).labelled(label).names().open_margins().one_thread().erase()
    }

    /// The game that was [erased](Self::erased).
    pub fn inside(game: &AnyGame) -> &Self {
        game.downcast().expect("the game is written in Python")
    }

    pub fn has_board(&self) -> bool {
        self.shared.class.has_board
    }

    /// An observation tensor does not always make a board.
    pub fn solves_by_board(&self) -> bool {
        self.has_board() && !self.shared.class.is_open_spiel
    }

    /// After an exception, which is put aside, it is a blank one.
    pub fn board(&self) -> Result<Diagram, LayoutError> {
        let mover = self.to_move();
        self.attempt(|game| self.shared.draughtsman.draw(game, mover)).map_or_else(board::blank, Ok)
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

    /// Lends the wrapper to the next state, which saves making another.
    fn with_child_state<R>(&self, mv: &Move, visit: impl FnOnce(&mut Self) -> R) -> R {
        let hold = |game: &Bound<'_, PyAny>, state: &Py<PyAny>| {
            game.setattr(intern!(game.py(), "state"), state)
        };
        let parent = self.attempt(|game| {
            let parent = sight::state(game)?;
            let child = parent.call_method1(intern!(game.py(), "child"), (&mv.object,))?;
            hold(game, child.as_unbound()).map(|()| parent.unbind())
        });
        let mut child = self.with_object(self.alias());
        child.moves_before = self.moves_held.load(Relaxed);
        let result = visit(&mut child);
        if let Some(parent) = parent {
            self.attempt(|game| hold(game, &parent));
        }
        result
    }

    fn alias(&self) -> Py<PyAny> {
        Python::attach(|py| self.object.clone_ref(py))
    }

    fn with_object(&self, object: Py<PyAny>) -> Self {
        Self::sharing(self.shared.clone(), object)
    }

    fn sharing(shared: Arc<Shared>, object: Py<PyAny>) -> Self {
        let (mover, key, moves_held) = Default::default();
        Self { object, mover, key, moves_before: 0, moves_held, shared }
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
        *self.mover.get_or_init(|| self.attempt(answers::to_move).unwrap_or_default())
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        let list = |mv, rank| out.push_ranked(mv, rank);
        let held = self.attempt(|game| self.shared.class.moves(game, self.moves_before, list));
        self.moves_held.store(held.unwrap_or(0), Relaxed);
    }

    fn play(&mut self, mv: Move) {
        let next = self.attempt(|game| Ok(self.shared.class.play(game, &mv)?.map(Bound::unbind)));
        if let Some(next) = next.flatten() {
            self.object = next;
        }
        self.mover.take();
        self.key.take();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.attempt(answers::outcome).unwrap_or(Some(Outcome::DRAW))
    }

    fn evaluate(&self) -> i32 {
        if !self.shared.class.evaluates {
            return 0;
        }
        let ask = || self.attempt(answers::evaluate).unwrap_or(0);
        let Some(known) = &self.shared.evaluations else { return ask() };
        let key = if known.keys_are_cheap() { self.key() } else { self.key.get().copied() };
        key.map_or_else(ask, |key| known.get_or(key, ask))
    }

    fn has_evaluation(&self) -> bool {
        self.shared.class.evaluates
    }

    fn key(&self) -> Option<Key> {
        if let Some(key) = self.key.get() {
            return Some(*key);
        }
        let mover = self.shared.class.has_key.then(|| self.to_move())?;
        let (key, is_int) = self.attempt(|game| self.shared.class.key(game, mover))?;
        if let Some(evaluations) = &self.shared.evaluations {
            evaluations.note_key(is_int);
            self.key.get_or_init(|| key);
        }
        Some(key)
    }

    fn probe(&self, node: &Node) -> Probe<Move> {
        if let Some(outcome) = self.outcome() {
            return Probe::over(outcome, self.to_move());
        }
        // Only the solver gains enough from bounds to pay for the call.
        let is_wanted = self.shared.class.has_bounds && node.target().is_some();
        let bounds = is_wanted.then(|| self.attempt(answers::score_bounds)).flatten();
        bounds
            .map_or_else(Probe::open, |(lower, upper)| Probe::open().at_least(lower).at_most(upper))
    }

    fn with_move<R>(&mut self, mv: Move, visit: impl FnOnce(&mut Self) -> R) -> R {
        if self.shared.class.is_open_spiel {
            return self.with_child_state(&mv, visit);
        }
        let undoes = self.shared.class.undoes;
        let mut child = if undoes { self.with_object(self.alias()) } else { self.clone() };
        child.moves_before = self.moves_held.load(Relaxed);
        child.play(mv.clone());
        let result = visit(&mut child);
        if undoes && child.object.is(&self.object) {
            self.attempt(|game| {
                game.call_method1(intern!(game.py(), "undo"), (mv.object,)).map(drop)
            });
        }
        result
    }

    fn noisy_moves(&self, out: &mut Moves<'_, Move>) {
        if self.shared.class.has_noisy_moves {
            self.attempt(|game| {
                self.shared.class.noisy_moves(game, |mv, rank| out.push_ranked(mv, rank))
            });
        }
    }

    fn threatened(&self) -> bool {
        self.shared.class.has_threats && self.attempt(answers::threatened).unwrap_or(false)
    }

    fn plies_left(&self) -> Option<u32> {
        self.shared.class.counts_plies.then(|| self.attempt(answers::plies_left))??
    }

    fn drawn_by_rule(&self) -> bool {
        self.plies_left() == Some(0)
            && self.outcome() == Some(Outcome::DRAW)
            && self.attempt(|game| self.shared.class.moves(game, 0, |_, _| {})) > Some(0)
    }

    fn move_index(&self, mv: &Move) -> Option<usize> {
        Some((mv.identity % MOVE_INDICES) as usize)
    }

    fn properties(&self) -> Properties {
        self.shared.class.properties
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        self.shared.raised.get().map(|raised| raised.to_string().into())
    }
}
