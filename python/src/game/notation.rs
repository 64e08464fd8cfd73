//! How a game written in Python is shown. Files go by `str`, and people get the best there is.

use std::fmt;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use secateur::{Notation, Player};

use super::answers::Object;
use super::{Move, PyGame, name_of};
use crate::errors::quoted;

impl Notation for PyGame {
    fn move_name(&self, mv: &Move) -> String {
        let class = &self.shared.class;
        let name = self.attempt(|game| {
            if class.is_spoken && class.names_moves {
                name_of(
                    &game.call_method1(intern!(game.py(), "secateur_move_name"), (&mv.object,))?,
                )
            } else {
                name_of(mv.object.bind(game.py()))
            }
        });
        name.unwrap_or_default()
    }

    fn player_name(&self, player: Player) -> String {
        format!("player {}", player.index())
    }
}

impl fmt::Display for PyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = if self.shared.class.is_spoken { self.picture() } else { self.attempt(name_of) };
        f.write_str(&text.unwrap_or_default())
    }
}

impl PyGame {
    /// The first that the game has of `__str__`, a board, `__repr__` and attributes.
    fn picture(&self) -> Option<String> {
        let has = |method| self.attempt(|game| defines(game, &PyString::new(game.py(), method)));
        if self.has_board() && !has("__str__")? {
            Some(self.board().ok()?.to_string())
        } else if has("__str__")? || has("__repr__")? {
            self.attempt(|game| Ok(game.str()?.to_string_lossy().trim_end().to_owned()))
        } else {
            self.attempt(attributes)
        }
    }
}

/// Whether the class has a method of its own in place of `object`'s.
pub fn defines(game: &Object<'_>, method: &Bound<'_, PyString>) -> PyResult<bool> {
    let own = game.get_type().getattr(method)?;
    Ok(!own.is_none() && !own.is(game.py().get_type::<PyAny>().getattr(method)?))
}

fn attributes(game: &Object<'_>) -> PyResult<String> {
    let Some(all) = game.getattr_opt("__dict__")? else { return Ok(String::new()) };
    let line = |(name, value): (Object<'_>, Object<'_>)| format!("{name}: {}", quoted(&value));
    let lines = all.cast::<PyDict>()?.iter().map(line).filter(|line| !line.starts_with('_'));
    Ok(lines.collect::<Vec<_>>().join("\n"))
}
