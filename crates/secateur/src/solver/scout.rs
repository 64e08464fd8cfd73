//! Shallow searches on the game's evaluation. They only choose what the exact search tries first,
//! so they may be as wrong as they like.

use super::question::Halt;
use super::worker::{Frame, Worker};
use crate::cpu::{Avx2, Cpu, Portable};
use crate::game::Ranked;
use crate::{Game, Moves, Node, Score, sort};

/// Beyond every evaluation, with room to add a rank.
const FAR: i32 = 1 << 28;

/// A scout does not look at the stack, so it must fit between two checkpoints.
const DEEPEST: u32 = 30;

/// There is one guess for a whole proof, and a wrong one costs a search for each step back.
const GUESS_DEEPER: u32 = 2;

/// A move that seems to miss the target by this many points seldom reaches it.
const WELL_SHORT: i32 = 4;

/// With this many plies to go, a scout is selective: it looks at a later move two plies less deeply
/// at first, and not at all if its evaluation is far off the window.
const SELECTIVE: u32 = 4;

/// That is so many points, and one more for every two plies to go.
const FAR_OFF: u32 = 5;

/// The values that matter to a scout: more than `alpha` and less than `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

const WHOLE: Window = Window { alpha: -FAR, beta: FAR };

impl<G: Game> Worker<'_, G> {
    /// The margin that scouting expects, where `point` units of the evaluation make one.
    pub(super) fn guess(&mut self, game: &mut G, point: u32) -> Result<Score, Halt> {
        let depth = game.scouting().min(DEEPEST) + GUESS_DEEPER;
        let value = match Avx2::detect() {
            Some(cpu) => self.scout(cpu, game, depth, WHOLE),
            None => self.scout(Portable, game, depth, WHOLE),
        }?;
        Ok(Score::by((f64::from(value) / f64::from(point)).round() as i32))
    }

    /// Adds what scouting finds to the rank of each waiting child.
    #[inline(always)]
    pub(super) fn scout_children<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        target: Score,
        frame: Frame,
    ) -> Result<(), Halt> {
        if game.scouting() > 1 {
            return self.scout_deeply(cpu, game, target, frame);
        }
        for at in frame.order..self.order.len() {
            let (slot, rank) = self.order.get(at);
            let value = self.evaluate_child(cpu, game, frame, slot);
            self.order.set_rank(at, rank.saturating_add(value));
        }
        Ok(())
    }

    /// Only the choice of a move that reaches the target saves work. So a child is scouted just
    /// far enough to show that it trails an elder sibling, or falls well short.
    #[inline(never)]
    fn scout_deeply<C: Cpu>(
        &mut self,
        cpu: C,
        game: &mut G,
        target: Score,
        frame: Frame,
    ) -> Result<(), Halt> {
        let mut waiting = Vec::with_capacity(self.order.len() - frame.order);
        for at in frame.order..self.order.len() {
            let (slot, rank) = self.order.get(at);
            let promise = rank.saturating_add(self.evaluate_child(cpu, game, frame, slot));
            waiting.push(Ranked { mv: at, rank: promise });
        }
        sort::by_rank(&mut waiting);
        let in_units = |point| (target.points() - WELL_SHORT).saturating_mul(point as i32);
        let floor = game.properties().point.map_or(-FAR, in_units);
        let (depth, mut best) = (game.scouting().min(DEEPEST) - 1, -2 * FAR);
        for Ranked { mv: at, .. } in waiting {
            let (slot, rank) = self.order.get(at);
            let (rank, turns) = (rank.clamp(-FAR, FAR), self.children[slot].way.turns);
            let window = Window { alpha: floor.max(best - rank).clamp(-FAR, FAR - 1), beta: FAR };
            let value = self.with_child(game, frame, slot, |this, child| {
                this.scout_child(cpu, child, turns, depth, window)
            })?;
            best = best.max(rank + value);
            self.order.set_rank(at, rank + value);
        }
        Ok(())
    }

    /// A child's evaluation, as its parent sees it. The glance has counted it as a node.
    #[inline(always)]
    fn evaluate_child<C: Cpu>(&mut self, cpu: C, game: &mut G, frame: Frame, slot: usize) -> i32 {
        let value = self.with_child(
            game,
            frame,
            slot,
            #[inline(always)]
            |_, child| cpu.evaluate(child).clamp(-FAR, FAR),
        );
        if self.children[slot].way.turns { -value } else { value }
    }

    /// Scouts a child for the side that moved, which is no longer to move if the move `turns`.
    #[inline(always)]
    fn scout_child<C: Cpu>(
        &mut self,
        cpu: C,
        child: &mut G,
        turns: bool,
        depth: u32,
        window: Window,
    ) -> Result<i32, Halt> {
        let window =
            if turns { Window { alpha: -window.beta, beta: -window.alpha } } else { window };
        let probe = child.probe(&Node { target: None, avx2: C::AVX2 });
        self.meter.nodes += 1 + probe.nodes;
        let value = match depth {
            _ if probe.over.is_some() => in_evaluation_units(child, probe.lower),
            0 => cpu.evaluate(child).clamp(-FAR, FAR),
            _ => self.scout(cpu, child, depth, window)?,
        };
        Ok(if turns { -value } else { value })
    }

    /// Alpha-beta, at least a ply deep, for the side to move in a game that goes on.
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
                let node = Node { target: None, avx2: C::AVX2 };
                self.check_limits(game)?;
                let start = self.moves.len();
                game.search_moves(&node, &mut Moves::onto(&mut self.moves));
                if depth > 1 {
                    self.rank_by_evaluation(cpu, game, start);
                }
                sort::by_rank(&mut self.moves[start..]);
                let best = self.scout_moves(cpu, game, start, depth, window);
                self.moves.truncate(start);
                best
            },
        )
    }

    #[inline(always)]
    fn rank_by_evaluation<C: Cpu>(&mut self, cpu: C, game: &mut G, start: usize) {
        let mover = game.to_move();
        for listed in &mut self.moves[start..] {
            self.meter.nodes += 1;
            listed.rank = game.with_move(
                listed.mv.clone(),
                #[inline(always)]
                |child| {
                    let value = cpu.evaluate(child).clamp(-FAR, FAR);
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
        let doubt =
            game.properties().point.filter(|_| depth >= SELECTIVE).map(|point| {
                (point.saturating_mul(2 * FAR_OFF + depth) / 2).min(FAR as u32) as i32
            });
        for index in start..self.moves.len() {
            let (alpha, beta) = (window.alpha.max(best), window.beta);
            let Ranked { mv, rank } = self.moves[index].clone();
            match doubt {
                Some(doubt) if rank + doubt <= alpha => return Ok(best.max(rank + doubt)),
                Some(doubt) if rank - doubt >= beta => return Ok(rank - doubt),
                _ => {}
            }
            let value = game.with_move(
                mv,
                #[inline(always)]
                |child| {
                    let turns = child.to_move() != mover;
                    if index > start && depth >= SELECTIVE {
                        let narrow = Window { alpha, beta: alpha + 1 };
                        let value = self.scout_child(cpu, child, turns, depth - 3, narrow)?;
                        if value <= alpha {
                            return Ok(value);
                        }
                    }
                    self.scout_child(cpu, child, turns, depth - 1, Window { alpha, beta })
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
