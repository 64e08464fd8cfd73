//! A game written in Python, as a [`Game`].
//!
//! The trait's methods cannot fail. So the first exception is put aside, no Python code runs after
//! it, and the search ends when it next asks for a [`failure`](Game::failure).

mod answers;
mod board;
mod class;
mod company;
pub mod contents;
mod equality;
pub mod estimate;
mod evaluations;
mod genre;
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

use crate::errors::refused;
use crate::interrupt::Pulse;
pub use answers::CHANCE;
use answers::{Mark, Turn};
pub use board::Tensor;
pub use board::sight::name;
use board::{Draughtsman, sight};
use class::Class;
use evaluations::Evaluations;
pub use genre::Genre;
use genre::{Casting, SHOWN_LATE};
pub use moves::{Move, Numbered, Report, name_of};

/// The engine keeps the last index for itself.
const MOVE_INDICES: u64 = 4095;

/// A position. The searches play only on copies, so the caller's object never changes.
pub struct PyGame {
    object: Py<PyAny>,
    known: Known,
    /// The player who moved last, as far as it is known. A roll counts as part of that turn.
    last_seat: Option<u8>,
    /// How many moves were listed on the line that led here: before this position, and with it.
    moves_before: usize,
    moves_held: AtomicUsize,
    shared: Arc<Shared>,
}

/// The answers that a search asks for several times in a position.
#[derive(Default)]
struct Known {
    turn: OnceLock<Turn>,
    /// Kept only along with the evaluations. The checker must see a key that changes.
    key: OnceLock<Key>,
    /// This and the rest are not for a duel.
    ending: OnceLock<Option<crate::outcome::Outcome>>,
    estimates: OnceLock<Box<[f64]>>,
    weights: OnceLock<Box<[(u64, f64)]>>,
}

