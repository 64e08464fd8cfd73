//! What the four rule methods alone prove about a move: plain alpha-beta, under a node budget.

use crate::game::Bounds;
use crate::{Game, Player, Score, after_move, legal_moves};

/// The bounds after each of `moves`, for the side to move, from a search of `depth` plies. `None`
/// if that takes more than the `nodes` left.
pub(super) fn after_each<G: Game>(
    game: &G,
    moves: &[G::Move],
    depth: u32,
    nodes: &mut u32,
) -> Option<Vec<Bounds>> {
    let mut oracle =
        Oracle { player: game.to_move(), depth, horizon: Score::MIN, met_horizon: false, nodes };
    moves.iter().map(|mv| oracle.bounds(&after_move(game, mv.clone()))).collect()
}

struct Oracle<'a> {
    /// The maximizing player.
    player: Player,
    depth: u32,
    /// What an unfinished game counts at the last ply.
    horizon: Score,
    met_horizon: bool,
    nodes: &'a mut u32,
}

impl Oracle<'_> {
    /// Fearing the worst past the horizon gives a lower bound, and hoping for the best an upper.
    fn bounds<G: Game>(&mut self, child: &G) -> Option<Bounds> {
        (self.horizon, self.met_horizon) = (Score::loss_in(self.depth + 1), false);
        let lower = self.search(child, 1, Score::MIN, Score::MAX)?;
        self.horizon = -self.horizon;
        let upper =
            if self.met_horizon { self.search(child, 1, Score::MIN, Score::MAX)? } else { lower };
        Some(Bounds { lower, upper })
    }

    fn search<G: Game>(
        &mut self,
        game: &G,
        ply: u32,
        mut alpha: Score,
        mut beta: Score,
    ) -> Option<Score> {
        *self.nodes = self.nodes.checked_sub(1)?;
        if let Some(outcome) = game.outcome() {
            return Some(match Score::of(outcome, self.player) {
                Score::MAX => Score::win_in(ply),
                Score::MIN => Score::loss_in(ply),
                margin => margin,
            });
        }
        if ply == self.depth {
            self.met_horizon = true;
            return Some(self.horizon);
        }
        let maximizing = game.to_move() == self.player;
        let mut best = None;
        for mv in legal_moves(game) {
            let score = self.search(&after_move(game, mv), ply + 1, alpha, beta)?;
            let better = if maximizing { Score::max } else { Score::min };
            best = Some(best.map_or(score, |best| better(best, score)));
            let bound = if maximizing { &mut alpha } else { &mut beta };
            *bound = better(*bound, score);
            if alpha >= beta {
                break;
            }
        }
        best
    }
}
