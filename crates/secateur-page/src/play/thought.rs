//! The engine's move, and what it makes of the others.

use std::time::Duration;

use secateur::Record;
use secateur::engine::{Analysis, Level, Line};
use secateur_front::{AnyGame, AnyMove, Engine, EngineSettings, Searching, words};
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
    /// Whether a lower level has passed over a better move.
    slipped: bool,
}

#[derive(Serialize)]
struct Scored {
    score: String,
    moves: Vec<String>,
}

pub(super) fn think(record: &Record<AnyGame>, request: &Request<'_>) -> Result<String> {
    let (game, settings) = (record.position(), &request.settings);
    let level = settings.whole("level", Level::MIN.number()..=Level::MAX.number())?;
    let seconds = settings.whole("time", 1..=600)?.unwrap_or(1);
    let time = Some(Duration::from_secs(seconds.into()));
    let asked = Searching { time, lines: Some(LINES), ..Searching::default() };
    let mut engine = Engine::new(EngineSettings {
        hash_mib: HASH_MIB,
        level: level.and_then(Level::new).unwrap_or_default(),
        seed: Some(settings.seed()?),
        ..EngineSettings::default()
    });
    let report = |so_far: &Analysis<AnyMove>| {
        if let (Some(progress), Ok(thought)) = (request.progress, Thought::of(game, so_far)) {
            progress(&json(&thought));
        }
    };
    let analysis = engine.analyse(game, record.history().to_vec(), &asked, Some(&report))?;
    Ok(json(&Thought::of(game, &analysis)?))
}

impl Thought {
    fn of(game: &AnyGame, analysis: &Analysis<AnyMove>) -> Result<Self> {
        let scored = |line: &Line<AnyMove>| {
            let score = words::value(game, line.value(), analysis.is_proved());
            Ok(Scored { score, moves: moves::line_names(game, line.moves())? })
        };
        Ok(Self {
            lines: analysis.lines().iter().map(scored).collect::<Result<_>>()?,
            depth: analysis.depth(),
            nodes: analysis.nodes(),
            proved: analysis.is_proved(),
            slipped: analysis.lines().iter().any(|line| line.value() > analysis.value()),
        })
    }
}
