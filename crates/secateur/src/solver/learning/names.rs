//! Tells a move's first time on the path from its second. In Connect Four that makes a cell of a
//! column.

use crate::experience::zeros;
use crate::game::MOVE_INDICES;

/// Later times than this go by one name.
const MOST_TIMES: u8 = 7;

/// Numbers the moves as they appear, so that their scores lie close together.
#[derive(Clone)]
pub(super) struct Names {
    /// For each index, the name that the move has now, or 0 before it is met.
    current: Box<[u16; MOVE_INDICES]>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The move's name for its first time, and for its next, or 0 before that has come.
    first: u16,
    next: u16,
    times: u8,
}

impl Names {
    pub(super) fn new() -> Self {
        Self { current: zeros(), entries: vec![Entry::default()] }
    }

    /// The name that the move with this index has now, and the one for its first time.
    #[inline(always)]
    pub(super) fn of(&mut self, index: u16) -> (u16, u16) {
        let index = usize::from(index) % MOVE_INDICES;
        if self.current[index] == 0 {
            self.current[index] =
                self.add(Entry { first: self.entries.len() as u16, next: 0, times: 0 });
        }
        let name = self.current[index];
        (name, self.entries[usize::from(name)].first)
    }

    #[inline(always)]
    pub(super) fn play(&mut self, index: u16, name: u16) {
        let entry @ Entry { mut next, times, .. } = self.entries[usize::from(name)];
        if next == 0 {
            next = if times < MOST_TIMES {
                self.add(Entry { times: times + 1, ..entry })
            } else {
                name
            };
            self.entries[usize::from(name)].next = next;
        }
        self.current[usize::from(index) % MOVE_INDICES] = next;
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, index: u16, name: u16) {
        self.current[usize::from(index) % MOVE_INDICES] = name;
    }

    #[cold]
    fn add(&mut self, entry: Entry) -> u16 {
        const { assert!(MOVE_INDICES * (MOST_TIMES as usize + 1) < u16::MAX as usize) };
        self.entries.push(entry);
        (self.entries.len() - 1) as u16
    }
}
