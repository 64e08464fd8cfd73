//! Guesses from the top of the search's path how much of a question is done.
//!
//! One side must have all its moves refuted, and the other needs one good move. So only the first
//! side's nodes divide the work: each by the share of its moves that are settled.

use crate::Player;

/// Deeper nodes hardly move the guess.
const PLIES: usize = 8;

/// The move that each node near the root is searching.
#[derive(Default)]
pub(super) struct Forecast {
    forks: [Fork; PLIES],
    /// The ply that the latest of these moves leads to.
    end: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    pub(super) mover: Player,
    pub(super) moves: u32,
    /// How many of them come after the one at hand.
    pub(super) waiting: u32,
    pub(super) next_ply: u32,
}

impl Fork {
    /// The share of the work that the settled moves and `more` take. The strongest come first, and
    /// leave much in the table for the others.
    fn share(self, more: u32) -> f64 {
        (f64::from(self.moves - self.waiting - 1 + more) / f64::from(self.moves)).sqrt()
    }
}

impl Forecast {
    #[inline(always)]
    pub(super) fn note(&mut self, ply: u32, fork: impl FnOnce() -> Fork) {
        if let Some(slot) = self.forks.get_mut(ply as usize) {
            *slot = fork();
            self.end = slot.next_ply as usize;
        }
    }

    /// Between 0 and 1, once some node has settled a move.
    pub(super) fn done(&self) -> Option<f64> {
        let path = || {
            let at =
                |ply: usize| self.forks.get(ply).filter(|fork| ply < self.end && fork.moves > 0);
            std::iter::successors(at(0), move |fork| at(fork.next_ply as usize))
        };
        let settled =
            |side| path().filter(|fork| fork.mover == side).map(|fork| fork.share(0)).sum::<f64>();
        let is_first = settled(Player::FIRST) > settled(Player::SECOND);
        let loser = if is_first { Player::FIRST } else { Player::SECOND };
        let (mut done, mut at_hand) = (0., 1.);
        for fork in path().filter(|fork| fork.mover == loser) {
            done += at_hand * fork.share(0);
            at_hand *= fork.share(1) - fork.share(0);
        }
        (done > 0.).then_some(done)
    }
}
