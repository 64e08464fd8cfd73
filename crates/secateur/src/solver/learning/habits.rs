//! A move's merit: a sum of scores, fitted to how the moves that were searched have done.
//!
//! A cheap proof is worth most, and a cheap refutation least. Each score moves by its share of the
//! error that the whole sum has made, so one that tells nothing in this game stays near zero.

use super::clues::{Clues, FIRST_SLOPES, SLOPES};
use super::names::Names;
use super::patterns::Patterns;
use super::stakes::{exp2, log2};
use super::unfinished::Unfinished;
use crate::Player;
use crate::experience::{Context, Experience, Register, zeros};

const SCORES: usize = 1 << 16;
const ROW: usize = 101;
/// The row for both players and all times of a move. Those for each ply count down from it.
const COMMON: usize = SCORES - 1024;
const BIASES: usize = 128;

/// A move that reaches the target is due a merit of 1 and another -1, less or more by these for
/// each doubling of its cost.
const COSTLY_PROOF: f32 = 0.45;
const COSTLY_REFUTATION: f32 = 0.07;
const WORST_PROOF: f32 = -0.2;
const MOST_ERROR: f32 = 2.;
/// The best move is pushed away from its nearest rival until it has this lead.
const LEAD: f32 = 0.25;
const PUSH: f32 = 0.06;
/// A node's lesson weighs this power of its cost.
const WEIGHT_POWER: f32 = 0.17;
const MOST_WEIGHT: f32 = 2.;

/// Lessons weigh less and less, so that the order settles and like positions get like moves.
struct Aging {
    /// After so many, the square of their weight is halved.
    lessons: f32,
    least: f32,
}

/// Without patterns a merit knows little of the position, and must keep up with the search.
const SLOW_AGING: Aging = Aging { lessons: 100_000., least: 0.2 };
const QUICK_AGING: Aging = Aging { lessons: 9_000., least: 0.03 };

/// The share of an error by which each kind of score moves.
const COMMON_RATE: f32 = 0.01;
const ROW_RATES: [f32; 4] = [0.01, 0.03, 0.022, 0.02];
const PATTERN_RATE: f32 = 0.01;
/// Where a move has patterns, its other scores move by this share of their rates.
const BESIDE_PATTERNS: f32 = 0.5;
const KILLER_RATE: f32 = 0.01;
const SLOPE_RATE: f32 = 0.01;
const BIAS_RATE: f32 = 0.02;

/// What is kept from call to call, and copied to other threads.
#[derive(Clone)]
pub(in crate::solver) struct Habits {
    experience: Experience<f32, SCORES, ROW>,
    names: Names,
    patterns: Box<[f32; 1 << u16::BITS]>,
    pub(super) unfinished: Unfinished,
    /// The score for being the killer at each set of nearby plies.
    killers: [f32; 16],
    slopes: [f32; SLOPES],
    /// What all moves at a ply have in common.
    biases: [f32; BIASES],
    lessons: f32,
}

/// What the merits of a node's moves depend on.
pub(super) struct Situation {
    rows: [usize; 4],
    killers: [u16; 4],
    ply: usize,
}

/// One move of an open node.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    index: u16,
    pub(super) name: u16,
    first_name: u16,
    /// A bit for each nearby ply at which it is the killer.
    killers: u8,
    is_searched: bool,
    /// Where its patterns are on their stack, if it has any.
    patterns: u32,
    merit: f32,
    /// What the game's own rank adds to it in the order.
    favour: f32,
    /// How far the merit fell short, once the move is searched.
    error: f32,
}

impl Trial {
    #[inline(always)]
    pub(super) fn rank(&self) -> i32 {
        ((self.merit + self.favour) * 65_536.) as i32
    }

    /// Notes the result of its search, whose cost was `excess` doublings above the usual.
    #[inline(always)]
    pub(super) fn conclude(&mut self, reached: bool, excess: f32) {
        let due = if reached {
            (1. - COSTLY_PROOF * excess).max(WORST_PROOF)
        } else {
            (COSTLY_REFUTATION * excess - 1.).min(0.)
        };
        (self.is_searched, self.error) = (true, due - self.merit);
    }
}

/// The place and the merit of the best of `trials`, but for the one to leave out.
#[inline(always)]
pub(super) fn likeliest(trials: &[Trial], left_out: Option<usize>) -> (usize, f32) {
    let mut best = (0, f32::MIN);
    for (at, trial) in trials.iter().enumerate() {
        let is_better = trial.merit > best.1 && Some(at) != left_out;
        best = std::hint::select_unpredictable(is_better, (at, trial.merit), best);
    }
    best
}

impl Habits {
    pub(in crate::solver) fn new() -> Self {
        let (experience, names) = (Experience::new(), Names::new());
        Self {
            experience,
            names,
            patterns: zeros(),
            unfinished: Unfinished::default(),
            killers: [0.; 16],
            slopes: FIRST_SLOPES,
            biases: [0.; BIASES],
            lessons: 0.,
        }
    }

