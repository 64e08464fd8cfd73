//! What the class of a game written in Python offers, and the calls that depend on it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};
use secateur::internal::MOST_SEATS;
use secateur::{Key, Properties, Score};

use super::answers::{self, Mark, Object, contents, expecting, number, wrong};
use super::contents::Opaque;
use super::genre::Genre;
use super::moves::{Lookalikes, Move};
use crate::errors::{kind, refused};

const RULES: [&str; 4] = ["to_move", "moves", "play", "outcome"];
/// A search holds the moves of every position on its line.
const MAX_MOVES: usize = 5_000_000;

/// What a game's class offers.
#[expect(clippy::struct_excessive_bools, reason = "each is an optional method")]
pub struct Class {
    pub evaluates: bool,
    pub has_key: bool,
    pub has_symmetric_key: bool,
    pub undoes: bool,
    pub has_bounds: bool,
    pub banks: bool,
    pub ranks: bool,
    pub has_noisy_moves: bool,
    pub has_threats: bool,
    pub counts_plies: bool,
    pub has_board: bool,
    /// Whether a model can see it.
    pub is_seen: bool,
    /// Whether it is `from_open_spiel`'s, whose `state` a search can use without the wrapper.
    pub is_open_spiel: bool,
    pub names_moves: bool,
    /// Whether its moves and positions are written for people.
    pub is_spoken: bool,
    copies: bool,
    pub weighs: bool,
    pub seats: usize,
    /// What it declares itself to be.
    pub genre: Genre,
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
        let (has_key, has_symmetric_key) =
            (has_method(game, "key")?, has_method(game, "secateur_symmetric_key")?);
        if has_symmetric_key && !has_key {
            return Err(PyTypeError::new_err(format!(
                "{}.secateur_symmetric_key() needs key() too, which tells mirror images apart",
                kind(game)
            )));
        }
        let has_board = has_method(game, "secateur_board")?;
        let is_open_spiel = game.hasattr(intern!(game.py(), "_secateur_open_spiel"))?;
        let weighs = has_method(game, "secateur_weight")?;
        let (properties, seats, genre) = company(game, properties(game)?)?;
        Ok(Self {
            weighs,
            seats,
            genre: genre.max(if weighs { Genre::Opposed } else { Genre::Duel }),
            evaluates: has_method(game, "evaluate")?,
            has_key,
            has_symmetric_key,
            undoes: has_method(game, "undo")?,
            has_bounds: has_method(game, "score_bounds")?,
            banks: has_method(game, "banked")?,
            ranks: has_method(game, "rank")?,
            has_noisy_moves: has_method(game, "secateur_noisy_moves")?,
            has_threats: has_method(game, "secateur_threatened")?,
            counts_plies: has_method(game, "secateur_plies_left")?,
            has_board,
            is_seen: if is_open_spiel { has_method(game, "_tensor")? } else { has_board },
            is_open_spiel,
            names_moves: has_method(game, "secateur_move_name")?,
            is_spoken: false,
            copies: has_method(game, "copy")?,
            properties,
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

    /// With the key comes whether it is cheap. One for all mirror images takes work, even as an int.
    pub fn key(&self, game: &Object<'_>, mover: Mark) -> PyResult<(Key, bool)> {
        let py = game.py();
        let (mut key, mut is_cheap) = answers::key(game, intern!(py, "key"), mover)?;
        if self.has_symmetric_key {
            let (shared, _) = answers::key(game, intern!(py, "secateur_symmetric_key"), mover)?;
            (key, is_cheap) = (key.symmetric(shared), false);
        }
        if self.banks {
            key = key.banked(answers::banked(game)?);
        }
        Ok((key, is_cheap))
    }

    /// Returns the next position if `play` does.
    pub fn play<'py>(&self, game: &Object<'py>, mv: &Move) -> PyResult<Option<Object<'py>>> {
        let next = game.call_method1(intern!(game.py(), "play"), (&mv.object,))?;
        let is_next = !next.is_none() && !next.is(game) && is_position(&next, game)?;
        if is_next {
            self.is_immutable.store(true, Relaxed);
        } else if self.is_immutable() && !next.is(game) {
            return Err(wrong(game, "play", &next, "the next position, as it has before"));
        }
        Ok(is_next.then_some(next))
    }

    /// `held` counts the moves of the line's earlier positions, and comes back with these added.
    pub fn moves(
        &self,
        game: &Object<'_>,
        held: usize,
        list: impl FnMut(Move, i32),
    ) -> PyResult<usize> {
        self.listed(game, intern!(game.py(), "moves"), held, &mut Lookalikes::default(), list)
    }

