//! Reviewing a game.

use std::fmt;

use pyo3::prelude::*;
use secateur::Notation;
use secateur_front::review::{self as front, Reviewing};
use secateur_front::{AnyGame, AnyMove};
use secateur_shell::internal::review_text;
use serde::Serialize;

use crate::errors::of_search;
use crate::game::{Numbered, Report};
use crate::model::{Model, inner};
use crate::searches::Limits;
use crate::subject::Subject;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    depth: Option<u32>,
    margin: Option<f64>,
    threads: usize,
    hash_mib: usize,
    model: Option<Model>,
}

/// The review of a built-in position's past, or of `moves`, and its text.
#[pyfunction]
pub fn review(
    game: &Bound<'_, PyAny>,
    moves: Vec<Bound<'_, PyAny>>,
    limits: Limits<'_>,
    settings: Settings,
) -> PyResult<(Report, String)> {
    let Settings { depth, margin, threads, hash_mib, model } = settings;
    let model = inner(model);
    let subject = Subject::new(game, moves)?;
    subject.cast_as(model.as_ref());
    let (time, nodes, stop) = (limits.time(), limits.nodes, limits.stop());
    let asked = Reviewing {
        depth,
        nodes,
        time,
        stop,
        margin,
        model,
        threads,
        hash_mib,
        ..Reviewing::default()
    };
    let position = &subject.position;
    let work = || {
        if subject.own.is_none() {
            let found = front::review(position, &asked, &AnyGame::move_name, &mut |_| {});
            let found = found.map_err(of_search)?;
            return Ok(((crate::json(&found)?, None), review_text(position, &found)));
        }
        let style = Numbered::default();
        let name = |game: &AnyGame, mv: &AnyMove| Named {
            number: style.erased(mv),
            name: game.move_name(mv),
        };
        let found = front::review(position, &asked, &name, &mut |_| {}).map_err(of_search)?;
        Ok((style.report(&found)?, review_text(position, &found)))
    };
    subject.recasting(|| subject.run(game.py(), &asked.stop, work))?
}

/// A move that is a number in JSON, and a name in text.
#[derive(Clone, Serialize)]
#[serde(transparent)]
struct Named {
    number: usize,
    #[serde(skip)]
    name: String,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
