//! The moves of the game at hand, and the last good reply to each move: a reply is played again
//! until it is part of a game that was not won.

use super::points;
use crate::game::MOVE_INDICES;
use crate::{Outcome, Player};

/// What like moves of one player share. A move that is made again seldom means the same, so it
/// goes by how often either side has made it before.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Name {
    pub(super) index: u16,
    pub(super) player: Player,
    repeats: u8,
}

const SLOTS: usize = 2 * MOVE_INDICES;

impl Name {
    fn slot(self) -> usize {
        /// Keeps the repeats of low indices apart.
        const STRIDE: usize = 521;
        let index = usize::from(self.index) + STRIDE * usize::from(self.repeats);
        (2 * index + self.player.index()) % SLOTS
    }
}

pub(super) struct Replies {
    /// By the slot of the move that is answered.
    good: Vec<Option<Name>>,
    played: Vec<Name>,
    /// By slot: whether it is among those played.
    is_played: Vec<bool>,
    /// By index: how many of those played have it.
    repeats: Vec<u8>,
}

impl Replies {
    pub(super) fn new() -> Self {
        let (is_played, repeats) = (vec![false; SLOTS], vec![0; MOVE_INDICES]);
        Self { good: vec![None; SLOTS], played: Vec::new(), is_played, repeats }
    }

    pub(super) fn begin_game(&mut self) {
        for name in self.played.drain(..) {
            (self.is_played[name.slot()], self.repeats[usize::from(name.index)]) = (false, 0);
        }
    }

    /// Of a move that `player` may make now.
    pub(super) fn name(&self, player: Player, index: usize) -> Name {
        let index = index % MOVE_INDICES;
        Name { index: index as u16, player, repeats: self.repeats[index] }
    }

    pub(super) fn note(&mut self, name: Name) {
        self.is_played[name.slot()] = true;
        self.repeats[usize::from(name.index)] = name.repeats.wrapping_add(1);
        self.played.push(name);
    }

    /// Of `player`, to the last move.
    pub(super) fn reply(&self, player: Player) -> Option<Name> {
        let reply = self.good[self.played.last()?.slot()];
        reply.filter(|reply| *reply == self.name(player, reply.index.into()))
    }

    pub(super) fn learn(&mut self, outcome: Outcome) {
        for pair in self.played.windows(2) {
            let reply = &mut self.good[pair[0].slot()];
            if points(outcome, pair[1].player) > 0.5 {
                *reply = Some(pair[1]);
            } else if *reply == Some(pair[1]) {
                *reply = None;
            }
        }
    }

    /// Whether a move is part of the game at hand. It cannot have come before it got its name.
    pub(super) fn is_played(&self, name: Name) -> bool {
        self.is_played[name.slot()]
    }
}
