//! Reviews a game: each move that was played, beside the best one.
//!
//! It goes backwards. The solver gives exact scores for as long as it finishes within the limits,
//! and the engine judges the moves before that, and all those of a game with chance or more players.

mod judged;
mod margin;

use std::time::Duration;

use secateur::engine::Basis;
use secateur::{Error, Game, Record, Score, Spares, Stop, Value};
use secateur_learn::Model;
use serde::Serialize;

use crate::{
    AnyGame, AnyMove, Engine, EngineSettings, Position, Searching, Solver, Solving, words,
};
use judged::{Found, Pair};
pub use judged::{Judged, Worth};

const DEFAULT_TIME: Duration = Duration::from_millis(200);
/// The solver cannot be limited by depth.
const SOLVER_NODES: u64 = 1_000_000;

/// How to review. The limits are those of each search; with none, one takes 200 ms.
#[derive(Clone, Debug)]
pub struct Reviewing {
    /// The engine searches this many plies deep.
    pub depth: Option<u32>,
    /// Stop after this many nodes.
    pub nodes: Option<u64>,
    /// Stop after this long.
    pub time: Option<Duration>,
    /// Ends the review with the moves judged so far.
    pub stop: Stop,
    /// A move that loses more than this in the game's evaluation is a mistake. Left out, it is
    /// measured on the game's own positions.
    pub margin: Option<f64>,
    /// Estimates positions in place of the game. The margin is then in Elo.
    pub model: Option<Model>,
    /// How many threads search.
    pub threads: usize,
    /// The most memory that a table may take.
    pub hash_mib: usize,
    /// Threads that may join in.
    pub spares: Spares,
}

impl Default for Reviewing {
    fn default() -> Self {
        let EngineSettings { threads, hash_mib, model, .. } = EngineSettings::default();
        let (stop, spares) = (Stop::new(), Spares::new());
        Self {
            depth: None,
            nodes: None,
            time: None,
            stop,
            margin: None,
            model,
            threads,
            hash_mib,
            spares,
        }
    }
}

/// A game's review.
#[derive(Clone, Debug, Serialize)]
pub struct Reviewed<M = String> {
    /// False if it was stopped, and so lacks the first moves.
    pub complete: bool,
    /// In the order of play. Moves of chance, and those after an unclaimed draw, are left out.
    pub moves: Vec<Judged<M>>,
    /// How many of each player's moves are mistakes.
    pub mistakes: Vec<usize>,
    /// The most that an estimate may fall without a mistake, if the engine was needed.
    pub margin: Option<f64>,
}

/// Reviews the moves that led to `position`. `name` gives what stands for a move in the result, and
/// `on_progress` is told how many moves have been judged.
///
/// ```
/// use secateur::Notation;
/// use secateur_front::review::{Reviewing, review};
/// use secateur_front::{AnyGame, Position, erase};
///
/// // After the centre, only a corner holds the draw.
/// let game = Position::new(erase!(secateur_games::TicTacToe::new())).read("5 2")?;
/// let reviewed = review(&game, &Reviewing::default(), &AnyGame::move_name, &mut |_| {})?;
/// assert_eq!(reviewed.mistakes, [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a table cannot be allocated, or the game is at fault.
pub fn review<M>(
    position: &Position,
    asked: &Reviewing,
    name: &dyn Fn(&AnyGame, &AnyMove) -> M,
    on_progress: &mut dyn FnMut(usize),
) -> Result<Reviewed<M>, Error> {
    let position = position.judged_by(asked.model.as_ref())?;
    let record = position.record();
    let mut walk = Walk { left: record.clone(), pairs: Vec::new(), asked, on_progress };
    if position.game().is_duel() && position.game().has_solver() {
        walk.solve()?;
    }
    let margin = walk.estimate()?;
    let judge = |pair: &Pair| pair.judge(record, margin.unwrap_or_default(), name);
    let moves: Vec<_> = walk.pairs.iter().rev().map(judge).collect();
    let count = |player| moves.iter().filter(|mv| mv.player == player && mv.mistake).count();
    let (complete, mistakes) =
        (walk.left.moves().is_empty(), (0..words::seats(position.game())).map(count).collect());
    position.game().unless_failed(Reviewed { complete, moves, mistakes, margin })
}

struct Walk<'a> {
    /// The part of the game that is still to be judged.
    left: Record<AnyGame>,
    /// The last move first.
    pairs: Vec<Pair>,
    asked: &'a Reviewing,
    on_progress: &'a mut dyn FnMut(usize),
}

