//! Most moves of a player who is threatened ignore the threat, and one reply ends them all. So the
//! move that last won at once is tried before anything else is done for a position.

use crate::game::Way;
use crate::solver::question::{Answer, Halt};
use crate::solver::worker::{Frame, Worker};
use crate::{Game, Moves, Score};

/// Plies this far apart share their finisher.
const PLIES: usize = 64;
/// A threat outlives the one move that parries it.
const CHANCES: u8 = 2;

/// For each ply, the move, and how many more times in a row it may fail.
pub(super) struct Finishers<M>([Option<(M, u8)>; PLIES]);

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
            pupil.finishers.0[ply as usize % PLIES] = Some((mv, CHANCES));
            pupil.wins_met += 1;
        }
    }

    /// The answer, if the ply's finisher is legal and ends the game well enough. The position's
    /// moves may be `listed` already, from that place on the stack.
    #[inline(always)]
    pub(in crate::solver) fn try_finisher(
        &mut self,
        game: &mut G,
        (ply, target): (u32, Score),
        listed: Option<usize>,
    ) -> Result<Option<Answer>, Halt> {
        let Some(pupil) = &mut self.pupil else { return Ok(None) };
        let finisher = &mut pupil.finishers.0[ply as usize % PLIES];
        let Some((mv, chances)) = finisher else { return Ok(None) };
        let top = self.moves.len();
        if listed.is_none() {
            game.moves(&mut Moves::onto(&mut self.moves));
        }
        // An equal move from another position need not be the same in all else.
        let mut legal = self.moves[listed.unwrap_or(top)..].iter().enumerate();
        let found = legal.find(|(_, each)| each.mv == *mv).map(|(at, each)| (at, each.mv.clone()));
        self.moves.truncate(top);
        if let Some((index, mv)) = found {
            self.meter.nodes += 1;
            let mover = game.to_move();
            let end = game.with_move(
                mv,
                #[inline(always)]
                |end| {
                    let outcome = end.outcome()?;
                    Some((outcome, Way::to(end, mover, 1).up(Score::of(outcome, end.to_move()))))
                },
            );
            // A draw may be one by a rule that counts moves, which depends on the path.
            if let Some((outcome, score)) = end
                && score >= target
                && score > Score::DRAW
            {
                *chances = CHANCES;
                game.properties().admit(outcome).map_err(|error| self.fail(error))?;
                return Ok(Some(Answer { score, index: index as u32 }));
            }
        }
        *chances -= 1;
        if *chances == 0 {
            *finisher = None;
        }
        Ok(None)
    }
}
