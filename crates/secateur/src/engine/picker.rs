//! The order in which a node's moves are tried. They are listed in stages, so that a cutoff spares
//! the rest: the table's move, noisy moves, quiet moves, and noisy moves that seem to lose.

use std::cmp::Reverse;

use super::Technique;
use super::frame::{Verdict, is_loss};
use super::history::{MAX_SCORE, Name};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::experience::{Bookmark, Context};
use crate::game::Ranked;
use crate::{Game, Moves, Score, Value};

/// Picking the best of this many each time beats sorting them, since most are never picked.
const SHORT_LIST: usize = 64;
/// What a rank adds to a priority.
const RANK: i64 = 1 << 31;

/// The stages, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Hint,
    Noisy,
    Quiet,
    Losing,
    Done,
}

/// A move that waits for its turn.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    priority: i64,
    /// Its place in the node's list: the noisy moves, then all of them, as the game gave them.
    pub(super) place: u32,
    pub(super) index: u16,
    class: u8,
    /// The stage to which it belongs by nature, even if the table brought it forward.
    pub(super) stage: Stage,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn name(self) -> Name {
        Name { index: self.index, class: self.class }
    }
}

/// The moves of all the nodes on the path, each node's on top of its parent's.
pub(super) struct Lists<M> {
    moves: Vec<Ranked<M>>,
    queue: Vec<Candidate>,
}

impl<M> Lists<M> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::new(), queue: Vec::new() }
    }

    /// Orders a node's waiting moves by `value`, and returns how many they are.
    pub(super) fn reorder(&mut self, picker: &Picker, mut value: impl FnMut(&M) -> i32) -> u64 {
        let waiting = &mut self.queue[picker.next_candidate..];
        for candidate in &mut *waiting {
            let mv = &self.moves[picker.first_move + candidate.place as usize].mv;
            candidate.priority = value(mv).into();
        }
        waiting.len() as u64
    }
}

/// One node's part of the [`Lists`].
pub(super) struct Picker {
    first_move: usize,
    noisy: usize,
    listed_all: bool,
    /// Whether the game has left no legal move out.
    is_whole: bool,
    first_candidate: usize,
    next_candidate: usize,
    next_stage: Stage,
    pub(super) hint: Option<usize>,
    pub(super) context: Context,
    bookmark: Bookmark,
    pub(super) quiet: Quiet,
}

/// What becomes of a node's quiet moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quiet {
    Skipped,
    /// Ordered by the game's ranks and by experience.
    Ranked,
    /// Ordered by a model's estimates of where they lead.
    Foreseen,
}

impl Picker {
    #[inline(always)]
    pub(super) fn has_noisy_moves(&self) -> bool {
        self.noisy > 0
    }