    /// The engine would take one of negative rank for a blunder, but a Python game's ranks have
    /// only an order.
    pub fn noisy_moves(&self, game: &Object<'_>, mut list: impl FnMut(Move, i32)) -> PyResult<()> {
        let (method, mut lookalikes) =
            (intern!(game.py(), "secateur_noisy_moves"), Lookalikes::default());
        self.listed(game, method, 0, &mut lookalikes, |mv, rank| list(mv, rank.max(0)))?;
        if lookalikes.is_empty() {
            return Ok(());
        }
        Err(refused(format!(
            "{}.{method}() gives a move that is too large to find in moves(): \
             name a square, and not the objects on it",
            kind(game)
        )))
    }

    fn listed(
        &self,
        game: &Object<'_>,
        method: &Bound<'_, PyString>,
        mut held: usize,
        lookalikes: &mut Lookalikes,
        mut list: impl FnMut(Move, i32),
    ) -> PyResult<usize> {
        let (py, moves) = (game.py(), game.call_method0(method)?);
        let method = method.to_str()?;
        let moves = expecting(moves.try_iter(), game, method, &moves, "a list or other iterable")?;
        for mv in moves {
            held += 1;
            if held > MAX_MOVES {
                return Err(refused(format!(
                    "{}.{method}() gives over {MAX_MOVES} moves along one line of play",
                    kind(game)
                )));
            }
            let mv = mv?;
            let rank = self.ranks.then(|| game.call_method1(intern!(py, "rank"), (&mv,)));
            let rank = rank.map_or(Ok(0), |rank| number(game, "rank", &rank?))?;
            list(Move::among(mv, lookalikes)?, rank);
        }
        Ok(held)
    }
}

/// The next position may be of another class, such as a base class or that of a later phase.
fn is_position(answer: &Object<'_>, game: &Object<'_>) -> PyResult<bool> {
    Ok(answer.is_instance(&game.get_type())? || has_method(answer, "to_move")?)
}

pub fn attribute<'py>(game: &Object<'py>, name: &str) -> PyResult<Option<Object<'py>>> {
    Ok(game.getattr_opt(name)?.filter(|value| !value.is_none()))
}

fn misdeclared(game: &Object<'_>, name: &str, wanted: &str) -> PyErr {
    PyTypeError::new_err(format!("{}.{name} must be {wanted}", kind(game)))
}

/// Adds the players, teams and payoffs that the game declares, and counts the players.
fn company(game: &Object<'_>, mut properties: Properties) -> PyResult<(Properties, usize, Genre)> {
    let (mut seats, mut genre) = (None, Genre::Duel);
    if let Some(given) = attribute(game, "secateur_payoffs")? {
        let is_range = |[least, most]: &[f64; 2]| least <= most;
        let wanted = "the least and the greatest payoff, as in (0, 10)";
        let range = given.extract().ok().filter(is_range);
        let [least, most] = range.ok_or_else(|| misdeclared(game, "secateur_payoffs", wanted))?;
        (properties, genre) = (properties.payoffs_between(least, most), Genre::Opposed);
    }
    if let Some(given) = attribute(game, "secateur_players")? {
        let wanted = format!("an int from 1 to {MOST_SEATS}");
        let count = given.extract().ok().filter(|count| (1..=MOST_SEATS).contains(count));
        seats = Some(count.ok_or_else(|| misdeclared(game, "secateur_players", &wanted))?);
    }
    if let Some(given) = attribute(game, "secateur_teams")? {
        let fits = |teams: &Vec<usize>| {
            (1..=MOST_SEATS).contains(&teams.len()) && seats.is_none_or(|it| it == teams.len())
        };
        let wanted = "a team's number for each of the players, as in (0, 1, 0, 1)";
        let teams = given.extract().ok().filter(fits);
        let teams = teams.ok_or_else(|| misdeclared(game, "secateur_teams", wanted))?;
        return Ok((properties.teams(&teams), teams.len(), Genre::Seated));
    }
    Ok(match seats {
        None | Some(2) => (properties, 2, genre),
        Some(seats) => (properties.players(seats), seats, Genre::Seated),
    })
}

fn properties(game: &Object<'_>) -> PyResult<Properties> {
    let declared = |name| attribute(game, name);
    let misdeclared = |name, wanted| misdeclared(game, name, wanted);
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
    if let Some(most) = declared("max_margin")? {
        let most = most.extract().ok().filter(|most| (1..=Score::MAX_MARGIN).contains(most));
        let most = most.ok_or_else(|| misdeclared("max_margin", "an int from 1 to 20000"))?;
        properties = properties.margins_up_to(most);
    }
    if let Some(variant) = declared("variant")? {
        let source = || format!("{}.variant", kind(game));
        properties = properties.variant(contents(&variant, Opaque::Address, source)?.digest());
    }
    Ok(properties)
}

/// Data of the same name, such as a chess piece's `rank`, is no method.
pub fn has_method(game: &Object<'_>, name: &str) -> PyResult<bool> {
    Ok(game.getattr_opt(name)?.is_some_and(|method| method.is_callable()))
}
