//! Iterative deepening: each depth orders the moves of the next, and there is always a move to play.

use std::sync::atomic::Ordering::Relaxed;

use super::clock::Timer;
use super::frame::{is_decided, is_loss, is_win};
use super::root::{RootMove, WIDEST};
use super::worker::{Halt, Worker};
use super::{Analysis, Basis, Level, Line, MAX_DEPTH, Technique};
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::{Error, Game, Moves, Value, sort};

const ASPIRATION_FROM_DEPTH: i32 = 4;

/// What the root is to find.
pub(super) struct Goal {
    pub(super) depth: i32,
    /// Whether a game that is no duel is searched just once, with no limit on the depth.
    pub(super) to_the_end: bool,
    /// Whether to search only every other depth. The ones between cost more than they save, and
    /// matter only if a budget may end the search there.
    pub(super) strides: bool,
    pub(super) lines: usize,
    /// The seed of the lots that break ties.
    pub(super) lots: Option<u64>,
    pub(super) basis: Basis,
    /// If the basis is playouts: the most games, and their seed.
    pub(super) playouts: (u64, u64),
}

impl Goal {
    /// Whether a settled choice may end the search: not if a depth or nodes were asked for. The
    /// depth of a [`Level`] is only a ceiling.
    pub(super) fn may_hurry(&self, budget: &Budget) -> bool {
        let own = (self.depth as u32, self.playouts.0);
        let is_own = |level: Level| (level.depth().min(MAX_DEPTH), level.playouts()) == own;
        (1..).map_while(Level::new).any(is_own) && budget.part_of_nodes(1.0) == u64::MAX
    }
}

/// Whether it is a win that has no margin to improve, and that ends within the depth searched.
pub(super) fn is_plain_win<M>(Analysis { value, depth, .. }: &Analysis<M>) -> bool {
    is_win(value.0)
        && value.score().is_some_and(|score| score.plies().is_some())
        && value.win_in().is_some_and(|plies| plies.unsigned_abs() <= *depth)
}

/// What only the caller's thread is given, since it cannot be sent to another.
pub(super) struct Lead<'a, M> {
    /// The moves to choose among, if any of them is legal.
    pub(super) only: &'a [M],
    /// Called after each depth.
    pub(super) report: &'a mut dyn FnMut(&Analysis<M>),
    pub(super) stage: Option<Stage>,
}

/// The limits of alpha-beta where it is only one stage of a search.
pub(super) struct Stage {
    pub(super) nodes: u64,
    pub(super) timer: Timer,
    /// Whether the order of [`Lead::only`] breaks ties.
    pub(super) ranks: bool,
}

/// How the best line has changed from depth to depth.
#[derive(Default)]
struct Trend {
    /// The usual change in the value, which gives the evaluation's scale.
    swing: i64,
    /// The last change in the value.
    change: i64,
    /// For how many depths the best move has stayed.
    steady: u32,
}

impl Trend {
    fn note<M: Eq>(&mut self, before: &Line<M>, now: &Line<M>) {
        self.steady = if before.moves[0] == now.moves[0] { self.steady + 1 } else { 0 };
        if !is_decided(before.value.0) && !is_decided(now.value.0) {
            self.change = i64::from(now.value.0) - i64::from(before.value.0);
            self.swing = (2 * self.swing + self.change.abs() + 2) / 3;
        }
    }

