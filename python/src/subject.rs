//! A game in progress, built in or written in Python, as people are shown it.

use pyo3::prelude::*;
use secateur::{Game, MoveList, Record, Stop};
use secateur_front::{AnyMove, Position};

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
        if let Some(position) = position::Position::of(game) {
            return Ok(Self { position, own: None });
        }
        let start = PyGame::spoken(game)?;
        let mut record = Record::new(start.clone().erased());
        for (number, given) in (1..).zip(moves) {
            let (now, mv) = (record.position(), AnyMove::new(Move::new(given.clone())?));
            let cause = if now.outcome().is_some() && !now.drawn_by_rule() {
                "comes after the end of the game"
            } else if MoveList::new().fill(|out| now.moves(out)).any(|(legal, _)| legal == mv) {
                record.play(mv);
                continue;
            } else {
                "is not legal"
            };
            return start
                .conclude(Err(refused(format!("move {number}: {} {cause}", quoted(&given)))));
        }
        start.conclude(Ok(()))?;
        Ok(Self { position: record.into(), own: Some(start) })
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
