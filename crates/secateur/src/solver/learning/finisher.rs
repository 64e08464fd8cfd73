//! Most moves of a player who is threatened ignore the threat, and one reply ends them all. So the
//! move that last won at once is tried before the others are even named.

use crate::game::Way;
use crate::solver::question::{Answer, Halt, Question};
use crate::solver::worker::{Frame, Worker};
use crate::{Game, Score};

/// Plies this far apart share their finisher.
const PLIES: usize = 64;

/// For each ply, the move, until it fails.
pub(super) struct Finishers<M>([Option<M>; PLIES]);

impl<M> Finishers<M> {
    pub(super) fn new() -> Self {
        Self([const { None }; PLIES])
    }
}

impl<G: Game> Worker<'_, G> {
    /// Notes that the move at `index` has won the game.
    #[inline(always)]
    pub(in crate::solver) fn note_finisher(&mut self, ply: u32, (frame, index): (Frame, u32)) {
        if let Some(pupil) = &mut self.pupil {
            let mv = self.moves[frame.moves + index as usize].mv.clone();
            pupil.finishers.0[ply as usize % PLIES] = Some(mv);
        }
    }

    /// The answer, if the ply's finisher is listed here and ends the game well enough.
    #[inline(always)]
    pub(in crate::solver) fn try_finisher(
        &mut self,
        game: &mut G,
        question: Question,
        frame: Frame,
    ) -> Result<Option<Answer>, Halt> {
        let Some(pupil) = &mut self.pupil else { return Ok(None) };
        let finisher = &mut pupil.finishers.0[question.ply as usize % PLIES];
        let Some(mv) = finisher else { return Ok(None) };
        if let Some(index) = self.moves[frame.moves..].iter().position(|listed| listed.mv == *mv) {
            self.meter.nodes += 1;
            let mover = game.to_move();
            let end = game.with_move(
                mv.clone(),
                #[inline(always)]
                |end| {
                    let outcome = end.outcome()?;
                    Some((outcome, Way::to(end, mover, 1).up(Score::of(outcome, end.to_move()))))
                },
            );
            // A draw may be one by a rule that counts moves, which depends on the path.
            if let Some((outcome, score)) = end
                && score >= question.target
                && score > Score::DRAW
            {
                game.properties().admit(outcome).map_err(|error| self.fail(error))?;
                return Ok(Some(Answer { score, index: index as u32 }));
            }
        }
        *finisher = None;
        Ok(None)
    }
}
