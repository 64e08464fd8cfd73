//! Knows a move by the cells that it changes. That helps where one move does different things in
//! different positions, and is only noise where it does not.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::internal::Diagram;

/// The game is judged by so many moves, and one in this many must have been a surprise.
const SAMPLE: u32 = 2_000;
const SURPRISE_EVERY: u32 = 3;
const NAMES: usize = 512;

/// Two names: for the changes from `before` to `after`, and for their kinds alone.
pub(super) fn names(before: &Diagram, after: &Diagram) -> [u16; 2] {
    let (hasher, mut names) = (FixedState::default(), [0_u64; 2]);
    for change in before.changes(after) {
        let kind = (change.before, change.after, before.to_move());
        names[0] = names[0].wrapping_add(hasher.hash_one((change.cell, kind)));
        names[1] = names[1].wrapping_add(hasher.hash_one(kind));
    }
    names.map(|name| (name >> 48) as u16)
}

/// Finds out whether a move's own name foretells its changes.
#[derive(Clone)]
pub(super) struct Changes {
    /// For each mover and move, the last.
    latest: [Option<u16>; 2 * NAMES],
    seen: u32,
    surprises: u32,
}

impl Changes {
    pub(super) fn new() -> Self {
        Self { latest: [None; 2 * NAMES], seen: 0, surprises: 0 }
    }

    /// Whether they are still worth looking at.
    pub(super) fn tell_more(&self) -> bool {
        self.seen < SAMPLE || self.surprises * SURPRISE_EVERY >= SAMPLE
    }

    /// Notes a move's changes, and says whether they are known to be worth a score.
    pub(super) fn note(&mut self, side: usize, name: u16, changes: u16) -> bool {
        if self.seen == SAMPLE {
            return self.tell_more();
        }
        if let Some(last) = self.latest[usize::from(name) % NAMES * 2 + side].replace(changes) {
            (self.seen, self.surprises) =
                (self.seen + 1, self.surprises + u32::from(last != changes));
        }
        false
    }
}
