//! The defaults, the engine and the result of a match.

use std::time::Duration;

use secateur::{Game, Record, Value};
use secateur_arena::{Contestant, Entrant, Failure, Sprt, Standing, Turn, random_openings};
use serde::Serialize;

use crate::{AnyGame, AnyMove, Engine, EngineSettings, Searching};

/// The most openings that a match holds. After them it takes the same ones again.
pub const MAX_OPENINGS: usize = 20_000;

/// How long the engine thinks about each move. [`secateur_arena::Searcher`] has the meanings.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Search this many plies deep.
    pub depth: Option<u32>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Stop after this long.
    pub time: Option<Duration>,
    /// What a move loses on the clock outside the search.
    pub overhead: Option<Duration>,
}

/// The engine as a player of any game.
pub fn entrant(name: &str, settings: EngineSettings, pace: Pace) -> Entrant<AnyGame> {
    Entrant::new(name, move || {
        Ok(Searcher { engine: Engine::new(settings.clone()), pace, found: None })
    })
}

/// Unlike [`secateur_arena::Searcher`], it searches the game inside the erased one.
struct Searcher {
    engine: Engine,
    pace: Pace,
    /// The value and the depth of the last move.
    found: Option<(Value, u32)>,
}

impl Contestant<AnyGame> for Searcher {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, AnyGame>) -> Result<AnyMove, Failure> {
        let Pace { depth, nodes, time, overhead } = self.pace;
        let (clock, stop) = (turn.engine_clock(overhead), turn.stop().clone());
        let asked = Searching { depth, nodes, time, stop, clock, ..Searching::default() };
        let earlier = turn.record().history().to_vec();
        let analysis = self.engine.analyse(turn.position(), earlier, &asked, None)?;
        self.found = Some((analysis.value(), analysis.depth()));
        Ok(analysis.best_move().ok_or("the engine found no move")?.clone())
    }

    fn value(&self) -> Option<Value> {
        self.found.map(|(value, _)| value)
    }

    fn depth_reached(&self) -> Option<u32> {
        self.found.map(|(_, depth)| depth)
    }
}

/// How many games to play: a hundred, or enough for a sequential test to end by itself.
pub fn games(asked: Option<usize>, sprt: Option<Sprt>) -> usize {
    asked.unwrap_or(if sprt.is_some() { 20_000 } else { 100 })
}

/// A random opening for each pair of games. There are none if games end within `plies`.
pub fn openings<G: Game>(start: &G, plies: usize, games: usize, seed: u64) -> Vec<Record<G>> {
    random_openings(start, plies, games.div_ceil(2).min(MAX_OPENINGS), seed)
}

/// How a match stands, for the first player. [`Standing`] has the meanings. In JSON an infinite
/// Elo is null.
#[derive(Clone, Debug, Serialize)]
pub struct Matched<'a> {
    players: [&'a str; 2],
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    score: f64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    pairs: [u32; 5],
    forfeits: [u32; 2],
    sprt: Option<Tested>,
}

#[derive(Clone, Debug, Serialize)]
struct Tested {
    llr: f64,
    bounds: (f64, f64),
    verdict: Option<String>,
}

impl<'a> Matched<'a> {
    /// The `standing` of the first of two `players`, and what the test makes of it.
    pub fn new(players: [&'a str; 2], standing: &Standing, sprt: Option<Sprt>) -> Self {
        let elo = standing.elo();
        Self {
            players,
            games: standing.games(),
            wins: standing.wins(),
            draws: standing.draws(),
            losses: standing.losses(),
            score: standing.score(),
            elo: elo.difference,
            elo_low: elo.low,
            elo_high: elo.high,
            pairs: standing.pairs(),
            forfeits: standing.forfeits(),
            sprt: sprt.map(|test| Tested {
                llr: test.log_likelihood_ratio(standing),
                bounds: test.bounds(),
                verdict: test.verdict(standing).map(|verdict| format!("{verdict:?}")),
            }),
        }
    }
}