impl Walk<'_> {
    /// A played move gets the score of the position after it, so each position is solved once.
    fn solve(&mut self) -> Result<(), Error> {
        let Reviewing { threads, hash_mib, spares, .. } = self.asked;
        let mut solver = Solver::new(*threads, *hash_mib).spares(spares);
        let Some((mut later, _)) = self.score(&mut solver)? else { return Ok(()) };
        loop {
            let next_to_move = self.left.position().to_move();
            let Some(mv) = self.left.undo() else { return Ok(()) };
            let Some((score, best)) = self.score(&mut solver)? else {
                self.left.play(mv);
                return Ok(());
            };
            if let Some(best) = best {
                let moves_again = self.left.position().to_move() == next_to_move;
                let played = a_ply_before(if moves_again { later } else { -later });
                self.add(Found::exact(mv, played), Found::exact(best, score));
            }
            later = score;
        }
    }

    /// The exact score of the position at hand, with its best move unless the game is over.
    fn score(&self, solver: &mut Solver) -> Result<Option<(Score, Option<AnyMove>)>, Error> {
        let game = self.left.position();
        if let Some(outcome) = self.left.outcome() {
            return Ok(Some((Score::of(outcome, game.to_move()), None)));
        }
        let Searching { nodes, time, stop, .. } = self.limits();
        let nodes = nodes.or(time.is_none().then_some(SOLVER_NODES));
        let asked = Solving { time, nodes, stop, ..Solving::default() };
        match solver.prove(game, self.left.history(), &asked, &mut |_| {}) {
            Ok(found) => Ok(found.score().zip(found.best_move().cloned().map(Some))),
            // The engine can still judge a game that has no end.
            Err(Error::Endless { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Judges the moves that are left, and gives the margin for their estimates.
    fn estimate(&mut self) -> Result<Option<f64>, Error> {
        let Reviewing { threads, hash_mib, ref spares, ref stop, margin, .. } = *self.asked;
        if self.left.moves().is_empty() || stop.is_stopped() {
            return Ok(None);
        }
        let model = self.asked.model.clone();
        let settings = EngineSettings { hash_mib, model, ..EngineSettings::default() };
        let measure = || margin::measure(self.left.history(), settings.clone(), stop);
        let is_blind = settings.model.is_none() && !self.left.history()[0].has_evaluation();
        let plays_out = is_blind && self.asked.depth.is_none();
        let margin = margin.or(plays_out.then(|| margin::of_playouts(self.left.position())));
        let margin = margin.map_or_else(measure, Ok)?;
        let mut engine = Engine::new(EngineSettings { threads, ..settings }).spares(spares);
        while let Some(mv) = self.left.undo() {
            if self.left.outcome().is_some() || self.left.position().chance_to_move() {
                continue;
            }
            let (played, best) = self.compare(&mut engine, &mv)?;
            if stop.is_stopped() {
                self.left.play(mv);
                break;
            }
            self.add(played, best);
        }
        Ok(Some(margin))
    }

    /// The played move and the best one, searched equally deep.
    fn compare(&self, engine: &mut Engine, mv: &AnyMove) -> Result<(Found, Found), Error> {
        let mut search = |asked: &Searching| {
            let earlier = self.left.history().to_vec();
            let found = engine.analyse(self.left.position(), earlier, asked, None)?;
            let mv = found.best_move().unwrap_or(mv).clone();
            Ok::<_, Error>((Found::searched(mv, &found), found.depth()))
        };
        let (best, depth) = search(&self.limits())?;
        if best.mv == *mv {
            return Ok((best.clone(), best));
        }
        // A proof may come at once, and the played move then deserves its whole budget. Playouts
        // go by the budget too.
        let goes_by_depth =
            best.is_estimate() && !matches!(best.basis, Basis::Playouts | Basis::Proof);
        let depth = if goes_by_depth { Some(depth.max(1)) } else { self.asked.depth };
        let (played, _) = search(&Searching { depth, only: vec![mv.clone()], ..self.limits() })?;
        Ok(if played.value > best.value { (played.clone(), played) } else { (played, best) })
    }

    fn limits(&self) -> Searching {
        let Reviewing { depth, nodes, time, ref stop, .. } = *self.asked;
        let time = time.or((depth.is_none() && nodes.is_none()).then_some(DEFAULT_TIME));
        Searching { depth, nodes, time, stop: stop.clone(), ..Searching::default() }
    }

    fn add(&mut self, played: Found, best: Found) {
        self.pairs.push(Pair { index: self.left.moves().len(), played, best });
        (self.on_progress)(self.pairs.len());
    }
}

fn a_ply_before(score: Score) -> Score {
    Value::decided(score, 1).score().unwrap_or(Score::DRAW)
}