    /// The model's estimate of the move just picked, if it was ordered by that.
    #[inline(always)]
    pub(super) fn foreseen(&self, candidate: Candidate) -> Option<i32> {
        (self.quiet == Quiet::Foreseen && self.next_stage == Stage::Losing)
            .then_some(candidate.priority as i32)
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Lists the noisy moves, or the `forced` one alone. End with [`Self::close`].
    #[inline(always)]
    pub(super) fn open(&mut self, game: &G, ply: usize, forced: Option<&G::Move>) -> Picker {
        let first_move = self.lists.moves.len();
        let mut out = Moves::onto(&mut self.lists.moves);
        match forced {
            Some(mv) => out.push(mv.clone()),
            None => game.noisy_moves(&mut out),
        }
        Picker {
            first_move,
            noisy: if forced.is_some() { 0 } else { self.lists.moves.len() - first_move },
            listed_all: forced.is_some(),
            is_whole: false,
            first_candidate: self.lists.queue.len(),
            next_candidate: self.lists.queue.len(),
            next_stage: Stage::Hint,
            hint: None,
            context: self.experience.context(game.to_move(), ply),
            bookmark: Bookmark::default(),
            quiet: Quiet::Ranked,
        }
    }

    #[inline(always)]
    pub(super) fn close(&mut self, picker: &Picker) {
        self.lists.moves.truncate(picker.first_move);
        self.lists.queue.truncate(picker.first_candidate);
    }

    /// The most promising move that has not been tried. The game judges moves without regard to
    /// repetitions, so where those may bear on a claim, the moves that it left out come at the end.
    #[inline(always)]
    pub(super) fn pick_any(
        &mut self,
        game: &mut G,
        picker: &mut Picker,
        so_far: Verdict,
    ) -> Option<(Candidate, G::Move)> {
        loop {
            let next = self.pick(game, picker);
            if next.is_some() || game.properties().never_repeats || picker.is_whole {
                return next;
            }
            let is_claim = !so_far.guessed || is_loss(so_far.value);
            let counts_plies = Value(so_far.value).score().is_some_and(Score::counts_plies);
            if !is_claim || !(self.path.has_past || self.cyclic && !counts_plies) {
                return None;
            }
            self.queue_left_out(game, picker);
        }
    }

    #[inline(always)]
    fn pick(&mut self, game: &mut G, picker: &mut Picker) -> Option<(Candidate, G::Move)> {
        while picker.next_candidate == self.lists.queue.len() {
            picker.bookmark = Bookmark::default();
            picker.next_stage = match picker.next_stage {
                Stage::Hint => self.queue_hint(game, picker),
                Stage::Noisy => self.queue_noisy(game, picker, Stage::Noisy),
                Stage::Quiet if picker.quiet != Quiet::Skipped => self.queue_quiet(game, picker),
                Stage::Losing => self.queue_noisy(game, picker, Stage::Losing),
                Stage::Quiet | Stage::Done => return None,
            };
            let waiting = &mut self.lists.queue[picker.next_candidate..];
            if waiting.len() > SHORT_LIST {
                sort_by_priority(waiting);
            }
        }
        let waiting = &mut self.lists.queue[picker.next_candidate..];
        let mut best = (0, i64::MIN);
        for (at, candidate) in waiting.iter().take(SHORT_LIST).enumerate() {
            let better = candidate.priority > best.1;
            best = std::hint::select_unpredictable(better, (at, candidate.priority), best);
        }
        waiting.swap(0, best.0);
        picker.next_candidate += 1;
        let mv = &self.lists.moves[picker.first_move + waiting[0].place as usize].mv;
        Some((waiting[0], mv.clone()))
    }

    /// Drops the moves that wait in the same stage as the last one picked.
    #[inline(always)]
    pub(super) fn skip_stage(&mut self, picker: &Picker) {
        self.lists.queue.truncate(picker.next_candidate);
    }

    /// Drops the last move picked, so that it is not blamed for failing.
    #[inline(always)]
    pub(super) fn skip_move(&mut self, picker: &Picker) {
        self.lists.queue[picker.next_candidate - 1].stage = Stage::Done;
    }

    /// The rank that the game gave a move.
    #[inline(always)]
    pub(super) fn rank(&self, picker: &Picker, candidate: Candidate) -> i32 {
        self.lists.moves[picker.first_move + candidate.place as usize].rank
    }

    /// Whether the move picked is known to be the only one.
    #[inline(always)]
    pub(super) fn is_only_move(&self, picker: &Picker) -> bool {
        picker.noisy == 0 && self.lists.moves.len() == picker.first_move + 1
    }

    /// Learns from the cutoff that the last move picked has caused.
    #[inline(always)]
    pub(super) fn learn_from_cutoff(&mut self, picker: &Picker, depth: i32) {
        let tried = &self.lists.queue[picker.first_candidate..picker.next_candidate];
        if self.pruning.exchanges > 0 {
            for (nth, &each) in (1..).zip(tried) {
                if matches!(each.stage, Stage::Noisy | Stage::Losing) {
                    let name = (each.index, self.rank(picker, each));
                    self.experience.learn_noisy(picker.context, name, depth, nth == tried.len());
                }
            }
        }
        if let [failed @ .., best] = tried
            && best.stage == Stage::Quiet
        {
            let failed = failed.iter().filter(|each| each.stage == Stage::Quiet);
            self.experience.learn(
                picker.context,
                best.name(),
                failed.map(|each| each.name()),
                depth,
            );
        }
    }

    #[inline(always)]
    fn queue_hint(&mut self, game: &G, picker: &mut Picker) -> Stage {
        if let Some(place) = picker.hint {
            if place >= picker.noisy && picker.quiet != Quiet::Skipped {
                self.list_all(game, picker);
            }
            match self.lists.moves.get(picker.first_move + place) {
                Some(_) if place < picker.noisy => self.queue(game, picker, place, Stage::Noisy),
                Some(_) => self.queue(game, picker, place, Stage::Quiet),
                None => {}
            }
        }
        Stage::Noisy
    }

    #[inline(always)]
    fn queue_noisy(&mut self, game: &G, picker: &mut Picker, stage: Stage) -> Stage {
        for place in 0..picker.noisy {
            let losing = self.lists.moves[picker.first_move + place].rank < 0;
            if losing == (stage == Stage::Losing) && picker.hint != Some(place) {
                self.queue(game, picker, place, stage);
            }
        }
        if stage == Stage::Noisy { Stage::Quiet } else { Stage::Done }
    }

    #[inline(always)]
    fn queue_quiet(&mut self, game: &mut G, picker: &mut Picker) -> Stage {
        self.list_all(game, picker);
        for place in picker.noisy..self.lists.moves.len() - picker.first_move {
            let moves = &self.lists.moves[picker.first_move..];
            let is_noisy = moves[..picker.noisy].iter().any(|noisy| noisy.mv == moves[place].mv);
            if !is_noisy && picker.hint != Some(place) {
                self.queue(game, picker, place, Stage::Quiet);
            }
        }
        if picker.quiet == Quiet::Foreseen {
            self.foresee(game, picker);
        }
        Stage::Losing
    }

    #[inline(always)]
    fn list_all(&mut self, game: &G, picker: &mut Picker) {
        if std::mem::replace(&mut picker.listed_all, true) {
            return;
        }
        let mut out = Moves::onto(&mut self.lists.moves);
        if self.techniques.has(Technique::Knowledge) {
            game.search_moves(&Self::NODE, &mut out);
        }
        if out.is_empty() {
            game.moves(&mut out);
            out.is_whole = true;
        }
        picker.is_whole = out.is_whole;
    }

    #[cold]
    fn queue_left_out(&mut self, game: &G, picker: &mut Picker) {
        let listed = self.lists.moves.len() - picker.first_move;
        Moves::resume(picker.first_move, &mut self.lists.moves).restore(game);
        for place in listed..self.lists.moves.len() - picker.first_move {
            self.queue(game, picker, place, Stage::Quiet);
        }
        picker.is_whole = true;
    }

    /// The game's rank comes first, then experience, then the game's order. But where ranks are
    /// gains, experience can make up for a small one.
    #[inline(always)]
    fn queue(&mut self, game: &G, picker: &mut Picker, place: usize, stage: Stage) {
        let Ranked { mv, rank } = &self.lists.moves[picker.first_move + place];
        let index = self.lexicon.index(self.experience.register(), game, mv, &mut picker.bookmark);
        let class = if self.pruning.many_moves { *rank as u8 } else { 0 };
        let merit = match (stage, self.pruning.exchanges) {
            (Stage::Quiet, _) => {
                i64::from(self.experience.merit(picker.context, Name { index, class })) << 10
            }
            (_, 0) => 0,
            (_, gain) => {
                let score = self.experience.noisy_score(picker.context, index, *rank);
                i64::from(score)
                    * i64::from(gain.min(1 << 24))
                    * (3 * RANK / 2 / i64::from(MAX_SCORE))
            }
        };
        let priority = i64::from(*rank) * RANK + merit - place as i64;
        self.lists.queue.push(Candidate { priority, place: place as u32, index, class, stage });
    }
}

/// Outside the worker, so that it is compiled once.
fn sort_by_priority(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| Reverse(candidate.priority));
}
