//! How far an estimate must fall for a move to be a mistake.
//!
//! Evaluations have no common unit, so the game supplies one: what a middling move loses against
//! the best, in a middling position. Scaling an evaluation then changes no mark.

use secateur::{Error, Game, Stop, Value};

use crate::{AnyGame, Engine, EngineSettings, Searching};

/// Playouts have a unit of their own. This is a fifth of the points, which stands out from their noise.
pub(super) fn of_playouts(game: &AnyGame) -> f64 {
    if game.is_duel() { 40.0 } else { 0.4 }
}

/// A move and its reply.
const DEPTH: u32 = 2;
const MOST_NODES: u64 = 100_000;
const MOST_POSITIONS: usize = 32;

/// The margin for a game that went through these `positions`.
pub(super) fn measure(
    positions: &[AnyGame],
    settings: EngineSettings,
    stop: &Stop,
) -> Result<f64, Error> {
    let mut engine = Engine::new(settings);
    let asked = Searching {
        depth: Some(DEPTH),
        nodes: Some(MOST_NODES),
        lines: Some(usize::MAX),
        stop: stop.clone(),
        ..Searching::default()
    };
    // An odd interval takes positions of both sides.
    let positions: Vec<_> = positions.iter().filter(|game| !game.chance_to_move()).collect();
    let interval = positions.len().div_ceil(MOST_POSITIONS) | 1;
    let mut losses = Vec::new();
    for game in positions.iter().step_by(interval) {
        let found = engine.analyse(game, Vec::new(), &asked, None)?;
        let values: Vec<_> =
            found.lines().iter().filter_map(|line| number(game, line.value())).collect();
        if let [best, _, ..] = values[..] {
            losses.push(best - values[values.len() / 2]);
        }
    }
    losses.sort_by(f64::total_cmp);
    Ok(losses.get(losses.len() / 2).copied().unwrap_or(0.0))
}

/// What an estimate stands for, if it is finite.
pub(super) fn number(game: &AnyGame, value: Value) -> Option<f64> {
    game.engine_estimates()(value.estimate()?).to_f64().filter(|number| number.is_finite())
}
