//! Puts a solution together: the score, the best line, and each move's score.
//!
//! A score is the same whether or not play may come back to the root, but a move's is not: a move
//! that wins only by way of the root is a draw. So some questions are asked again, on a shelf of
//! the table on which the root is closed.

use super::proof::{Goal, Proof};
use super::question::Halt;
use super::request::{Precision, Wanted};
use super::run::Run;
use super::solution::{MoveScore, Solution};
use crate::game::{Bounds, Way};
use crate::repetition::{Past, can_repeat};
use crate::{Game, Score, after_move, legal_moves};

/// A drawn line is cut off after so many plies where no key can show that it repeats.
const LONGEST_DRAW: usize = 64;

impl<G: Game> Run<'_, '_, G> {
    /// Fills in `solution`, which is true wherever this halts.
    pub(super) fn solve(
        &mut self,
        game: &G,
        (past, wanted): (&Past, Wanted),
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Halt> {
        let limit = game.properties().best_score();
        if wanted.all_moves {
            let unknown = |mv| MoveScore { mv, bounds: Bounds { lower: -limit, upper: limit } };
            solution.moves = legal_moves(game).into_iter().map(unknown).collect();
        }
        let goal = Goal { precision: wanted.precision, best_move: true };
        let mut proof = Proof::new(game.clone(), Bounds::UNKNOWN, goal, true);
        let completed = proof.complete(self);
        let minds_root = wanted.minds_root && !past.draws(game);
        let avoids_root = self.memory.avoids_root() && !self.aids.may_hide_cycles();
        let is_doubtful = minds_root && !avoids_root && may_circle(game, proof.bounds);
        let has_move = proof.best_move.is_some();
        solution.bounds = proof.bounds;
        let shortest = self.shortest_way(game, proof.bounds.lower);
        solution.line = shortest.or(proof.best_move).filter(|_| !is_doubtful).into_iter().collect();
        completed?;
        self.heed(game);
        let after_root = self.hazards;
        if is_doubtful && has_move {
            self.shelf = self.memory.shelf_after(&Past::of([game]).all_closed());
            solution.line.extend(self.best_move(game, proof.bounds.lower)?);
        }
        if wanted.best_line && wanted.precision == Precision::Score {
            self.extend_line(game, past, solution)?;
        }
        if wanted.all_moves {
            let mut past = past.clone();
            // A position that is worth a draw loses nothing by being closed.
            if minds_root && solution.score() != Some(Score::DRAW) {
                past.push(game);
            }
            self.hazards = after_root;
            self.solve_moves(game, &past, wanted.precision, solution)?;
        }
        Ok(())
    }

    /// Follows best play until the game ends or repeats. The proof of the score has passed
    /// along this line, so the table knows most of it.
    fn extend_line(
        &mut self,
        root: &G,
        past: &Past,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Halt> {
        let (mut game, mut bounds) = (root.clone(), solution.bounds);
        let (mut visited, mut played) = (Past::of([root]).all_closed(), 0);
        while let Some(mv) = solution.line.get(played) {
            let mover = game.to_move();
            game.play(mv.clone());
            played += 1;
            bounds = Way::to(&game, mover, 1).bounds_down(bounds);
            let may_not_end = bounds.lower == Score::DRAW && self.may_circle_unseen(&game);
            if past.draws(&game) || visited.draws(&game) || may_not_end && played >= LONGEST_DRAW {
                break;
            }
            visited.push(&game);
            self.heed(&game);
            let must_progress = may_circle(&game, bounds) && game.outcome().is_none();
            self.shelf = if must_progress { self.memory.shelf_after(&visited) } else { 0 };
            solution.line.extend(self.best_move(&game, bounds.lower)?);
        }
        Ok(())
    }

    /// Narrows the bounds on what each move gets, after a `past` that may include the root.
    fn solve_moves(
        &mut self,
        game: &G,
        past: &Past,
        precision: Precision,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Halt> {
        self.shelf = self.memory.shelf_after(past);
        for MoveScore { mv, bounds } in &mut solution.moves {
            bounds.upper = solution.bounds.upper;
            if precision == Precision::Score && solution.line.first() == Some(mv) {
                bounds.lower = solution.bounds.lower;
            }
            let child = after_move(game, mv.clone());
            if child.outcome().is_none() && past.draws(&child) {
                *bounds = Bounds::exactly(Score::DRAW);
                continue;
            }
            let way = Way::to(&child, game.to_move(), 1);
            let precision = match precision {
                Precision::Target(target) => Precision::Target(way.down(target)),
                _ => precision,
            };
            let goal = Goal { precision, best_move: false };
            let mut proof = Proof::new(child, way.bounds_down(*bounds), goal, false);
            let completed = proof.complete(self);
            *bounds = way.bounds_up(proof.bounds);
            completed?;
        }
        Ok(())
    }

    /// A move that gets `score`, which the position is known to reach. `None` if the game is over.
    fn best_move(&mut self, game: &G, score: Score) -> Result<Option<G::Move>, Halt> {
        if let Some(mv) = self.shortest_way(game, score) {
            return Ok(Some(mv));
        }
        let goal = Goal { precision: Precision::Score, best_move: true };
        let mut proof = Proof::new(game.clone(), Bounds::exactly(score), goal, false);
        proof.complete(self)?;
        Ok(proof.best_move)
    }
}

/// Whether a move can keep a win with these bounds and yet make no progress. The soonest win cannot.
fn may_circle<G: Game>(game: &G, bounds: Bounds) -> bool {
    let is_soonest = bounds.score().is_some_and(Score::counts_plies);
    bounds.lower > Score::DRAW && bounds.lower < Score::win_in(1) && !is_soonest && can_repeat(game)
}
