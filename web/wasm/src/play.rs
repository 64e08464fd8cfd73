//! The tasks of Play.

use std::iter;
use std::time::Duration;

use secateur::engine::{Analysis, Level, Line, MAX_DEPTH};
use secateur::{Game, Notation, Record, Score, legal_moves};
use secateur_front::{
    AnyGame, AnyMove, Engine, EngineSettings, Eraser, Registry, Searching, words,
};
use secateur_games::{Connect4, Kalah, Othello, TicTacToe};
use secateur_tree::internal::judged;
use secateur_tree::{GameTree, Subject};
use serde::Serialize;

use crate::board::{PLAYERS, cells};
use crate::fault::{Fault, Result};
use crate::settings::{Settings, brief};
use crate::{json, trees};

/// How many moves get a score.
const LINES: usize = 7;
const HASH_MIB: usize = 32;
/// The limit on the search under each leaf of "why this move?". A time would vary between devices.
const NODES_A_LEAF: u64 = 150_000;

/// The games' catalog is not used, because it would bring chess into the download. Nor is
/// `game!`, which would bring the solver.
fn games() -> Registry {
    Registry::of("tictactoe", Eraser::new(TicTacToe::new()).board().notation().erase())
        .and(Registry::of("connect4", Eraser::new(Connect4::new()).board().notation().erase()))
        .and(Registry::of("kalah", Eraser::new(Kalah::default()).board().notation().erase()))
        .and(Registry::of("othello", Eraser::new(Othello::new()).board().notation().erase()))
}

/// A game in progress.
pub struct Played(Record<AnyGame>);

pub fn game(settings: &Settings) -> Result<Played> {
    let (games, name) = (games(), settings.text("game").unwrap_or_default());
    let found = games.find(name).ok().filter(|found| found.name == name).ok_or_else(|| {
        let cause = format!("`{}` is none of {}", brief(name), games.forms().join(", "));
        Fault::new(cause).about("game")
    })?;
    let moves = settings.text("position").unwrap_or_default();
    let record = found.start.record().clone().play_list(moves);
    Ok(Played(record.map_err(|error| Fault::new(error).about("position"))?))
}

#[derive(Serialize)]
pub struct Position {
    cells: Vec<u8>,
    /// The cells before the last move.
    before: Vec<u8>,
    /// The moves so far, each with the index of its player.
    history: Vec<(String, usize)>,
    mover: usize,
    /// None once the game is over.
    legal: Vec<String>,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Ending {
    winner: Option<usize>,
    margin: Option<i32>,
}

/// What the engine has found. The move to play is the first of the first line.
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

impl Played {
    pub fn describe(&self) -> Position {
        let (game, mut before) = (self.0.position(), self.0.clone());
        before.undo();
        let ending = self.0.outcome().map(|outcome| {
            let score = game.spoken_score(Score::of(outcome, game.to_move()));
            let has_margin = outcome.winner().is_some() && score.plies().is_none();
            let winner = PLAYERS.iter().position(|&player| outcome.winner() == Some(player));
            Ending { winner, margin: has_margin.then(|| score.points().abs()) }
        });
        let legal = if ending.is_some() { Vec::new() } else { legal_moves(game) };
        Position {
            cells: cells(&self.0),
            before: cells(&before),
            history: iter::zip(self.0.history(), self.0.moves())
                .map(|(game, mv)| (game.move_name(mv), game.to_move().index()))
                .collect(),
            mover: game.to_move().index(),
            legal: legal.iter().map(|mv| game.move_name(mv)).collect(),
            ending,
        }
    }

    pub fn think(&self, settings: &Settings, progress: &dyn Fn(&str)) -> Result<String> {
        let level = settings.whole("level", Level::MIN.number()..=Level::MAX.number())?;
        let seconds = settings.whole("time", 1..=600)?.unwrap_or(1);
        let game = self.0.position();
        let time = Some(Duration::from_secs(seconds.into()));
        let asked = Searching { time, lines: Some(LINES), ..Searching::default() };
        let mut engine = Engine::new(EngineSettings {
            hash_mib: HASH_MIB,
            level: level.and_then(Level::new).unwrap_or_default(),
            seed: Some(trees::seed(settings)?),
            ..EngineSettings::default()
        });
        let report = |so_far: &Analysis<AnyMove>| progress(&json(&thought(game, so_far)));
        let analysis = engine.analyse(game, self.0.history().to_vec(), &asked, Some(&report))?;
        Ok(json(&thought(game, &analysis)))
    }

    pub fn subject(&self, settings: &Settings) -> Result<Box<dyn Subject>> {
        let tree = GameTree::new(self.0.position().clone());
        let played = settings.text("played");
        let ahead = settings.whole("ahead", 0..=MAX_DEPTH)?.unwrap_or(0);
        if played.is_none() && ahead == 0 {
            return Ok(Box::new(tree));
        }
        let judge = move |game: &AnyGame| {
            if ahead == 0 && game.outcome().is_none() {
                return Ok(secateur::Value::estimated(game.evaluate()));
            }
            let asked =
                Searching { depth: Some(ahead), nodes: Some(NODES_A_LEAF), ..Searching::default() };
            let settings = EngineSettings { hash_mib: HASH_MIB, ..EngineSettings::default() };
            Ok(Engine::new(settings).analyse(game, Vec::new(), &asked, None)?.value())
        };
        Ok(Box::new(judged(tree, judge, played.unwrap_or_default().to_owned())))
    }
}

fn thought(game: &AnyGame, analysis: &Analysis<AnyMove>) -> Thought {
    let scored = |line: &Line<AnyMove>| {
        let score = words::value(game, line.value(), analysis.is_proved());
        Scored { score, moves: game.line_names(line.moves()) }
    };
    Thought {
        lines: analysis.lines().iter().map(scored).collect(),
        depth: analysis.depth(),
        nodes: analysis.nodes(),
        proved: analysis.is_proved(),
        slipped: analysis.lines().iter().any(|line| line.value() > analysis.value()),
    }
}
