//! What the engine learns from cutoffs.

use super::Technique;
use super::estimates::Estimates;
use super::technique::Techniques;
use crate::experience::{Context, Experience, Register, zeros};
use crate::game::MOVE_INDICES;
use crate::{Player, Pruning};

/// Scores stay within this, either way.
pub(super) const MAX_SCORE: i32 = 1 << 13;

type Scores = Experience<i16, { 1 << 20 }, ROW>;

/// Rows of scores begin this far apart.
const ROW: usize = 449;
const NOISY_SCORES: usize = 1 << 16;
/// The scores of noisy moves, which differ with their rank, and so with what they take.
type NoisyScores = [i16; NOISY_SCORES];

/// What a quiet move's scores are kept under.
#[derive(Clone, Copy)]
pub(super) struct Name {
    pub(super) index: u16,
    /// Where moves are many, the low bits of its rank. The same move may be a check, an escape or a
    /// blunder, and how it did as one says little about the others.
    pub(super) class: u8,
}

impl From<u16> for Name {
    #[inline(always)]
    fn from(index: u16) -> Self {
        Self { index, class: 0 }
    }
}

impl Name {
    /// Its place in the `nth` row of a context. Only the first has enough lessons to part the classes.
    #[inline(always)]
    fn in_row(self, nth: usize) -> u16 {
        const CLASSES: usize = 4;
        let shift = if nth == 0 { usize::from(self.class) * (MOVE_INDICES / CLASSES) } else { 0 };
        ((usize::from(self.index) + shift) % MOVE_INDICES) as u16
    }
}

/// What one thread learns in a game, from search to search.
pub(super) struct History {
    pub(super) experience: Scores,
    pub(super) noisy: Box<NoisyScores>,
    pub(super) estimates: Estimates,
}

impl History {
    pub(super) fn new() -> Self {
        Self { experience: Scores::new(), noisy: zeros(), estimates: Estimates::new() }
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
    const MANY_MOVES: Self = Self { killer: MAX_SCORE / 32, first: 260, further: 360, most: 2400 };

    #[inline(always)]
    fn bonus(self, depth: i32) -> i32 {
        (self.first + self.further * (depth - 1)).min(self.most)
    }
}

/// One thread's experience of moves, during one search.
pub(super) struct Cutoffs<'a> {
    experience: &'a mut Scores,
    noisy: &'a mut NoisyScores,
    techniques: Techniques,
    lessons: Lessons,
}

impl<'a> Cutoffs<'a> {
    pub(super) fn new(
        experience: &'a mut Scores,
        noisy: &'a mut NoisyScores,
        techniques: Techniques,
        pruning: Pruning,
    ) -> Self {
        let lessons = if pruning.many_moves { Lessons::MANY_MOVES } else { Lessons::FEW_MOVES };
        experience.forget_plies();
        if pruning.many_moves {
            // Most of what was good in itself was so in lines that the game has now left behind.
            for player in [Player::FIRST, Player::SECOND] {
                let [own, ..] = experience.context(player, 0).rows;
                (0..MOVE_INDICES as u16).for_each(|index| *experience.score_mut(own, index) /= 2);
            }
        }
        Self { experience, noisy, techniques, lessons }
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
    pub(super) fn score(&self, context: Context, name: Name) -> i32 {
        let mut sum = 0;
        for (nth, &row) in context.rows.iter().enumerate() {
            sum += i32::from(self.experience.score(row, name.in_row(nth)));
        }
        sum
    }

    /// The score, with a bonus for the killers.
    #[inline(always)]
    pub(super) fn merit(&self, context: Context, name: Name) -> i32 {
        let [newer, older] = context.killers;
        let killer = 2 * i32::from(newer == name.index) + i32::from(older == name.index);
        self.score(context, name) + killer * self.lessons.killer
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
        name: Name,
        failed: impl Iterator<Item = Name>,
        depth: i32,
    ) {
        if self.techniques.has(Technique::Killers) {
            self.experience.add_killer(context.ply, name.index);
        }
        let bonus = self.lessons.bonus(depth);
        self.adjust(context, name, bonus);
        for name in failed {
            self.adjust(context, name, -bonus);
        }
    }

    /// Rewards or blames a quiet move for what it did to the evaluation.
    #[inline(always)]
    pub(super) fn nudge(&mut self, context: Context, name: Name, bonus: i32) {
        if self.techniques.has(Technique::History) {
            add(self.experience.score_mut(context.rows[0], name.in_row(0)), bonus);
        }
    }

    /// How well a noisy move has done: within [`MAX_SCORE`].
    #[inline(always)]
    pub(super) fn noisy_score(&self, context: Context, index: u16, rank: i32) -> i32 {
        self.noisy[noisy_slot(context, index, rank)].into()
    }

    /// Rewards a noisy move that caused a cutoff, or blames one that did not.
    #[inline(always)]
    pub(super) fn learn_noisy(
        &mut self,
        context: Context,
        (index, rank): (u16, i32),
        depth: i32,
        has_cut: bool,
    ) {
        if self.techniques.has(Technique::History) {
            let bonus = self.lessons.bonus(depth);
            add(
                &mut self.noisy[noisy_slot(context, index, rank)],
                if has_cut { bonus } else { -bonus },
            );
        }
    }

    #[inline(always)]
    fn adjust(&mut self, context: Context, name: Name, bonus: i32) {
        for (nth, &row) in context.rows.iter().enumerate() {
            let technique = if nth == 0 { Technique::History } else { Technique::Countermoves };
            if self.techniques.has(technique) {
                add(self.experience.score_mut(row, name.in_row(nth)), bonus);
            }
        }
    }
}

/// A score moves less the nearer it is to its limit, so old lessons fade and none overflows.
#[inline(always)]
fn add(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / MAX_SCORE) as i16;
}

/// Each player has half of the scores, and in it a row for each rank.
#[inline(always)]
fn noisy_slot(context: Context, index: u16, rank: i32) -> usize {
    const RANKS: u32 = 61;
    let half = usize::from(context.rows[0] > 0) * NOISY_SCORES / 2;
    (half + (rank as u32 % RANKS) as usize * ROW + usize::from(index)) % NOISY_SCORES
}
