//! Chance, seats and payoffs in a game written in Python.

use pyo3::intern;
use pyo3::prelude::*;
use secateur::Game;
use secateur::internal::Company;

use super::answers::{self, Object, Turn, expecting, returned, wrong};
use super::board::sight;
use super::genre::Genre;
use super::{Move, PyGame};
use crate::errors::{kind, refused};
use crate::outcome::Outcome;

impl PyGame {
    pub(super) fn turn(&self) -> Turn {
        *self.known.turn.get_or_init(|| {
            let turn = self.attempt(|game| answers::to_move(game, self.shared.class.seats));
            if turn == Some(Turn::Chance) {
                self.shared.casting.show(Genre::Opposed);
            }
            turn.unwrap_or(Turn::Seat(0))
        })
    }

    /// How the game has ended. After an exception, which is put aside, it is drawn.
    pub fn ending(&self) -> Option<Outcome> {
        let ask = || self.attempt(|game| self.ask_ending(game)).unwrap_or(Some(Outcome::DRAW));
        // The other searches ask several times in each position.
        if self.is_duel() { ask() } else { self.known.ending.get_or_init(ask).clone() }
    }

    fn ask_ending(&self, game: &Object<'_>) -> PyResult<Option<Outcome>> {
        let Some(ending) = answers::outcome(game)? else { return Ok(None) };
        let (class, winner) = (&self.shared.class, ending.plain.winning_seat());
        let fits = match &ending.paid {
            Some(paid) => paid.len() == class.seats,
            None => winner.is_none_or(|winner| winner < class.seats.max(2)),
        };
        if !fits {
            return Err(refused(format!(
                "{}.outcome() gives {ending}, but the number of players is {}: set secateur_players",
                kind(game),
                class.seats
            )));
        } else if ending.paid.is_some() && !class.is_open_spiel {
            self.shared.casting.show(Genre::Seated);
        }
        Ok(Some(ending))
    }

    pub(super) fn payoff(&self, seat: usize) -> f64 {
        let Outcome { plain, paid } = self.ending().unwrap_or(Outcome::DRAW);
        if let Some(paid) = paid {
            return paid.get(seat).copied().unwrap_or(0.0);
        }
        let points = plain.winning_margin().map_or(1.0, f64::from);
        plain.winning_seat().map_or(0.0, |winner| self.share(points, winner, seat))
    }

    /// The `holder`'s team gets the `points`, and the others lose them.
    fn share(&self, points: f64, holder: usize, seat: usize) -> f64 {
        let is_ally = Company::of(self).map_or(holder == seat, |it| it.are_allies(holder, seat));
        if is_ally { points } else { -points }
    }

    pub(super) fn estimate(&self, seat: usize) -> f64 {
        if !self.shared.class.evaluates {
            return 0.0;
        }
        let ask = || self.attempt(|game| self.ask_estimates(game)).unwrap_or_default();
        self.known.estimates.get_or_init(ask).get(seat).copied().unwrap_or(0.0)
    }

    fn ask_estimates(&self, game: &Object<'_>) -> PyResult<Box<[f64]>> {
        let (answer, seats) =
            (game.call_method0(intern!(game.py(), "evaluate"))?, self.shared.class.seats);
        let wanted = || format!("a finite number, or a list of {seats} such numbers");
        let estimates = if let Ok(points) = answer.extract::<f64>() {
            let holder = if let Turn::Seat(seat) = self.turn() { seat } else { 0 };
            (0..seats).map(|seat| self.share(points, holder, seat)).collect()
        } else {
            let each = answer.extract::<Vec<f64>>();
            let each = each.map_err(|_| wrong(game, "evaluate", &answer, &wanted()))?;
            self.shared.casting.show(Genre::of_estimates(&each));
            each
        };
        if estimates.len() != seats || !estimates.iter().all(|estimate| estimate.is_finite()) {
            return Err(refused(returned(game, "evaluate", &answer, &wanted())));
        }
        Ok(estimates.into())
    }

    pub(super) fn weight(&self, mv: &Move) -> f64 {
        const METHOD: &str = "secateur_weight";
        if self.shared.class.is_open_spiel {
            let ask = || self.attempt(chance_outcomes).unwrap_or_default();
            let weights = self.known.weights.get_or_init(ask);
            let found = weights.binary_search_by_key(&mv.identity, |&(action, _)| action);
            return found.map_or(0.0, |place| weights[place].1);
        }
        let ask = |game: &Object<'_>| {
            let answer = game.call_method1(intern!(game.py(), METHOD), (&mv.object,))?;
            expecting(answer.extract(), game, METHOD, &answer, "a number")
        };
        self.shared.class.weighs.then(|| self.attempt(ask)).flatten().unwrap_or(1.0)
    }
}

/// `OpenSpiel` gives all the weights at once.
fn chance_outcomes(game: &Object<'_>) -> PyResult<Box<[(u64, f64)]>> {
    let outcomes = sight::state(game)?.call_method0(intern!(game.py(), "chance_outcomes"))?;
    let mut outcomes: Vec<(u64, f64)> = outcomes.extract()?;
    outcomes.sort_unstable_by_key(|&(action, _)| action);
    Ok(outcomes.into())
}
