//! Learning, as the search runs, which moves give cheap proofs. It only orders moves and takes
//! short cuts that the rules confirm, so it may be as wrong as it likes.
//!
//! `habits.rs` scores a move before it is made, `patterns.rs` adds what stands around it, and
//! `clues.rs` what its position shows. This file has their steps in a node.

mod clues;
mod finisher;
mod habits;
mod names;
mod patterns;
mod stakes;
mod unfinished;

pub(super) use habits::Habits;

use super::entry::TableKey;
use super::question::{Answer, Halt, Question};
use super::worker::{Child, Frame, Worker};
use crate::experience::{Bookmark, Lexicon};
use crate::{Game, Score};
use clues::Clues;
use finisher::Finishers;
use habits::{Situation, Trial};
use patterns::{Patterns, Surroundings};
use stakes::Stakes;

/// A hunch is followed where it tends to take fewer nodes than this for each of its siblings.
const HUNCH_NODES: f32 = 3.;
const MOST_HUNCH_NODES: f32 = 40.;
/// A move that tends to take more nodes than this may have been left unfinished.
const VAST: f32 = 1_000.;

/// For most games this is a constant, so that the well-ordered are compiled without any learning.
#[inline(always)]
pub(super) fn learns<G: Game>(game: &G) -> bool {
    !game.properties().well_ordered
}

/// All that one thread learns.
pub(super) struct Pupil<M> {
    pub(super) habits: Box<Habits>,
    /// How many of the moves that it has glanced at have won the game.
    pub(super) wins_met: u64,
    lexicon: Lexicon<M>,
    stakes: Stakes,
    finishers: Finishers<M>,
    /// For each open node that has named its moves: its situation, and where its clues and
    /// patterns start.
    situations: Vec<(Situation, [usize; 2])>,
    /// One for each move of those nodes.
    trials: Vec<Trial>,
    clues: Vec<Clues>,
    patterns: Vec<Patterns>,
    surroundings: Option<Surroundings>,
}

impl<M: Clone + Eq + std::fmt::Debug> Pupil<M> {
    pub(super) fn new(habits: Box<Habits>) -> Box<Self> {
        Box::new(Self {
            habits,
            wins_met: 0,
            lexicon: Lexicon::new(),
            stakes: Stakes::new(),
            finishers: Finishers::new(),
            situations: Vec::new(),
            trials: Vec::new(),
            clues: Vec::new(),
            patterns: Vec::new(),
            surroundings: None,
        })
    }

    /// What a ply costs differs from one question to the next.
    pub(super) fn begin_question(&mut self) {
        self.stakes = Stakes::new();
    }

    #[inline(always)]
    pub(super) fn open_trials(&self) -> usize {
        self.trials.len()
    }
}

