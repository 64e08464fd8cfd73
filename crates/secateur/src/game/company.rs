//! Who takes part in a game that is no duel: chance, and any number of seats.

use super::{Game, Properties, legal_moves};
use crate::Error;

/// The most players that a game may have.
pub const MOST_SEATS: usize = 16;

/// Who acts in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Nobody, since the game has ended.
    Over,
    /// Chance.
    Chance,
    /// The player in this seat.
    Seat(usize),
}

/// What a game declares of its players. All their answers are read through it, and checked.
#[derive(Clone, Copy, Debug)]
pub struct Company {
    /// How many players there are.
    pub seats: usize,
    /// Whether one value serves all: there is one player, or the second gets what the first loses.
    pub has_one_value: bool,
    /// The least and the greatest payoff, infinite unless they are declared.
    pub range: [f64; 2],
    properties: Properties,
}

impl Company {
    /// # Errors
    ///
    /// If the game's properties make no sense for such a game.
    pub fn of<G: Game>(game: &G) -> Result<Self, Error> {
        let properties = game.properties();
        let seats = properties.seats.map_or(2, usize::from);
        let most = properties.max_margin.map_or(f64::INFINITY, f64::from);
        let range = properties.payoffs.map_or([-most, most], |bits| bits.map(f64::from_bits));
        let fault = if !(1..=MOST_SEATS).contains(&seats) {
            format!("a game has 1 to {MOST_SEATS} players")
        } else if range[0].partial_cmp(&range[1]).is_none_or(std::cmp::Ordering::is_gt) {
            format!("no payoff lies between {} and {}", range[0], range[1])
        } else if properties.drawn_at.is_some() {
            "only a game of two players without chance can be drawn by repetition: count the \
             repetitions in the position, and end the game in `outcome`"
                .into()
        } else {
            let has_one_value = seats == 1 || properties.seats.is_none();
            return Ok(Self { seats, has_one_value, range, properties });
        };
        Err(Error::Rules { reason: fault })
    }

    /// Whether two seats play for one team.
    #[inline]
    pub fn are_allies(&self, one: usize, other: usize) -> bool {
        self.properties.are_allies(one, other)
    }

    /// # Errors
    ///
    /// If the game has failed, or names a seat that it does not have.
    #[inline]
    pub fn turn<G: Game>(&self, game: &G) -> Result<Turn, Error> {
        let turn = match game.outcome() {
            Some(_) => Turn::Over,
            None => match game.seat_to_move() {
                seat if seat >= self.seats => return Err(self.no_such_seat(seat)),
                _ if game.chance_to_move() => Turn::Chance,
                seat => Turn::Seat(seat),
            },
        };
        game.failure().map_or(Ok(turn), |failure| Err(Error::Game(failure)))
    }

    /// The seat whose payoff a search reports: the one to move, or the first where chance is.
    pub fn viewer<G: Game>(&self, game: &G) -> usize {
        let is_chance = game.outcome().is_none() && game.chance_to_move();
        Some(game.seat_to_move()).filter(|&seat| seat < self.seats && !is_chance).unwrap_or(0)
    }

    /// What a finished game pays.
    ///
    /// # Errors
    ///
    /// If that is no number, or lies outside the declared range.
    #[inline]
    pub fn payoff<G: Game>(&self, game: &G, seat: usize) -> Result<f64, Error> {
        let (payoff, [least, most]) = (game.seat_payoff(seat), self.range);
        match game.outcome().and_then(super::Outcome::winning_seat) {
            Some(winner) if winner >= self.seats.max(2) => Err(self.no_such_seat(winner)),
            _ if payoff.is_finite() && least <= payoff && payoff <= most => Ok(payoff),
            _ => Err(self.bad_payoff(payoff, seat)),
        }
    }

    /// The same for every seat.
    ///
    /// # Errors
    ///
    /// As for [`payoff`](Self::payoff).
    pub fn payoffs<G: Game>(&self, game: &G) -> Result<Vec<f64>, Error> {
        (0..self.seats).map(|seat| self.payoff(game, seat)).collect()
    }

    #[cold]
    fn no_such_seat(&self, seat: usize) -> Error {
        let reason = format!(
            "the game names seat {seat}, but has {} players, counted from 0: declare how many \
             there are with `Properties::players`, or `secateur_players` in Python",
            self.seats
        );
        Error::Rules { reason }
    }

    #[cold]
    fn bad_payoff(&self, payoff: f64, seat: usize) -> Error {
        let [least, most] = self.range;
        let fault = if payoff.is_finite() {
            format!("but the game declares payoffs from {least} to {most}")
        } else {
            "which is no finite number".into()
        };
        Error::Rules { reason: format!("the payoff of seat {seat} is {payoff}, {fault}") }
    }
}

/// The sum of the [weights](Game::chance_weight) of chance's moves.
///
/// # Errors
///
/// If one is negative or no finite number, or all are zero.
pub fn total_weight(weights: impl Iterator<Item = f64>) -> Result<f64, Error> {
    let mut total = 0.0;
    for weight in weights {
        total += weight;
        if weight < 0.0 || !total.is_finite() {
            let reason = format!("a chance move has the weight {weight}, but needs 0 or more");
            return Err(Error::Rules { reason });
        }
    }
    let reason = || "chance is to move, but has no move with a weight above zero".into();
    if total > 0.0 { Ok(total) } else { Err(Error::Rules { reason: reason() }) }
}

/// The place at which the `weights` add up to more than this `part` of their total.
///
/// # Errors
///
/// As for [`total_weight`].
pub fn pick(weights: impl Iterator<Item = f64> + Clone, part: f64) -> Result<usize, Error> {
    let (mut left, mut picked) = (part * total_weight(weights.clone())?, 0);
    for (place, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
        (picked, left) = (place, left - weight);
        if left < 0.0 {
            break;
        }
    }
    Ok(picked)
}

/// The move that chance makes, for a `random` number from 0 to 1. `None` unless
/// [chance is to move](Game::chance_to_move).
///
/// ```
/// use secateur::{after_move, chance_move};
/// use secateur_games::pig::{Move, Pig};
///
/// assert_eq!(chance_move(&Pig::new(), 0.9)?, None);
/// assert_eq!(chance_move(&after_move(&Pig::new(), Move::Roll), 0.9)?, Some(Move::Die(6)));
/// # Ok::<(), secateur::Error>(())
/// ```
///
/// # Errors
///
/// If a [weight](Game::chance_weight) is negative or no finite number, or all are zero.
pub fn chance_move<G: Game>(game: &G, random: f64) -> Result<Option<G::Move>, Error> {
    if !game.chance_to_move() || game.outcome().is_some() {
        return Ok(None);
    }
    let mut moves = legal_moves(game);
    let weights: Vec<_> = moves.iter().map(|mv| game.chance_weight(mv)).collect();
    Ok(Some(moves.swap_remove(pick(weights.into_iter(), random)?)))
}

/// Refuses a game with chance or more players, for `work` that takes none.
///
/// # Errors
///
/// With what to do `instead`.
pub fn require_duel<G: Game>(game: &G, work: &str, instead: &str) -> Result<(), Error> {
    let reason = || format!("{work} needs a game of two players without chance: {instead}");
    if game.is_duel() { Ok(()) } else { Err(Error::Unsuited { reason: reason() }) }
}

/// Whether one payoff beats another by more than rounding could make it. Where players have payoffs
/// of their own, a tie that is broken otherwise changes those of the others.
pub(crate) fn is_better(payoff: f64, other: f64) -> bool {
    payoff - other > 2e-9 * payoff.abs().max(other.abs()).max(1e-3)
}
