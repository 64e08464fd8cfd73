//! A cheap look at a child: what the game knows about it, after any forced moves.

use super::learning::learns;
use super::premises::may_depend_on_path;
use super::question::{Halt, Question};
use super::worker::{Child, Frame, Worker};
use crate::cpu::Cpu;
use crate::game::{Bounds, Way};
use crate::stack::MAX_PLY;
use crate::{Game, Node, Probe, Score};

impl<G: Game> Worker<'_, G> {
    /// Returns the bound that settles the move at `index`, or else adds it to the children.
    /// A hunch is settled here, by a search if need be.
    #[inline(always)]
    pub(super) fn glance<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        question: Question,
        (frame, index): (Frame, u32),
        is_hunch: bool,
    ) -> Result<Option<Score>, Halt> {
        let listed = self.moves[frame.moves + index as usize].clone();
        let mover = game.to_move();
        game.with_move(
            listed.mv,
            #[inline(always)]
            |child| {
                let mut way = Way::to(child, mover, 1);
                let child_target = way.down(question.target);
                let mut probe = self.probe::<C>(child, child_target)?;
                let (mut rank, mut position) = (listed.rank, None);
                loop {
                    if let Some(score) = Bounds::of(&probe).answer(way.down(question.target)) {
                        let score = way.up(score);
                        if learns(child) && (is_hunch || score >= question.target) {
                            self.note(question, (frame, index), score, way.plies.into());
                            if way.plies == 1 && probe.over.is_some() && score > Score::DRAW {
                                self.note_finisher(question.ply, (frame, index));
                            }
                        }
                        return Ok(Some(score));
                    }
                    // A forced move needs no table, no order and no recursion.
                    let Some(forced) = probe.forced else { break };
                    let end = position.get_or_insert_with(
                        #[inline(always)]
                        || child.clone(),
                    );
                    end.play(forced);
                    way = Way::to(end, mover, way.plies + 1);
                    if u32::from(way.plies) > MAX_PLY {
                        return Err(Halt::TooDeep);
                    }
                    probe = self.probe::<C>(end, way.down(question.target))?;
                }
                if learns(child)
                    && !is_hunch
                    && position.is_none()
                    && let Some(answer) =
                        self.try_finisher(child, (question.ply + 1, child_target), None)?
                {
                    self.lookout.pass_over(child)?;
                    return Ok(Some(way.up(answer.score)));
                }
                let key = self.key_of_child(position.as_ref().unwrap_or(child))?;
                if is_hunch {
                    let end = position.as_mut().unwrap_or(child);
                    return self.descend(cpu, end, question, (frame, index), (key, way)).map(Some);
                }
                if is_cheap_to_keep::<G>() && position.is_none() {
                    position = Some(child.clone());
                } else {
                    // The search keeps nothing to ask later.
                    rank = rank.saturating_add(child.rank(&Node::exact::<C>(child_target)));
                }
                self.children.push(Child {
                    index,
                    rank,
                    name: None,
                    way,
                    key,
                    deferred: false,
                    position,
                });
                Ok(None)
            },
        )
    }

    /// Enters a position, and says what the game and the rule on repetition know about it.
    #[inline(always)]
    fn probe<C: Cpu>(&mut self, game: &G, target: Score) -> Result<Probe<G::Move>, Halt> {
        let probe = game.probe(&Node::exact::<C>(target));
        self.meter.nodes += 1 + probe.nodes;
        if let Some(outcome) = probe.over
            && let Err(error) = game.properties().admit(outcome)
        {
            return Err(self.fail(error));
        }
        if may_depend_on_path(game) { self.lookout.review(game, probe, target) } else { Ok(probe) }
    }
}

/// Whether keeping a position costs less than playing its move again.
const fn is_cheap_to_keep<G>() -> bool {
    size_of::<G>() <= 128 && !std::mem::needs_drop::<G>()
}