impl<G: Game> Worker<'_, G> {
    /// Where a subtree costs little more than a glance at all its siblings would, brings the
    /// likeliest move to the front and says so: it is searched before the others are made.
    #[inline(always)]
    pub(super) fn follow_hunch(&mut self, game: &mut G, ply: u32, frame: Frame) -> bool {
        let (Some(pupil), listed) = (&self.pupil, &self.moves[frame.moves..]) else { return false };
        let is_cheap =
            pupil.stakes.of_cutoff(ply) < MOST_HUNCH_NODES.min(HUNCH_NODES * listed.len() as f32);
        // The root and the later shelves find their moves in the table. The game's ranks are clues.
        if !is_cheap
            || ply == 0
            || self.shelf > 0
            || game.scouting() > 0
            || listed.iter().any(|each| each.rank != listed[0].rank)
        {
            return false;
        }
        self.name_moves(game, ply, frame);
        let Some(pupil) = &mut self.pupil else { return false };
        let trials = &mut pupil.trials[frame.trials..];
        let likeliest = habits::likeliest(trials, None).0;
        trials.swap(0, likeliest);
        self.moves.swap(frame.moves, frame.moves + likeliest);
        true
    }

    /// Ranks the waiting children by their merits, with clues unless the node has had a hunch.
    #[inline(always)]
    pub(super) fn rank_by_merit(
        &mut self,
        game: &mut G,
        question: Question,
        frame: Frame,
        has_hunch: bool,
    ) {
        let ply = question.ply;
        if self.order.len() == frame.order {
            return;
        }
        if !has_hunch {
            self.name_moves(game, ply, frame);
            if self.order.len() - frame.order > 1 {
                self.gather_clues(game, ply, frame);
            }
        }
        let Some(pupil) = &self.pupil else { return };
        let is_vast = !has_hunch && pupil.stakes.of_cutoff(ply) > VAST;
        for at in frame.order..self.order.len() {
            let Child { index, key, way, .. } = self.children[self.order.get(at).0];
            let is_begun =
                |key: TableKey| pupil.habits.unfinished.has(key.tag, way.down(question.target));
            let rank = pupil.trials[frame.trials + index as usize].rank();
            self.order
                .set_rank(at, if is_vast && key.is_some_and(is_begun) { i32::MAX } else { rank });
        }
    }

    /// Names the node's moves, and scores them.
    #[inline(always)]
    fn name_moves(&mut self, game: &mut G, ply: u32, frame: Frame) {
        let Some(pupil) = &mut self.pupil else { return };
        let Pupil { habits, lexicon, trials, .. } = &mut **pupil;
        let (situation, mut bookmark) =
            (habits.situation(game.to_move(), ply), Bookmark::default());
        for listed in &self.moves[frame.moves..] {
            let index = lexicon.index(habits.register(), game, &listed.mv, &mut bookmark);
            trials.push(habits.trial(&situation, index));
        }
        pupil.situations.push((situation, [pupil.clues.len(), pupil.patterns.len()]));
        if self.view.is_some() {
            self.read_patterns(game, ply, frame);
        }
    }

    /// Puts the move at `index`, which leads to `ply`, on the path.
    #[inline(always)]
    pub(super) fn play(&mut self, (frame, index): (Frame, u32), ply: u32) {
        if let Some(pupil) = &mut self.pupil {
            pupil.habits.play(&pupil.trials[frame.trials + index as usize], ply);
        }
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, (frame, index): (Frame, u32)) {
        if let Some(pupil) = &mut self.pupil {
            pupil.habits.take_back(&pupil.trials[frame.trials + index as usize]);
        }
    }

    /// Notes that the move at `index` was settled with `score`, at the cost of `nodes`.
    #[inline(always)]
    pub(super) fn note(
        &mut self,
        question: Question,
        (frame, index): (Frame, u32),
        score: Score,
        nodes: u64,
    ) {
        let Some(pupil) = &mut self.pupil else { return };
        let reached = score >= question.target;
        let excess = pupil.stakes.note(question.ply, reached, nodes);
        if let Some(trial) = pupil.trials.get_mut(frame.trials + index as usize) {
            trial.conclude(reached, excess);
        }
    }

    /// Learns from a node that has taken `nodes`, if one of its moves has reached the target.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        question: Question,
        frame: Frame,
        answer: Result<Answer, Halt>,
        nodes: u64,
    ) {
        let Some(pupil) = &mut self.pupil else { return };
        let Pupil { habits, situations, trials, clues, patterns, .. } = &mut **pupil;
        if answer.is_err() {
            habits.unfinished.note(question, nodes, &self.forecast);
        }
        if trials.len() > frame.trials
            && let Some((situation, [first_clue, first_patterns])) = situations.last()
        {
            if let Ok(Answer { score, index }) = answer
                && score >= question.target
            {
                let (trials, clues) = (&mut trials[frame.trials..], &clues[*first_clue..]);
                habits.learn(situation, trials, (clues, patterns), index as usize, nodes);
            }
            trials.truncate(frame.trials);
            clues.truncate(*first_clue);
            patterns.truncate(*first_patterns);
            situations.pop();
        }
    }
}
