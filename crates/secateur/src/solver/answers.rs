//! Puts a solution together: the score, the best line, and each move's score.

use foldhash::HashSet;

use super::bounds::{Bounds, Way};
use super::proof::{Goal, Proof};
use super::question::Halt;
use super::repetition::identity;
use super::request::{Precision, Wanted};
use super::run::Run;
use super::solution::{MoveScore, Solution};
use crate::{Game, Score, after_move, legal_moves};

impl<G: Game> Run<'_, '_, G> {
    /// Fills in `solution`, which is true wherever this halts.
    pub(super) fn solve(
        &mut self,
        game: &G,
        wanted: Wanted,
        solution: &mut Solution<G::Move>,
    ) -> Result<(), Halt> {
        let limit = game.properties().best_score();
        if wanted.all_moves {
            let unknown = |mv| MoveScore { mv, bounds: Bounds { lower: -limit, upper: limit } };
            solution.moves = legal_moves(game).into_iter().map(unknown).collect();
        }
        let is_exact = wanted.precision == Precision::Score;
        let goal = Goal { precision: wanted.precision, best_move: true };
        let mut proof = Proof::new(game.clone(), Bounds::UNKNOWN, goal, true);
        let completed = proof.complete(self);
        (solution.bounds, solution.line) = (proof.bounds, proof.line);
        if !(wanted.best_line && is_exact) {
            solution.line.truncate(1);
        }
        completed?;
        if wanted.best_line && is_exact {
            self.extend_line(game.clone(), solution.bounds, &mut solution.line)?;
        }
        for MoveScore { mv, bounds } in &mut solution.moves {
            let is_best = is_exact && solution.line.first() == Some(mv);
            let lower = if is_best { solution.bounds.lower } else { -limit };
            *bounds = Bounds { lower, upper: solution.bounds.upper };
            self.solve_move(game, mv.clone(), bounds, wanted.precision)?;
        }
        Ok(())
    }

    /// Follows best play until the game ends or repeats. The proof of the score has passed
    /// along this line, so the table knows most of it.
    fn extend_line(
        &mut self,
        mut game: G,
        mut bounds: Bounds,
        line: &mut Vec<G::Move>,
    ) -> Result<(), Halt> {
        let mut visited: HashSet<u128> = identity(&game).into_iter().collect();
        let mut played = 0;
        while let Some(mv) = line.get(played) {
            let mover = game.to_move();
            game.play(mv.clone());
            played += 1;
            bounds = Way::to(&game, mover, 1).bounds_down(bounds);
            if self.is_drawn(&game)
                || identity(&game).is_some_and(|position| !visited.insert(position))
            {
                line.truncate(played);
            } else if played == line.len() {
                let mut proof = Proof::new(
                    game.clone(),
                    bounds,
                    Goal { precision: Precision::Score, best_move: true },
                    false,
                );
                proof.complete(self)?;
                line.extend(proof.line);
            }
        }
        Ok(())
    }

    /// Narrows the `bounds` on what `mv` gets.
    fn solve_move(
        &mut self,
        game: &G,
        mv: G::Move,
        bounds: &mut Bounds,
        precision: Precision,
    ) -> Result<(), Halt> {
        let child = after_move(game, mv);
        if self.is_drawn(&child) {
            *bounds = Bounds::exactly(Score::DRAW);
            return Ok(());
        }
        let way = Way::to(&child, game.to_move(), 1);
        let precision = match precision {
            Precision::Target(target) => Precision::Target(way.down(target)),
            _ => precision,
        };
        let mut proof = Proof::new(
            child,
            way.bounds_down(*bounds),
            Goal { precision, best_move: false },
            false,
        );
        let completed = proof.complete(self);
        *bounds = way.bounds_up(proof.bounds);
        completed
    }

    fn is_drawn(&self, game: &G) -> bool {
        self.setting
            .drawn
            .zip(identity(game))
            .is_some_and(|(drawn, position)| drawn.contains(&position))
    }
}
