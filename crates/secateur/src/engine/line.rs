//! Plays a winning or losing line out to the end of the game.

use super::Line;
use super::arrival::bounds_at;
use super::frame::{MAX_PLY, is_decided};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::{Game, Player, legal_moves};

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
