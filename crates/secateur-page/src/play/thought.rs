//! The engine's move, and what it makes of the others.

use std::time::Duration;

use secateur::Record;
use secateur::engine::{Analysis, Basis, Level, Line};
use secateur_front::{AnyGame, AnyMove, Engine, EngineSettings, Searching, words};
use secateur_learn::Model;
use serde::Serialize;

use super::{HASH_MIB, moves};
use crate::fault::Result;
use crate::serve::{Request, json};

/// How many moves get a score.
const LINES: usize = 7;

/// The move to play is the first of the first line.
#[derive(Serialize)]
struct Thought {
    lines: Vec<Scored>,
    depth: u32,
    nodes: u64,
    proved: bool,
    /// What the estimates are, if not the game's own.
    basis: Option<&'static str>,
    /// Whether a lower level has passed over a better move.
    slipped: bool,
}

#[derive(Serialize)]
struct Scored {
    score: String,
    moves: Vec<String>,
}

pub(super) fn think(
    record: &Record<AnyGame>,
    model: Option<&Model>,
    request: &Request<'_>,
) -> Result<String> {
    let (game, settings) = (record.position(), &request.settings);
    let level = settings.whole("level", Level::MIN.number()..=Level::MAX.number())?;
    let seconds = settings.whole("time", 1..=600)?.unwrap_or(1);
    let time = Some(Duration::from_secs(seconds.into()));
    let asked = Searching { time, lines: Some(LINES), ..Searching::default() };
    let mut engine = Engine::new(EngineSettings {
        hash_mib: HASH_MIB,
        level: level.and_then(Level::new).unwrap_or_default(),
        seed: Some(settings.seed()?),
        model: model.cloned(),
        ..EngineSettings::default()
    });
    let thought = |found: &Analysis<AnyMove>| {
        // The best move may be proved where the others are not.
        Thought::of(game, found, model.map_or(found.basis(), |_| Basis::Model))
    };
    let report = |so_far: &Analysis<AnyMove>| {
        if let (Some(progress), Ok(thought)) = (request.progress, thought(so_far)) {
            progress(&json(&thought));
        }
    };
    let analysis = engine.analyse(game, record.history().to_vec(), &asked, Some(&report))?;
    Ok(json(&thought(&analysis)?))
}

impl Thought {
    fn of(game: &AnyGame, analysis: &Analysis<AnyMove>, basis: Basis) -> Result<Self> {
        let scored = |line: &Line<AnyMove>| {
            let value = || words::value(game, line.value(), analysis.is_proved());
            let score = line.payoff().map_or_else(value, |payoff| words::payoff(payoff, 3));
            Ok(Scored { score, moves: moves::line_names(game, line.moves())? })
        };
        Ok(Self {
            lines: analysis.lines().iter().map(scored).collect::<Result<_>>()?,
            // Near the end of a game, deepening goes on past the longest line.
            depth: analysis.depth().min(analysis.deepest_ply().max(1)),
            nodes: analysis.nodes(),
            proved: analysis.is_proved(),
            basis: words::basis(game, basis),
            slipped: analysis.lines().iter().any(|line| line.value() > analysis.value()),
        })
    }
}
