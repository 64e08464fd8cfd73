//! Chooses the moves of the random games, and learns which tend to win.
//!
//! The last good reply to a move is played again until it is part of a game that is not won. Where
//! there is none, a few moves are drawn and the one with the best record is played (MAST).

use fastrand::Rng;

use super::table::Rules;
use super::tally::{Points, Tally};
use crate::game::MOVE_INDICES;

/// What like moves of one player share. A move that is made again seldom means the same, so it
/// goes by how often either side has made it before.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Name {
    index: u16,
    pub(super) seat: u8,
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
        /// The same for the seats after the second.
        const PAIR: usize = 1237;
        let seat = usize::from(self.seat);
        let index =
            usize::from(self.index) + STRIDE * usize::from(self.repeats) + PAIR * (seat / 2);
        (2 * index + seat % 2) % SLOTS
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

    /// Of a move that `seat` may make now.
    pub(super) fn name(&self, seat: u8, index: usize) -> Name {
        let index = index % MOVE_INDICES;
        Name { index: index as u16, seat, repeats: self.repeats[index] }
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
        (seat, count): (u8, usize),
        random: &mut Rng,
    ) -> (usize, Name) {
        if let Some(reply) = self.reply(seat)
            && let Some(place) = rules.find(reply.index.into())
        {
            return (place, reply);
        }
        let mut draw = || {
            let place = random.usize(..count);
            (place, self.name(seat, rules.index(place)))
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

    /// Of `seat`, to the last move.
    fn reply(&self, seat: u8) -> Option<Name> {
        let reply = self.replies[self.played.last()?.slot()];
        reply.filter(|reply| *reply == self.name(seat, reply.index.into()))
    }

    pub(super) fn learn(&mut self, points: &Points) {
        for name in &self.played {
            self.records[name.slot()].add(points[usize::from(name.seat)]);
        }
        for pair in self.played.windows(2) {
            let reply = &mut self.replies[pair[0].slot()];
            if points[usize::from(pair[1].seat)] > 0.5 {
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