/// What the positions of one call share.
struct Shared {
    class: Class,
    casting: Casting,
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
        let casting = Casting::new(class.genre, class.properties);
        let shared =
            Arc::new(Shared { class, casting, evaluations, draughtsman, tensor, raised, pulse });
        let object = shared.class.copy(object)?.unbind();
        Ok(Self::sharing(shared, object))
    }

    /// Other positions of the same game, which will only be read.
    pub fn others(&self, objects: &[Bound<'_, PyAny>]) -> PyResult<Vec<AnyGame>> {
        let other = |object: &Bound<'_, PyAny>| {
            Class::of(object).map(|_| {
                Self::sharing(self.shared.clone(), object.clone().unbind()).eraser().erase()
            })
        };
        objects.iter().map(other).collect()
    }

    /// This position, not a copy, as the front ends take it.
    pub fn erased(&self) -> AnyGame {
        self.with_object(self.alias()).eraser().erase()
    }

    /// The same, for work that can go on once a search has [recast](Self::recast) the game.
    pub fn erased_recasting(&self) -> AnyGame {
        self.with_object(self.alias())
            .eraser()
            .recasting(|game| Self::inside(game).recast())
            .erase()
    }

    fn eraser(self) -> Eraser<Self> {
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
        eraser.reaching_by(names::reach).labelled(label).names().open_margins().one_thread()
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

    /// The game's [failure](Game::failure), or else `result`.
    pub fn conclude<T>(&self, result: PyResult<T>) -> PyResult<T> {
        let is_mistaken = self.shared.casting.is_mistaken();
        self.unless_raised(if is_mistaken { Err(refused(SHOWN_LATE)) } else { result })
    }

    /// The same for a `result` that holds in a game of any genre.
    pub fn unless_raised<T>(&self, result: PyResult<T>) -> PyResult<T> {
        let raised = self.shared.raised.get();
        raised.map_or(result, |raised| Err(Python::attach(|py| raised.clone_ref(py))))
    }

    /// Lends the wrapper to the next state, which saves making another.
    fn with_child_state<R>(&self, mv: &Move, visit: impl FnOnce(&mut Self) -> R) -> R {
        let hold = |game: &Bound<'_, PyAny>, state: &Py<PyAny>| {
            game.setattr(intern!(game.py(), "state"), state)
        };
        let last_seat = self.last_seat_after_a_move();
        let parent = self.attempt(|game| {
            let parent = sight::state(game)?;
            let child = parent.call_method1(intern!(game.py(), "child"), (&mv.object,))?;
            hold(game, child.as_unbound()).map(|()| parent.unbind())
        });
        let mut child = self.with_object(self.alias());
        (child.moves_before, child.last_seat) = (self.moves_held.load(Relaxed), last_seat);
        let result = visit(&mut child);
        if let Some(parent) = parent {
            self.attempt(|game| hold(game, &parent));
        }
        result
    }

    fn alias(&self) -> Py<PyAny> {
        Python::attach(|py| self.object.clone_ref(py))
    }

    /// The same position in another object.
    fn with_object(&self, object: Py<PyAny>) -> Self {
        Self { last_seat: self.last_seat, ..Self::sharing(self.shared.clone(), object) }
    }

    fn last_seat_after_a_move(&self) -> Option<u8> {
        match (!self.is_duel()).then(|| self.turn())? {
            Turn::Seat(seat) => Some(seat as u8),
            Turn::Chance => self.last_seat,
        }
    }

    fn advance(&mut self, mv: &Move, last_seat: Option<u8>) {
        let next = self.attempt(|game| Ok(self.shared.class.play(game, mv)?.map(Bound::unbind)));
        if let Some(next) = next.flatten() {
            self.object = next;
        }
        (self.known, self.last_seat) = (Known::default(), last_seat);
    }

    /// A roll goes by the player before it, and the first roll of a search stands apart.
    fn mark(&self) -> Mark {
        match (self.turn(), self.last_seat) {
            (Turn::Seat(seat), _) if self.is_duel() => Mark { number: seat as u8, kinds: 2 },
            (Turn::Seat(seat), _) => Mark { number: seat as u8, kinds: 64 },
            (Turn::Chance, last) => Mark { number: last.map_or(63, |seat| 32 + seat), kinds: 64 },
        }
    }

    fn sharing(shared: Arc<Shared>, object: Py<PyAny>) -> Self {
        let (known, moves_held) = Default::default();
        Self { object, known, last_seat: None, moves_before: 0, moves_held, shared }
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
        if self.seat_to_move() == 0 { Player::FIRST } else { Player::SECOND }
    }

    fn seat_to_move(&self) -> usize {
        match self.turn() {
            Turn::Seat(seat) => seat,
            Turn::Chance => self.last_seat.map_or(0, usize::from),
        }
    }

    fn chance_to_move(&self) -> bool {
        self.turn() == Turn::Chance
    }

    fn chance_weight(&self, mv: &Move) -> f64 {
        self.weight(mv)
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        self.payoff(seat)
    }

    fn seat_estimate(&self, seat: usize) -> f64 {
        self.estimate(seat)
    }

    fn is_duel(&self) -> bool {
        self.genre() == Genre::Duel
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        let list = |mv, rank| out.push_ranked(mv, rank);
        let held = self.attempt(|game| self.shared.class.moves(game, self.moves_before, list));
        self.moves_held.store(held.unwrap_or(0), Relaxed);
    }

    fn play(&mut self, mv: Move) {
        self.advance(&mv, self.last_seat_after_a_move());
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| ending.plain)
    }

    fn evaluate(&self) -> i32 {
        if !self.shared.class.evaluates {
            return 0;
        } else if !self.is_duel() {
            return estimate::encode(self.estimate(self.seat_to_move()));
        }
        let each = || estimate::encode(self.estimate(self.seat_to_move()));
        let ask = || self.attempt(answers::evaluate).map_or(0, |it| it.unwrap_or_else(each));
        let Some(known) = &self.shared.evaluations else { return ask() };
        let key = if known.keys_are_cheap() { self.key() } else { self.known.key.get().copied() };
        key.map_or_else(ask, |key| known.get_or(key, ask))
    }

    fn has_evaluation(&self) -> bool {
        self.shared.class.evaluates
    }

    fn key(&self) -> Option<Key> {
        if let Some(key) = self.known.key.get() {
            return Some(*key);
        }
        let mover = self.shared.class.has_key.then(|| self.mark())?;
        let (key, is_int) = self.attempt(|game| self.shared.class.key(game, mover))?;
        if let Some(evaluations) = &self.shared.evaluations {
            evaluations.note_key(is_int);
            self.known.key.get_or_init(|| key);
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
        let (undoes, last_seat) = (self.shared.class.undoes, self.last_seat_after_a_move());
        let mut child = if undoes { self.with_object(self.alias()) } else { self.clone() };
        child.moves_before = self.moves_held.load(Relaxed);
        child.advance(&mv, last_seat);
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
        self.shared.casting.properties()
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        let raised = self.shared.raised.get().map(|raised| raised.to_string().into());
        raised.or_else(|| self.shared.casting.is_mistaken().then(|| SHOWN_LATE.into()))
    }
}
