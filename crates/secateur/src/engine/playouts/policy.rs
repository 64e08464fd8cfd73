//! Chooses the moves of the random games, and learns which tend to win.
//!
//! The last good reply to a move is played again until it is part of a game that is not won. Where
//! there is none, a few moves are drawn and the one with the best record is played (MAST).

use fastrand::Rng;

use super::table::Rules;
use super::tally::{Tally, points};
use crate::game::MOVE_INDICES;
use crate::{Outcome, Player};

/// What like moves of one player share. A move that is made again seldom means the same, so it
/// goes by how often either side has made it before.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Name {
    index: u16,
    pub(super) player: Player,
    repeats: u8,
}

const SLOTS: usize = 2 * MOVE_INDICES;
const MOST_DRAWN: usize = 3;
/// Where moves are few, fewer are drawn, or the games would be too alike.
const MOVES_PER_DRAW: usize = 4;

impl Name {
    fn slot(self) -> usize {
        /// Keeps the repeats of low indices apart.
        const STRIDE: usize = 521;
        let index = usize::from(self.index) + STRIDE * usize::from(self.repeats);
        (2 * index + self.player.index()) % SLOTS
    }
}

pub(super) struct Policy {
    /// By the slot of the move that is answered.
    replies: Vec<Option<Name>>,
    /// By slot: the games in which it was played.
    records: Vec<Tally>,
    /// The moves of the game at hand.
    played: Vec<Name>,
    /// By slot: whether it is among those played.
    is_played: Vec<bool>,
    /// By index: how many of those played have it.
    repeats: Vec<u8>,
}

impl Policy {
    pub(super) fn new() -> Self {
        let (is_played, repeats) = (vec![false; SLOTS], vec![0; MOVE_INDICES]);
        let (replies, records) = (vec![None; SLOTS], vec![Tally::default(); SLOTS]);
        Self { replies, records, played: Vec::new(), is_played, repeats }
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

    /// The place and the name of one of the `count` listed moves.
    pub(super) fn choose(
        &self,
        rules: &mut dyn Rules,
        count: usize,
        random: &mut Rng,
    ) -> (usize, Name) {
        let player = rules.to_move();
        if let Some(reply) = self.reply(player)
            && let Some(place) = rules.find(reply.index.into())
        {
            return (place, reply);
        }
        let mut draw = || {
            let place = random.usize(..count);
            (place, self.name(player, rules.index(place)))
        };
        let record = |(_, name): (usize, Name)| self.records[name.slot()].mean();
        let mut best = draw();
        for _ in 1..MOST_DRAWN.min(1 + count / MOVES_PER_DRAW) {
            let other = draw();
            if record(other) > record(best) {
                best = other;
            }
        }
        best
    }

    /// Of `player`, to the last move.
    fn reply(&self, player: Player) -> Option<Name> {
        let reply = self.replies[self.played.last()?.slot()];
        reply.filter(|reply| *reply == self.name(player, reply.index.into()))
    }

    pub(super) fn learn(&mut self, outcome: Outcome) {
        for name in &self.played {
            self.records[name.slot()].add(points(outcome, name.player));
        }
        for pair in self.played.windows(2) {
            let reply = &mut self.replies[pair[0].slot()];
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
