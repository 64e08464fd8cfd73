//! Plays a winning or losing line out to the end of the game.

use super::Line;
use super::arrival::bounds_at;
use super::frame::{Frame, Kind, MAX_PLY, is_decided, is_loss};
use super::node::Plan;
use super::selectivity::Outlook;
use super::worker::{Halt, Worker};
use crate::cpu::Cpu;
use crate::{Game, Player, Score, legal_moves};

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// A line stops where the table or the game knew the result without a search. This goes on from
    /// there, for as long as they know a move that keeps the result.
    pub(super) fn complete(&self, root: &G, mut line: Line<G::Move>) -> Line<G::Move> {
        if !is_decided(line.value.0) {
            return line;
        }
        let winner = if line.value.0 > 0 { root.to_move() } else { root.to_move().opponent() };
        let mut game = root.clone();
        for mv in &line.moves {
            game.play(mv.clone());
        }
        while line.moves.len() < MAX_PLY {
            let (legal, ply) = (legal_moves(&game), line.moves.len() + 1);
            let keeps_result = |mv: &G::Move| {
                game.with_move(mv.clone(), |child| self.assured(child, winner, ply))
                    == line.value.0.abs()
            };
            let Some(mv) = legal.into_iter().find(keeps_result) else { break };
            game.play(mv.clone());
            line.moves.push(mv);
        }
        line
    }

    /// The same, but where they know no move it searches for one. It goes no deeper than the root's
    /// search, which has compared this win with all others and so has cost more.
    pub(super) fn play_out(&mut self, root: &G, line: &mut Line<G::Move>) -> Result<(), Halt> {
        let Some(end) = line.value.score().and_then(Score::plies) else { return Ok(()) };
        while line.moves.len() < end as usize {
            *line = self.complete(root, line.clone());
            let (ply, mut game) = (line.moves.len(), root.clone());
            let depth = self.root_depth.min(end as i32 - ply as i32);
            if depth < 1 || self.is_too_deep(ply) {
                break;
            }
            for mv in &line.moves {
                game.play(mv.clone());
                self.path.push(self.path.tag_of(&game));
            }
            let beta = if game.to_move() == root.to_move() { line.value.0 } else { -line.value.0 };
            let at = Frame { alpha: beta - 1, beta, depth, ply, kind: Kind::Principal };
            let found = self.move_worth_beta(&mut game, at)?;
            line.moves.iter().for_each(|_| self.path.pop());
            let Some(mv) = found else { break };
            line.moves.push(mv);
        }
        Ok(())
    }

    fn move_worth_beta(&mut self, game: &mut G, at: Frame) -> Result<Option<G::Move>, Halt> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        let hint = self.recall(game, self.path.tag_of(game), at.ply).hint;
        let plan = Plan { forced: None, hint, hint_extension: Some(0), outlook: Outlook::ROOT };
        if self.try_moves(game, &plan, at)?.verdict.value >= at.beta {
            return Ok(self.plies[at.ply].line.pop());
        }
        // Every move loses sooner than was claimed, so the line is only the shorter.
        Ok(legal_moves(game).into_iter().next().filter(|_| is_loss(at.beta)))
    }

    /// The least that `player` is certain to get from a position at `ply`.
    fn assured(&self, game: &G, player: Player, ply: usize) -> i32 {
        let probe = self.temper(game, game.probe(&Self::NODE));
        let mut bounds = bounds_at(&probe, ply);
        if probe.over.is_none() {
            bounds = bounds.and(self.recall(game, self.path.tag_of(game), ply).certain());
        }
        if game.to_move() == player { bounds.lower } else { -bounds.upper }
    }
}
