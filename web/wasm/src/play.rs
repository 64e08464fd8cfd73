//! The tasks of Play.

use std::iter;
use std::time::Duration;

use secateur::engine::{Analysis, Engine, Level, Line, MAX_DEPTH, Search};
use secateur::{Record, Score, legal_moves};
use secateur_games::{Connect4, Kalah, Othello, TicTacToe};
use secateur_tree::internal::judged;
use secateur_tree::{GameTree, Subject};
use serde::Serialize;

use crate::board::{Board, PLAYERS};
use crate::fault::{Fault, Result};
use crate::settings::{Settings, brief};
use crate::{json, trees};

/// How many moves get a score.
const LINES: usize = 7;
const HASH_MIB: usize = 32;
/// The limit on the search under each leaf of "why this move?". A time would vary between devices.
const NODES_A_LEAF: u64 = 150_000;

/// A game in progress, of any kind.
pub trait Played {
    fn describe(&self) -> Position;
    fn think(&self, settings: &Settings, progress: &dyn Fn(&str)) -> Result<String>;
    fn subject(&self, settings: &Settings) -> Result<Box<dyn Subject>>;
}

/// The games' catalog is not used, because it would bring chess into the download.
pub fn game(settings: &Settings) -> Result<Box<dyn Played>> {
    fn after<G: Board>(start: G, settings: &Settings) -> Result<Box<dyn Played>> {
        let record = Record::new(start).play_list(settings.text("position").unwrap_or_default());
        Ok(Box::new(record.map_err(|error| Fault::new(error).about("position"))?))
    }
    match settings.text("game").unwrap_or_default() {
        "tictactoe" => after(TicTacToe::new(), settings),
        "connect4" => after(Connect4::new(), settings),
        "kalah" => after(Kalah::default(), settings),
        "othello" => after(Othello::new(), settings),
        other => {
            let cause =
                format!("`{}` is none of tictactoe, connect4, kalah, othello", brief(other));
            Err(Fault::new(cause).about("game"))
        }
    }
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

impl<G: Board> Played for Record<G> {
    fn describe(&self) -> Position {
        let (game, mut before) = (self.position(), self.clone());
        before.undo();
        let ending = self.outcome().map(|outcome| {
            let score = game.spoken_score(Score::of(outcome, game.to_move()));
            let has_margin = outcome.winner().is_some() && score.plies().is_none();
            let winner = PLAYERS.iter().position(|&player| outcome.winner() == Some(player));
            Ending { winner, margin: has_margin.then(|| score.points().abs()) }
        });
        let legal = if ending.is_some() { Vec::new() } else { legal_moves(game) };
        Position {
            cells: G::cells(self),
            before: G::cells(&before),
            history: iter::zip(self.history(), self.moves())
                .map(|(game, mv)| (game.move_name(mv), game.to_move().index()))
                .collect(),
            mover: game.to_move().index(),
            legal: legal.iter().map(|mv| game.move_name(mv)).collect(),
            ending,
        }
    }

    fn think(&self, settings: &Settings, progress: &dyn Fn(&str)) -> Result<String> {
        let level = settings.whole("level", Level::MIN.number()..=Level::MAX.number())?;
        let seconds = settings.whole("time", 1..=600)?.unwrap_or(1);
        let game = self.position();
        let search = Search::new()
            .time(Duration::from_secs(seconds.into()))
            .lines(LINES)
            .history(self.history())
            .on_progress(|so_far| progress(&json(&thought(game, so_far))));
        let mut engine = Engine::new()
            .hash_mib(HASH_MIB)
            .level(level.and_then(Level::new).unwrap_or_default())
            .seed(trees::seed(settings)?);
        Ok(json(&thought(game, &engine.search(game, search)?)))
    }

    fn subject(&self, settings: &Settings) -> Result<Box<dyn Subject>> {
        let tree = GameTree::new(self.position().clone());
        let played = settings.text("played");
        let ahead = settings.whole("ahead", 0..=MAX_DEPTH)?.unwrap_or(0);
        if played.is_none() && ahead == 0 {
            return Ok(Box::new(tree));
        }
        let judge = move |game: &G| {
            if ahead == 0 && game.outcome().is_none() {
                return Ok(secateur::Value::estimated(game.evaluate()));
            }
            let search = Search::new().depth(ahead).nodes(NODES_A_LEAF);
            Ok(Engine::new().hash_mib(HASH_MIB).search(game, search)?.value())
        };
        Ok(Box::new(judged(tree, judge, played.unwrap_or_default().to_owned())))
    }
}

fn thought<G: Board>(game: &G, analysis: &Analysis<G::Move>) -> Thought {
    let scored = |line: &Line<G::Move>| {
        let score = match (line.value().score(), line.value().estimate().unwrap_or(0)) {
            (Some(score), _) => game.spoken_score(score).to_string(),
            (None, 0) => if analysis.is_proved() { "draw" } else { "0" }.to_owned(),
            (None, estimate) => format!("{estimate:+}"),
        };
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
