//! Shallow searches on the game's evaluation. They only choose what the exact search tries first,
//! so they may be as wrong as they like.

use super::search::{Frame, Halt, Search};
use crate::cpu::{Avx2, Cpu, Portable};
use crate::{Game, Moves, Node, Score};

/// Beyond every evaluation, with room to add a rank.
const FAR: i32 = 1 << 28;

/// There is one guess for a whole proof, and a wrong one costs a search for each step back.
const GUESS_DEEPER: u32 = 2;

/// The values that matter to a scout: more than `alpha` and less than `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

const WHOLE: Window = Window { alpha: -FAR, beta: FAR };

impl<G: Game> Search<'_, G> {
    /// The margin that scouting expects, for a game whose evaluation predicts one.
    pub(super) fn guess(&mut self, game: &mut G) -> Result<Option<Score>, Halt> {
        let Some(point) = game.properties().point else { return Ok(None) };
        let depth = game.scouting() + GUESS_DEEPER;
        let value = match Avx2::detect() {
            Some(cpu) => self.scout(cpu, game, depth, WHOLE),
            None => self.scout(Portable, game, depth, WHOLE),
        }?;
        Ok(Some(Score::by((f64::from(value) / f64::from(point)).round() as i32)))
    }

    /// Adds what scouting finds to the rank of each waiting child.
    #[inline(never)]
    pub(super) fn scout_children<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        frame: Frame,
    ) -> Result<(), Halt> {
        let depth = game.scouting() - 1;
        for (slot, mut rank) in self.order.take(frame.order) {
            let value = self.with_child(game, frame, slot, |this, child| {
                this.scout(cpu, child, depth, WHOLE)
            })?;
            rank = rank.saturating_add(if self.children[slot].way.turns { -value } else { value });
            self.order.push(slot, rank);
        }
        Ok(())
    }

    /// Plain alpha-beta, for the side to move.
    #[inline(always)]
    fn scout<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        depth: u32,
        window: Window,
    ) -> Result<i32, Halt> {
        cpu.enter(
            #[inline(always)]
            || {
                self.meter.nodes += 1;
                let node = Node { target: None, avx2: C::AVX2 };
                let probe = game.probe(&node);
                if probe.over.is_some() {
                    return Ok(in_evaluation_units(game, probe.lower));
                }
                if depth == 0 {
                    return Ok(game.evaluate().clamp(-FAR, FAR));
                }
                self.check_limits(game)?;
                let start = self.moves.len();
                game.search_moves(&node, &mut Moves::onto(&mut self.moves));
                if depth > 1 {
                    self.rank_by_evaluation(game, start);
                }
                self.moves[start..].sort_by_key(|listed| std::cmp::Reverse(listed.rank));
                let best = self.scout_moves(cpu, game, start, depth, window);
                self.moves.truncate(start);
                best
            },
        )
    }

    #[inline(always)]
    fn rank_by_evaluation(&mut self, game: &mut G, start: usize) {
        let mover = game.to_move();
        for listed in &mut self.moves[start..] {
            self.meter.nodes += 1;
            listed.rank = game.with_move(
                listed.mv.clone(),
                #[inline(always)]
                |child| {
                    let value = child.evaluate().clamp(-FAR, FAR);
                    if child.to_move() == mover { value } else { -value }
                },
            );
        }
    }

    #[inline(always)]
    fn scout_moves<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        start: usize,
        depth: u32,
        window: Window,
    ) -> Result<i32, Halt> {
        let (mover, mut best) = (game.to_move(), -FAR);
        for index in start..self.moves.len() {
            let (alpha, beta) = (window.alpha.max(best), window.beta);
            let value = game.with_move(
                self.moves[index].mv.clone(),
                #[inline(always)]
                |child| {
                    if child.to_move() == mover {
                        self.scout(cpu, child, depth - 1, Window { alpha, beta })
                    } else {
                        self.scout(cpu, child, depth - 1, Window { alpha: -beta, beta: -alpha })
                            .map(|value| -value)
                    }
                },
            )?;
            best = best.max(value);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}

#[inline(always)]
fn in_evaluation_units<G: Game>(game: &G, score: Score) -> i32 {
    match game.properties().point {
        Some(point) if score.plies().is_none() => {
            score.points().saturating_mul(point as i32).clamp(-FAR, FAR)
        }
        _ => score.points().signum() * FAR,
    }
}
