//! What a child's position tells of the move to it. The more is at stake, the more is looked at.

use super::stakes::log2;
use crate::solver::worker::{Frame, Worker};
use crate::{Game, Moves};

/// The fewer replies a move leaves, the fewer there are to refute.
const REPLIES: usize = 0;
const EXTRA_TURN: usize = 1;
const RANK: usize = 2;
/// By the model.
const ESTIMATE: usize = 3;
pub(super) const SLOPES: usize = 4;
/// What each is taken to be worth until the search has shown otherwise.
pub(super) const FIRST_SLOPES: [f32; SLOPES] = [2.5, 0., 2., 4.];

/// What the game's ranks count for besides. Only moves that are tried can teach, and among those
/// the ranks tell little. So the better they are, the more their learned slope underrates them.
const TRUST_IN_RANKS: f32 = 3.;

/// The nodes at stake for each move from which a costly clue is looked for. Replies are counted
/// later, the less they have been found to tell.
const STAKE_FOR_REPLIES: f32 = 8.;
const STAKE_FOR_ESTIMATES: f32 = 20.;

/// The clues to one move.
pub(super) struct Clues {
    /// Its place among its position's search moves.
    pub(super) index: u32,
    /// Each is measured from the mean of its siblings.
    pub(super) values: [f32; SLOPES],
}

impl Clues {
    #[inline(always)]
    pub(super) fn favour(&self) -> f32 {
        TRUST_IN_RANKS * self.values[RANK]
    }
}

impl<G: Game> Worker<'_, G> {
    /// Adds to the merit of each waiting child what its clues are worth.
    #[inline(never)]
    pub(super) fn gather_clues(&mut self, game: &mut G, ply: u32, frame: Frame) {
        let Some(pupil) = &self.pupil else { return };
        let (first, listed) = (pupil.clues.len(), (self.moves.len() - frame.moves) as f32);
        let stake = pupil.stakes.of_cutoff(ply) / listed;
        let counts_replies = stake * pupil.habits.slope(REPLIES).abs().min(2.) > STAKE_FOR_REPLIES;
        let estimates = stake > STAKE_FOR_ESTIMATES && self.judge.is_some();
        for at in frame.order..self.order.len() {
            let (slot, rank) = self.order.get(at);
            let (index, turns) = (self.children[slot].index, self.children[slot].way.turns);
            let mut clues = Clues { index, values: [0.; SLOPES] };
            (clues.values[EXTRA_TURN], clues.values[RANK]) = (f32::from(!turns), rank as f32);
            if counts_replies || estimates {
                self.with_child(game, frame, slot, |this, child| {
                    if counts_replies {
                        let replies = if turns { this.count_moves(child) } else { listed };
                        clues.values[REPLIES] = -log2(replies + 0.5);
                    }
                    if estimates {
                        clues.values[ESTIMATE] = this.estimate(child, turns) as f32;
                    }
                });
            }
            if let Some(pupil) = &mut self.pupil {
                pupil.clues.push(clues);
            }
        }
        let Some(pupil) = &mut self.pupil else { return };
        compare(&mut pupil.clues[first..]);
        for clues in &pupil.clues[first..] {
            pupil.habits.add_clues(&mut pupil.trials[frame.trials + clues.index as usize], clues);
        }
    }

    /// Ranks the waiting children by the model alone.
    #[inline(never)]
    pub(in crate::solver) fn rank_by_model(&mut self, game: &mut G, frame: Frame) {
        for at in frame.order..self.order.len() {
            let (slot, _) = self.order.get(at);
            let turns = self.children[slot].way.turns;
            let rank =
                self.with_child(game, frame, slot, |this, child| this.estimate(child, turns));
            self.order.set_rank(at, rank);
        }
    }

    fn count_moves(&mut self, game: &G) -> f32 {
        let start = self.moves.len();
        game.moves(&mut Moves::onto(&mut self.moves));
        let count = self.moves.len() - start;
        self.moves.truncate(start);
        count as f32
    }

    /// By the model, for the side that has moved.
    fn estimate(&mut self, child: &G, turns: bool) -> i32 {
        let estimate = self.judge.as_mut().map_or(0, |judge| judge(child));
        if turns { -estimate } else { estimate }
    }
}

/// Measures each clue from its mean, and those in the game's own units by their range.
fn compare(siblings: &mut [Clues]) {
    for place in 0..SLOPES {
        let (mut sum, mut least, mut most) = (0., f32::MAX, f32::MIN);
        for value in siblings.iter().map(|clues| clues.values[place]) {
            (sum, least, most) = (sum + value, least.min(value), most.max(value));
        }
        let mean = (sum / siblings.len() as f32).clamp(least, most);
        let unit = if matches!(place, RANK | ESTIMATE) { (most - least).max(1.) } else { 1. };
        for clues in &mut *siblings {
            clues.values[place] = (clues.values[place] - mean) / unit;
        }
    }
}
