//! Checks the rules of a game with chance or more players: seats, weights and payoffs.

use super::mistake::{Flaw, Kind, require};
use crate::game::company::{Company, Turn, total_weight};
use crate::{Error, Game, Player, Score, legal_moves};

/// What such a game answers beside a duel's rules, by the method that gives it.
#[derive(Default)]
pub(super) struct Answers {
    pub(super) seat: usize,
    pub(super) is_chance: bool,
    /// The bits of each, in ascending order.
    pub(super) weights: Vec<u64>,
    /// The bits of each seat's payoff, or of its estimate while the game goes on.
    pub(super) worths: Vec<u64>,
}

impl Answers {
    pub(super) fn of<G: Game>(game: &G) -> Self {
        let Some(company) = Company::of(game).ok().filter(|_| !game.is_duel()) else {
            return Self::default();
        };
        let seats = 0..company.seats;
        if game.outcome().is_some() {
            let worths = seats.map(|seat| (game.seat_payoff(seat) + 0.0).to_bits()).collect();
            return Self { worths, ..Self::default() };
        }
        let is_chance = game.chance_to_move();
        let moves = if is_chance { legal_moves(game) } else { Vec::new() };
        let mut weights: Vec<_> = moves.iter().map(|mv| game.chance_weight(mv).to_bits()).collect();
        weights.sort_unstable();
        let worths = seats.map(|seat| game.seat_estimate(seat).to_bits()).collect();
        Self { seat: game.seat_to_move(), is_chance, weights, worths }
    }
}

pub(super) fn check_company<G: Game>(game: &G) -> Result<(), Flaw> {
    if game.is_duel() {
        return check_duel(game);
    }
    let flaw = |kind| move |error: Error| Flaw::new(kind, error.to_string());
    let company = Company::of(game).map_err(flaw(Kind::Properties))?;
    let turn = company.turn(game).map_err(flaw(Kind::Payoffs))?;
    if turn == Turn::Over {
        return check_payoffs(&company, &company.payoffs(game).map_err(flaw(Kind::Payoffs))?);
    } else if turn == Turn::Chance {
        let weights = legal_moves(game).into_iter().map(|mv| game.chance_weight(&mv));
        total_weight(weights).map_err(flaw(Kind::Chance))?;
    }
    for seat in 0..company.seats {
        let estimate = game.seat_estimate(seat);
        require!(estimate.is_finite(), Evaluation, "the estimate for seat {seat} is {estimate}");
    }
    Ok(())
}

fn differ(one: f64, other: f64) -> bool {
    (one - other).abs() > 1e-9 * one.abs().max(1.0)
}

/// The searches of a duel go by its outcome alone.
fn check_duel<G: Game>(game: &G) -> Result<(), Flaw> {
    let Some(outcome) = game.outcome() else { return Ok(()) };
    for player in [Player::FIRST, Player::SECOND] {
        let (payoff, points) =
            (game.seat_payoff(player.index()), Score::of(outcome, player).points());
        require!(
            !differ(payoff, points.into()),
            Payoffs,
            "the payoff of the {player} is {payoff}, but its outcome gives {points}: declare \
             `players(2)` if payoffs are to count"
        );
    }
    Ok(())
}

fn check_payoffs(company: &Company, payoffs: &[f64]) -> Result<(), Flaw> {
    if let (true, &[first, second]) = (company.has_one_value, payoffs) {
        require!(
            !differ(first, -second),
            Payoffs,
            "the payoffs are {first} and {second}: declare `players(2)` unless one player always \
             gets what the other loses"
        );
    }
    for (one, other) in (0..payoffs.len()).flat_map(|one| (0..one).map(move |other| (other, one))) {
        require!(
            !company.are_allies(one, other) || !differ(payoffs[one], payoffs[other]),
            Payoffs,
            "seats {one} and {other} are a team, but get {} and {}",
            payoffs[one],
            payoffs[other]
        );
    }
    Ok(())
}
