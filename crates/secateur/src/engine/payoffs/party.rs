//! What the engine has settled about a game before it searches.

use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::Rivals;
use crate::engine::Engine;
use crate::engine::clock::Timer;
use crate::engine::technique::Techniques;
use crate::game::company::{Company, Turn};
use crate::{Error, Game, chance_move, legal_moves};

/// The evaluation is measured on so many positions, in a small part of the time.
const SURVEYED: usize = 2_000;
const MOST_TIME: Duration = Duration::from_millis(50);
const TIME_SHARE: u32 = 8;

#[derive(Clone, Copy)]
pub(in crate::engine) struct Party {
    pub(super) company: Company,
    pub(super) rivals: Rivals,
    /// The unit of an evaluation that is too large for a payoff. It is then squeezed below a win.
    pub(super) unit: Option<f64>,
    variant: u64,
}

impl Party {
    /// An engine keeps the unit for as long as it keeps its table.
    pub(in crate::engine) fn of<G: Game>(
        engine: &Engine<G>,
        game: &G,
        techniques: Techniques,
        timer: &mut Timer,
    ) -> Result<Self, Error> {
        let (company, variant) = (Company::of(game)?, game.properties().variant);
        let is_exact = techniques.are_exact();
        let usual = if is_exact || company.seats == 2 { Rivals::MaxN } else { Rivals::Paranoid };
        let rivals =
            if company.has_one_value { Rivals::Paranoid } else { engine.rivals.unwrap_or(usual) };
        let kept = engine.party.filter(|kept| kept.variant == variant && engine.memory.is_some());
        let unit = match kept {
            Some(kept) => kept.unit,
            None if is_exact || engine.counsel.is_some() || !game.has_evaluation() => None,
            None => unit(game, &company, MOST_TIME.min(timer.left(Duration::ZERO) / TIME_SHARE))?,
        };
        Ok(Self { company, rivals, unit, variant })
    }
}

/// The largest estimate in some random games, if it beats a win although no payoff does.
fn unit<G: Game>(start: &G, company: &Company, time: Duration) -> Result<Option<f64>, Error> {
    let (started, mut random) = (Instant::now(), Rng::with_seed(0));
    let (mut game, mut largest) = (start.clone(), 0.0_f64);
    let mut payoff = Some(company.range[1]).filter(|most| most.is_finite());
    for _ in (0..SURVEYED).take_while(|_| started.elapsed() < time) {
        if company.turn(&game)? == Turn::Over {
            let payoffs = company.payoffs(&game)?.into_iter().map(f64::abs);
            payoff = payoffs.chain(payoff).reduce(f64::max);
            game = start.clone();
            continue;
        }
        largest = largest.max(game.seat_estimate(game.seat_to_move()).abs());
        let rolled = chance_move(&game, random.f64())?;
        let Some(mv) = rolled.or_else(|| random.choice(legal_moves(&game))) else { break };
        game.play(mv);
    }
    let is_too_large = largest > 1.0 && largest.is_finite() && payoff.is_some_and(|it| it <= 1.0);
    Ok(is_too_large.then_some(largest))
}
