//! A game in progress, built in or written in Python, as people are shown it.

use pyo3::prelude::*;
use secateur::{Game, MoveList, Record, Stop};
use secateur_front::{AnyGame, AnyMove, Position};

use crate::errors::{quoted, refused};
use crate::game::{Move, PyGame};
use crate::{interrupt, position};

pub struct Subject {
    pub position: Position,
    /// The start, if the game is written in Python.
    pub own: Option<PyGame>,
}

impl Subject {
    /// A built-in position with its past, or a game written in Python after these `moves`.
    pub fn new(game: &Bound<'_, PyAny>, moves: Vec<Bound<'_, PyAny>>) -> PyResult<Self> {
        Self::erasing(game, &moves, PyGame::erased)
    }

    /// The same with another way to `erase` a game written in Python.
    pub fn erasing(
        game: &Bound<'_, PyAny>,
        moves: &[Bound<'_, PyAny>],
        erase: fn(&PyGame) -> AnyGame,
    ) -> PyResult<Self> {
        if let Some(position) = position::Position::of(game) {
            return Ok(Self { position, own: None });
        }
        let start = PyGame::spoken(game)?;
        let record = start.recasting(|| Self::replay(erase(&start.clone()), moves));
        Ok(Self { position: start.conclude(record)?.into(), own: Some(start) })
    }

    fn replay(start: AnyGame, moves: &[Bound<'_, PyAny>]) -> PyResult<Record<AnyGame>> {
        let mut record = Record::new(start);
        for (number, given) in (1..).zip(moves) {
            let (now, mv) = (record.position(), AnyMove::new(Move::new(given.clone())?));
            now.to_move();
            let cause = if now.outcome().is_some() && !now.drawn_by_rule() {
                "comes after the end of the game"
            } else if MoveList::new().fill(|out| now.moves(out)).any(|(legal, _)| legal == mv) {
                record.play(mv);
                continue;
            } else {
                "is not legal"
            };
            return Err(refused(format!("move {number}: {} {cause}", quoted(given))));
        }
        Ok(record)
    }

    /// Takes a game written in Python for what it was when `model` learned it.
    pub fn cast_as(&self, model: Option<&secateur_learn::Model>) {
        self.own.iter().for_each(|game| game.cast_as(model));
    }

    /// Does `work` until the game has stayed what it was taken for.
    pub fn recasting<T>(&self, mut work: impl FnMut() -> T) -> T {
        match &self.own {
            Some(game) => game.recasting(work),
            None => work(),
        }
    }

    /// The exception that the game raised, or else `result`.
    pub fn conclude<T>(&self, result: PyResult<T>) -> PyResult<T> {
        match &self.own {
            Some(game) => game.conclude(result),
            None => result,
        }
    }

    /// Does work that heeds `stop`, so that Ctrl-C ends it.
    pub fn run<R: Send>(
        &self,
        py: Python<'_>,
        stop: &Stop,
        work: impl FnOnce() -> R + Send,
    ) -> PyResult<R> {
        match &self.own {
            Some(game) => game.conclude(Ok(interrupt::with_stack(work))),
            None => interrupt::watch(py, stop, |_| work(), |_, ()| Ok(())),
        }
    }
}