    /// How much time the choice deserves: more if the best move is new, if its value is falling,
    /// or if the other moves take long to refute.
    fn difficulty<M>(&self, moves: &[RootMove<M>]) -> f64 {
        if moves.len() == 1 {
            return 0.0;
        }
        let all_nodes: u64 = moves.iter().map(|root_move| root_move.nodes).sum();
        let rivalry = 1.0 - moves[0].nodes as f64 / all_nodes.max(1) as f64;
        let novelty = 1.0 / f64::from(self.steady + 1);
        let worry = if self.change < -self.swing { 1.25 } else { 1.0 };
        (0.6 + 1.2 * rivalry) * (0.85 + 0.6 * novelty) * worry
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Searches ever deeper. Thread 0 is the caller's; the others only fill the table for it.
    pub(super) fn deepen(
        mut self,
        game: &G,
        thread: usize,
        Lead { only, report, stage }: Lead<'_, G::Move>,
    ) -> Result<Analysis<G::Move>, Error> {
        let mut moves = self.root_moves(game, only)?;
        if let Some(stage) = stage {
            self.enter_stage(stage, only, &mut moves);
        }
        let mut analysis = self.analysis(game, &moves[..1], 0, false);
        let mut trend = Trend::default();
        let may_hurry = self.job.goal.may_hurry(self.job.budget);
        if may_hurry && moves.len() == 1 && only.is_empty() {
            self.timer.hurry();
        }
        self.path.push(self.path.tag_of(game));
        while self.root_depth < self.job.goal.depth && !analysis.proved {
            self.root_depth = self.next_depth(thread);
            let Ok((deeper, is_best_proved)) = self.iterate(game, &mut moves, &trend) else {
                self.salvage(game, &moves, &mut analysis);
                break;
            };
            trend.note(&analysis.lines[0], &deeper.lines[0]);
            // A win stays real, even if a deeper search has lost sight of it.
            if is_win(analysis.value.0) && deeper.value < analysis.value {
                analysis = Analysis { lines: analysis.lines, value: analysis.value, ..deeper };
                if self.play_out(game, &mut analysis.lines[0]).is_err() {
                    break;
                }
            } else {
                analysis = deeper;
            }
            if let Some(failure) = game.failure() {
                return Err(Error::Game(failure));
            }
            report(&analysis);
            // The lesser lines may be far from proved.
            if may_hurry && (is_best_proved && is_win(analysis.value.0) || is_plain_win(&analysis))
            {
                self.timer.hurry();
            }
            let now = self.job.budget.elapsed();
            if thread == 0 && self.timer.has_thought_enough(now, trend.difficulty(&moves)) {
                break;
            }
        }
        self.report_filled();
        self.error.map_or(Ok(analysis), Err)
    }

    fn enter_stage(&mut self, stage: Stage, only: &[G::Move], moves: &mut [RootMove<G::Move>]) {
        self.meter.stop_at(stage.nodes);
        self.timer = stage.timer;
        if stage.ranks {
            for root_move in &mut *moves {
                let worse = only.iter().rev().position(|mv| *mv == root_move.line.moves[0]);
                root_move.lot = worse.unwrap_or(0) as u64;
            }
            sort::highest_first(moves, |root_move| root_move.lot as i64);
        }
    }

    /// Every other helper runs a ply ahead, so that the threads do different work.
    fn next_depth(&self, thread: usize) -> i32 {
        let Goal { depth, strides, .. } = self.job.goal;
        let next = self.root_depth + 1 + i32::from(strides && (depth - self.root_depth) % 2 == 0);
        if thread == 0 {
            self.job.leading_depth.store(next, Relaxed);
        }
        let ahead = i32::from(thread % 2 == 1 && !self.techniques.are_exact());
        next.max(self.job.leading_depth.load(Relaxed) + ahead).min(depth)
    }

    fn root_moves(&mut self, game: &G, only: &[G::Move]) -> Result<Vec<RootMove<G::Move>>, Error> {
        let (mut legal, mut noisy) = (Vec::new(), Vec::new());
        game.moves(&mut Moves::onto(&mut legal));
        game.noisy_moves(&mut Moves::onto(&mut noisy));
        if legal.iter().any(|ranked| only.contains(&ranked.mv)) {
            legal.retain(|ranked| only.contains(&ranked.mv));
        }
        sort::by_rank(&mut legal);
        let mut lots = self.job.goal.lots.map(fastrand::Rng::with_seed);
        let value = Value(self.evaluate(game));
        let root_moves = legal.into_iter().map(|ranked| RootMove {
            noisy: noisy.iter().any(|other| other.mv == ranked.mv && other.rank >= 0),
            line: Line::new(value, vec![ranked.mv]),
            lot: lots.as_mut().map_or(0, |lots| lots.u64(..)),
            nodes: 0,
            depth: 0,
        });
        let root_moves: Vec<_> = root_moves.collect();
        if root_moves.is_empty() { Err(Error::NoMoves { ply: 0 }) } else { Ok(root_moves) }
    }

    /// One depth: finds the best move, and then as many of the next best as are wanted. Also tells
    /// whether the best is proved.
    fn iterate(
        &mut self,
        game: &G,
        moves: &mut [RootMove<G::Move>],
        trend: &Trend,
    ) -> Result<(Analysis<G::Move>, bool), Halt> {
        let aspire =
            self.techniques.has(Technique::Aspiration) && self.root_depth >= ASPIRATION_FROM_DEPTH;
        // Where moves are many, a narrow window saves more and a rise costs less.
        let swing = trend.swing >> u32::from(self.pruning.many_moves);
        let margin = if aspire { swing } else { WIDEST };
        let (lines, was_cyclic) = (self.job.goal.lines.min(moves.len()), self.cyclic);
        for root_move in &mut *moves {
            root_move.nodes = 0;
        }
        let mut position = game.clone();
        let is_best_proved = !self.find_best(&mut position, moves, margin)?.guessed;
        let mut proved = is_best_proved;
        if lines > 1 {
            proved &= self.find_best_few(&mut position, &mut moves[1..], lines - 1, margin)?;
        }
        if self.techniques.are_exact() && self.cyclic != was_cyclic {
            // Values were taken from the table before it was known that they depend on the path.
            return self.iterate(game, moves, trend);
        }
        sort::highest_first(&mut moves[..lines], |root_move| root_move.line.value.0.into());
        for root_move in &mut moves[..lines] {
            self.play_out(game, &mut root_move.line)?;
        }
        Ok((self.analysis(game, &moves[..lines], self.root_depth, proved), is_best_proved))
    }

    /// Takes from an unfinished depth a win, or a move that has been shown better than the last
    /// best. A loss is not taken: a move still to be searched might escape it.
    fn salvage(&mut self, game: &G, moves: &[RootMove<G::Move>], analysis: &mut Analysis<G::Move>) {
        let (RootMove { line, depth, .. }, last) = (&moves[0], &analysis.lines[0]);
        let better = if is_win(line.value.0) || is_win(last.value.0) {
            line.value > last.value
        } else {
            !is_loss(line.value.0) && (line.moves[0] != last.moves[0] || analysis.depth == 0)
        };
        if better && *depth == self.root_depth && analysis.lines.len() == 1 && self.error.is_none()
        {
            *analysis = self.analysis(game, &moves[..1], analysis.depth as i32, false);
        }
    }

    fn analysis(
        &mut self,
        game: &G,
        best: &[RootMove<G::Move>],
        depth: i32,
        proved: bool,
    ) -> Analysis<G::Move> {
        self.meter.report();
        Analysis {
            lines: best.iter().map(|best| self.complete(game, best.line.clone())).collect(),
            value: best[0].line.value,
            payoff: None,
            proved,
            basis: self.job.goal.basis,
            depth: depth as u32,
            deepest: self.deepest as u32,
            nodes: self.job.budget.nodes(),
            elapsed: self.job.budget.elapsed(),
            hash_permille: self.job.memory.permille_full(),
        }
    }
}
