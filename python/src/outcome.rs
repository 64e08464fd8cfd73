//! How a game ends.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use secateur::internal::MOST_SEATS;
use secateur::{Player, Score};

use crate::errors::{quoted, refused};

/// How a game ended: `Outcome.win(player)`, `Outcome.DRAW`, `Outcome.margin(player, lead)` or
/// `Outcome.payoffs([...])`.
#[pyclass(frozen, eq, hash, module = "secateur")]
#[derive(Clone, PartialEq)]
pub struct Outcome {
    /// With payoffs, a win for the one player who gets most, or else a draw.
    pub plain: secateur::Outcome,
    pub paid: Option<Arc<[f64]>>,
}

#[pymethods]
impl Outcome {
    /// Nobody won.
    #[classattr]
    pub const DRAW: Self = Self::of(secateur::Outcome::DRAW);

    /// A win without a margin, which the winner hurries towards and the loser delays.
    #[staticmethod]
    fn win(winner: &Bound<'_, PyAny>) -> PyResult<Self> {
        let seat = winner.extract().ok().filter(|seat| *seat < MOST_SEATS);
        let refuse =
            || refused(format!("a player is 0 to {}, not {}", MOST_SEATS - 1, quoted(winner)));
        Ok(Self::of(secateur::Outcome::won_by(seat.ok_or_else(refuse)?)))
    }

    /// The game ended with `player` ahead by `lead`: behind if negative, drawn if zero.
    #[staticmethod]
    fn margin(player: &Bound<'_, PyAny>, lead: i64) -> PyResult<Self> {
        if lead.unsigned_abs() > Score::MAX_MARGIN.into() {
            return Err(refused(format!("a margin is at most {}, not {lead}", Score::MAX_MARGIN)));
        }
        let side = player.extract::<usize>().ok();
        let side = side.and_then(|seat| [Player::FIRST, Player::SECOND].get(seat).copied());
        let refuse = || {
            let given = quoted(player);
            refused(format!("a margin is for player 0 or 1, not {given}: use Outcome.payoffs"))
        };
        Ok(Self::of(secateur::Outcome::margin(side.ok_or_else(refuse)?, lead as i32)))
    }

    /// The game pays each player a number, from player 0 on. Each plays for its own.
    #[staticmethod]
    fn payoffs(payoffs: &Bound<'_, PyAny>) -> PyResult<Self> {
        let cause = || {
            let given = quoted(payoffs);
            format!("payoffs are a list of 1 to {MOST_SEATS} finite numbers, not {given}")
        };
        // A dict would give its keys, and a set has no order.
        let is_unordered = payoffs.is_instance_of::<PyDict>() || payoffs.hasattr("union")?;
        let each = payoffs.try_iter().ok().filter(|_| !is_unordered);
        let each = each.ok_or_else(|| PyTypeError::new_err(cause()))?.take(MOST_SEATS + 1);
        let read = |it: Bound<'_, PyAny>| it.extract().map_err(|_| PyTypeError::new_err(cause()));
        let paid = each.map(|it| read(it?)).collect::<PyResult<Vec<f64>>>()?;
        if !(1..=MOST_SEATS).contains(&paid.len()) || !paid.iter().all(|it| it.is_finite()) {
            return Err(refused(cause()));
        }
        Ok(Self::paying(&paid))
    }

    /// Who won, or `None` for a draw. With payoffs, the player who gets more than all others.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.plain.winning_seat()
    }

    /// By how much, or `None` for a draw or a win without a margin.
    #[getter]
    fn winning_margin(&self) -> Option<u32> {
        self.plain.winning_margin()
    }

    /// The numbers that `Outcome.payoffs` was given, or `None` for any other outcome.
    #[getter]
    fn paid<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.paid.as_ref().map(|paid| PyTuple::new(py, paid.iter())).transpose()
    }

    fn __repr__(&self) -> String {
        self.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let class = py.get_type::<Self>();
        match (self.paid(py)?, self.winner(), self.winning_margin()) {
            (Some(paid), ..) => (class.getattr("payoffs")?, (paid,)).into_pyobject(py),
            (_, Some(winner), None) => (class.getattr("win")?, (winner,)).into_pyobject(py),
            (_, winner, lead) => {
                (class.getattr("margin")?, (winner.unwrap_or(0), lead.unwrap_or(0)))
                    .into_pyobject(py)
            }
        }
    }
}

impl Outcome {
    pub const fn of(plain: secateur::Outcome) -> Self {
        Self { plain, paid: None }
    }

    pub fn paying(paid: &[f64]) -> Self {
        let beats_all = |&seat: &usize| paid.iter().filter(|&&it| it >= paid[seat]).count() == 1;
        let winner = (0..paid.len()).find(beats_all).filter(|_| paid.len() > 1);
        Self {
            plain: winner.map_or(secateur::Outcome::DRAW, secateur::Outcome::won_by),
            // Adding zero leaves one kind of zero to hash.
            paid: Some(paid.iter().map(|payoff| payoff + 0.0).collect()),
        }
    }
}

impl Hash for Outcome {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.plain.hash(state);
        self.paid.iter().flat_map(|paid| paid.iter()).for_each(|it| it.to_bits().hash(state));
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.paid, self.winner(), self.winning_margin()) {
            (Some(paid), ..) => write!(f, "Outcome.payoffs({paid:?})"),
            (_, None, _) => write!(f, "Outcome.DRAW"),
            (_, Some(winner), None) => write!(f, "Outcome.win({winner})"),
            (_, Some(winner), Some(lead)) => write!(f, "Outcome.margin({winner}, {lead})"),
        }
    }
}
