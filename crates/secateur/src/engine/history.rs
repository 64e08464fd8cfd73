//! What the engine learns from cutoffs.

use super::Technique;
use super::estimates::Estimates;
use super::technique::Techniques;
use crate::experience::{Context, Experience, Register};
use crate::{Player, Pruning};

/// Scores stay within this, either way.
pub(super) const MAX_SCORE: i32 = 1 << 13;

type Scores = Experience<i16, { 1 << 20 }, 449>;

/// What one thread learns in a game, from search to search.
pub(super) struct History {
    pub(super) experience: Scores,
    pub(super) estimates: Estimates,
}

impl History {
    pub(super) fn new() -> Self {
        Self { experience: Scores::new(), estimates: Estimates::new() }
    }
}

/// How much a cutoff teaches.
#[derive(Clone, Copy)]
struct Lessons {
    /// What the older killer adds to its score. The newer adds twice as much.
    killer: i32,
    /// The change in a score for a cutoff at the first ply from the horizon, for each further one,
    /// and at most.
    first: i32,
    further: i32,
    most: i32,
}

impl Lessons {
    /// Every move has a good history, so the killers come before all others.
    const FEW_MOVES: Self = Self { killer: 6 * MAX_SCORE, first: 64, further: 128, most: 1024 };
    /// Each move is seldom seen, so it must learn fast, and its history then says more.
    const MANY_MOVES: Self = Self { killer: MAX_SCORE / 4, first: 220, further: 320, most: 2400 };
}

/// One thread's experience of moves, during one search.
pub(super) struct Cutoffs<'a> {
    experience: &'a mut Scores,
    techniques: Techniques,
    lessons: Lessons,
}

impl<'a> Cutoffs<'a> {
    pub(super) fn new(
        experience: &'a mut Scores,
        techniques: Techniques,
        pruning: Pruning,
    ) -> Self {
        let lessons = if pruning.many_moves { Lessons::MANY_MOVES } else { Lessons::FEW_MOVES };
        experience.forget_plies();
        Self { experience, techniques, lessons }
    }

    #[inline(always)]
    pub(super) fn register(&mut self) -> &mut Register {
        &mut self.experience.register
    }

    /// Notes the move that is played at `ply`.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: usize, index: u16) {
        self.experience.arrive(ply + 1, index);
    }

    /// The two moves that led to `ply`, as one number.
    #[inline(always)]
    pub(super) fn last_moves(&self, ply: usize) -> u64 {
        let [last, before] = self.experience.last_moves(ply);
        u64::from(before) << 16 | u64::from(last)
    }

    #[inline(always)]
    pub(super) fn context(&self, player: Player, ply: usize) -> Context {
        self.experience.context(player, ply)
    }

    /// How well a move has done in this context: within three times [`MAX_SCORE`].
    #[inline(always)]
    pub(super) fn score(&self, context: Context, index: u16) -> i32 {
        let mut sum = 0;
        for &row in &context.rows {
            sum += i32::from(self.experience.score(row, index));
        }
        sum
    }

    /// The score, with a bonus for the killers.
    #[inline(always)]
    pub(super) fn merit(&self, context: Context, index: u16) -> i32 {
        let [newer, older] = context.killers;
        let killer = 2 * i32::from(newer == index) + i32::from(older == index);
        self.score(context, index) + killer * self.lessons.killer
    }

    #[inline(always)]
    pub(super) fn forget_killers(&mut self, ply: usize) {
        self.experience.forget_killers(ply);
    }

    /// Rewards the quiet move that caused a cutoff, and blames those that `failed` before it.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        context: Context,
        index: u16,
        failed: impl Iterator<Item = u16>,
        depth: i32,
    ) {
        if self.techniques.has(Technique::Killers) {
            self.experience.add_killer(context.ply, index);
        }
        let Lessons { first, further, most, .. } = self.lessons;
        let bonus = (first + further * (depth - 1)).min(most);
        self.adjust(context, index, bonus);
        for index in failed {
            self.adjust(context, index, -bonus);
        }
    }

    /// A score moves less the nearer it is to its limit, so old lessons fade and none overflows.
    #[inline(always)]
    fn adjust(&mut self, context: Context, index: u16, bonus: i32) {
        for (nth, &row) in context.rows.iter().enumerate() {
            let technique = if nth == 0 { Technique::History } else { Technique::Countermoves };
            if self.techniques.has(technique) {
                let score = self.experience.score_mut(row, index);
                *score += (bonus - i32::from(*score) * bonus.abs() / MAX_SCORE) as i16;
            }
        }
    }
}
