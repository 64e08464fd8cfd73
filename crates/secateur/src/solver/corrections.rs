//! Corrections to the ranks of a well-ordered game, by how like moves have fared in this solve.
//!
//! The ranks know what is good in general, and the corrections what works in this part of the
//! game. Threads share them: where like positions get like moves, their proofs meet in the table.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::worker::{Frame, Worker};
use crate::Game;
use crate::game::MOST_FAMILIES;

const SCORES: usize = 1 << u16::BITS;
/// No score passes this, either way.
const FULL: i32 = 1 << 14;
/// A move has a score by itself, after each of the last two moves, and in each family.
const ROWS: usize = 3 + MOST_FAMILIES;

/// What a move gains for each doubling of its node's cost, if it reaches the target after others
/// have failed, and if it does so as the first. Those that failed, or else all others, pay for it.
const RESCUE: i32 = 700;
const CONFIRMATION: i32 = 150;

/// For most games this is a constant, so that the others are compiled without corrections.
#[inline(always)]
pub(super) fn corrects<G: Game>(game: &G) -> bool {
    game.properties().most_correction > 0
}

/// The rows overlap, and threads may undo each other's steps, which costs only accuracy.
pub(super) struct Corrections(Box<[AtomicI16; SCORES]>);

/// Where the scores of one node's moves begin.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    starts: [u16; ROWS],
    last_move: u16,
}

impl Corrections {
    pub(super) fn new() -> Self {
        let scores: Vec<_> = (0..SCORES).map(|_| AtomicI16::new(0)).collect();
        Self(scores.try_into().expect("the length is right"))
    }

    #[inline(always)]
    fn score(&self, start: u16, name: u16) -> &AtomicI16 {
        &self.0[usize::from(start.wrapping_add(name))]
    }

    #[inline(always)]
    fn of(&self, rows: &Rows, name: u16, most: u16) -> i32 {
        let mut sum = 0;
        for start in rows.starts {
            sum += i32::from(self.score(start, name).load(Relaxed));
        }
        sum / ROWS as i32 * i32::from(most) / FULL
    }

    /// The nearer a score is to its limit, the less a step adds.
    #[inline(always)]
    fn nudge(&self, rows: &Rows, name: u16, step: i32) {
        for start in rows.starts {
            let score = self.score(start, name);
            let old = i32::from(score.load(Relaxed));
            score.store((old + step - old * step.abs() / FULL) as i16, Relaxed);
        }
    }
}

impl Rows {
    #[inline(always)]
    fn of<G: Game>(game: &G, [last_move, before]: [u16; 2]) -> Self {
        let (mut facts, mut starts) = ([0; ROWS], [0; ROWS]);
        (facts[1], facts[2]) = (last_move.into(), before.into());
        for (fact, family) in facts[3..].iter_mut().zip(game.families()) {
            *fact = family;
        }
        for row in 0..ROWS {
            let kind = (2 * row + game.to_move().index() + 1) as u64;
            let salted = facts[row] ^ kind.wrapping_mul(0xe703_7ed1_a0b4_28db);
            starts[row] = (salted.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16;
        }
        Self { starts, last_move }
    }

    /// The last two moves, once this node has chosen one.
    #[inline(always)]
    pub(super) fn after(&self, name: Option<u16>) -> [u16; 2] {
        [name.unwrap_or(0), self.last_move]
    }
}

impl<G: Game> Worker<'_, G> {
    /// Names the waiting children, and corrects their ranks.
    #[inline(always)]
    pub(super) fn correct_ranks(&mut self, game: &G, frame: Frame) -> Option<Rows> {
        let (corrections, most) = (self.corrections?, game.properties().most_correction);
        let rows = Rows::of(game, self.last_moves);
        for at in frame.order..self.order.len() {
            let (slot, rank) = self.order.get(at);
            let child = &mut self.children[slot];
            let index = game.move_index(&self.moves[frame.moves + child.index as usize].mv);
            let name = index.unwrap_or(child.index as usize) as u16;
            child.name = Some(name);
            child.rank = rank.saturating_add(corrections.of(&rows, name, most));
            self.order.set_rank(at, child.rank);
        }
        Some(rows)
    }

    /// Learns from a node in which the move at `index` has reached the target, after `nodes`.
    #[inline(always)]
    pub(super) fn learn_corrections(&self, rows: &Rows, (frame, index): (Frame, u32), nodes: u64) {
        let children = &self.children[frame.children..];
        let (mut best, mut rivals) = (None, 0);
        for child in children {
            if child.index == index {
                best = child.name.map(|name| (name, child.rank));
            } else {
                rivals += i32::from(child.name.is_some());
            }
        }
        let (Some(corrections), Some((name, rank)), 1..) = (self.corrections, best, rivals) else {
            return;
        };
        let failed = rivals - (self.order.len() - frame.order) as i32;
        let (gain, payers, least_rank) =
            if failed > 0 { (RESCUE, failed, rank) } else { (CONFIRMATION, rivals, i32::MIN) };
        let step = (gain * (nodes | 1).ilog2() as i32).min(FULL / 2);
        corrections.nudge(rows, name, step);
        for child in children {
            if let Some(name) = child.name
                && child.index != index
                && child.rank >= least_rank
            {
                corrections.nudge(rows, name, -step / payers);
            }
        }
    }
}