    #[inline(always)]
    pub(super) fn register(&mut self) -> &mut Register {
        &mut self.experience.register
    }

    #[inline(always)]
    pub(super) fn situation(&self, mover: Player, ply: u32) -> Situation {
        let Context { rows: [own, replies, sequels], killers, ply } =
            self.experience.context(mover, ply as usize);
        let at_ply = COMMON - (1 + ply % BIASES * 2 + mover.index()) * ROW;
        let killer = |ply| self.experience.killers(ply)[0];
        let killers = [killers[0], killer(ply + 1), killer(ply + 2), killer(ply.wrapping_sub(2))];
        Situation { rows: [own, replies, sequels, at_ply], killers, ply }
    }

    #[inline(always)]
    pub(super) fn trial(&mut self, situation: &Situation, index: u16) -> Trial {
        let (name, first_name) = self.names.of(index);
        let mut killers = 0;
        for (nth, &killer) in situation.killers.iter().enumerate() {
            killers |= u8::from(killer == name) << nth;
        }
        let mut merit =
            self.killers[usize::from(killers)] + self.experience.score(COMMON, first_name);
        for &row in &situation.rows {
            merit += self.experience.score(row, name);
        }
        Trial {
            index,
            name,
            first_name,
            killers,
            is_searched: false,
            patterns: u32::MAX,
            merit,
            favour: 0.,
            error: 0.,
        }
    }

    #[inline(always)]
    pub(super) fn add_clues(&self, trial: &mut Trial, clues: &Clues) {
        for (clue, slope) in clues.values.iter().zip(self.slopes) {
            trial.merit += clue * slope;
        }
        trial.favour = clues.favour();
    }

    /// `place` is where the patterns go on their stack.
    #[inline(always)]
    pub(super) fn add_patterns(&self, trial: &mut Trial, patterns: &Patterns, place: usize) {
        trial.patterns = place as u32;
        trial.merit += patterns.iter().map(|&at| self.patterns[usize::from(at)]).sum::<f32>();
    }

    /// How much the clue at `place` has been found to tell.
    pub(super) fn slope(&self, place: usize) -> f32 {
        self.slopes[place]
    }

    #[inline(always)]
    pub(super) fn play(&mut self, trial: &Trial, to_ply: u32) {
        self.experience.arrive(to_ply as usize, trial.name);
        self.names.play(trial.index, trial.name);
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, trial: &Trial) {
        self.names.take_back(trial.index, trial.name);
    }

    /// Learns from a node whose `best` move has reached the target. Where none has, nothing shows
    /// which would have been worth trying first.
    #[inline(never)]
    pub(super) fn learn(
        &mut self,
        situation: &Situation,
        trials: &mut [Trial],
        (clues, patterns): (&[Clues], &[Patterns]),
        best: usize,
        nodes: u64,
    ) {
        if trials.len() < 2 || best >= trials.len() {
            return;
        }
        self.experience.add_killer(situation.ply, trials[best].name);
        self.lessons += 1.;
        let aging = if patterns.is_empty() { SLOW_AGING } else { QUICK_AGING };
        let youth = (aging.lessons / (aging.lessons + self.lessons)).sqrt().max(aging.least);
        let weight = youth * exp2(log2(nodes as i64 as f32) * WEIGHT_POWER).min(MOST_WEIGHT);
        // Playing the same move in like positions makes their subtrees meet in the table.
        let (rival, rivals_merit) = likeliest(trials, Some(best));
        let push = if trials[best].merit < rivals_merit + LEAD { PUSH } else { 0. };
        let bias = self.biases[situation.ply % BIASES];
        for (at, trial) in trials.iter_mut().enumerate() {
            if trial.is_searched {
                trial.error = (trial.error - bias).clamp(-MOST_ERROR, MOST_ERROR);
                self.biases[situation.ply % BIASES] += BIAS_RATE * trial.error;
            }
            trial.error += push * (f32::from(at == best) - f32::from(at == rival));
            if trial.error != 0. {
                self.correct(situation, trial, patterns, weight * trial.error);
            }
        }
        for clues in clues {
            let step = weight * trials[clues.index as usize].error;
            for (clue, slope) in clues.values.iter().zip(&mut self.slopes) {
                *slope += step * SLOPE_RATE * clue;
            }
        }
    }

    #[inline(always)]
    fn correct(&mut self, situation: &Situation, trial: &Trial, all: &[Patterns], mut step: f32) {
        if let Some(patterns) = all.get(trial.patterns as usize) {
            for &at in patterns {
                self.patterns[usize::from(at)] += step * PATTERN_RATE;
            }
            step *= BESIDE_PATTERNS;
        }
        *self.experience.score_mut(COMMON, trial.first_name) += step * COMMON_RATE;
        for (&row, rate) in situation.rows.iter().zip(ROW_RATES) {
            *self.experience.score_mut(row, trial.name) += step * rate;
        }
        if trial.killers != 0 {
            self.killers[usize::from(trial.killers) % 16] += step * KILLER_RATE;
        }
    }
}
