//! How a game ends.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use secateur::{Player, Score};

use crate::errors::{quoted, refused};

/// How a game ended: `Outcome.win(player)`, `Outcome.DRAW` or `Outcome.margin(player, lead)`.
#[pyclass(frozen, eq, hash, module = "secateur")]
#[derive(PartialEq, Eq, Hash)]
pub struct Outcome(pub secateur::Outcome);

#[pymethods]
impl Outcome {
    /// Nobody won.
    #[classattr]
    const DRAW: Self = Self(secateur::Outcome::DRAW);

    /// A win without a margin, which the winner hurries towards and the loser delays.
    #[staticmethod]
    fn win(winner: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(secateur::Outcome::win(given_player(winner)?)))
    }

    /// The game ended with `player` ahead by `lead`: behind if negative, drawn if zero.
    #[staticmethod]
    fn margin(player: &Bound<'_, PyAny>, lead: i64) -> PyResult<Self> {
        if lead.unsigned_abs() > Score::MAX_MARGIN.into() {
            return Err(refused(format!("a margin is at most {}, not {lead}", Score::MAX_MARGIN)));
        }
        Ok(Self(secateur::Outcome::margin(given_player(player)?, lead as i32)))
    }

    /// Who won, 0 or 1, or `None` for a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(Player::index)
    }

    /// By how much, or `None` for a draw or a win without a margin.
    #[getter]
    fn winning_margin(&self) -> Option<u32> {
        self.0.winning_margin()
    }

    fn __repr__(&self) -> String {
        match (self.winner(), self.winning_margin()) {
            (None, _) => "Outcome.DRAW".to_owned(),
            (Some(winner), None) => format!("Outcome.win({winner})"),
            (Some(winner), Some(lead)) => format!("Outcome.margin({winner}, {lead})"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let class = py.get_type::<Self>();
        match (self.winner(), self.winning_margin()) {
            (Some(winner), None) => (class.getattr("win")?, (winner,)).into_pyobject(py),
            (winner, lead) => (class.getattr("margin")?, (winner.unwrap_or(0), lead.unwrap_or(0)))
                .into_pyobject(py),
        }
    }
}

/// The player with this number.
pub fn player(number: i64) -> Option<Player> {
    [Player::FIRST, Player::SECOND].get(usize::try_from(number).ok()?).copied()
}

fn given_player(number: &Bound<'_, PyAny>) -> PyResult<Player> {
    let player = number.extract().ok().and_then(player);
    player.ok_or_else(|| refused(format!("a player is 0 or 1, not {}", quoted(number))))
}
