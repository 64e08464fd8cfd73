//! The positions that led to a node, to notice repetitions.

use crate::{Game, Properties};

const FILTER: usize = 4096;

#[inline(always)]
pub(super) fn tag_of<G: Game>(game: &G) -> Option<u64> {
    // A key may leave out whose turn it is, but a position with the colours swapped is no repetition.
    Some(game.key()?.identity() ^ game.to_move().index() as u64)
}

/// A position has come again, and is a draw.
pub(super) enum Repetition {
    /// It stands at this ply of the search.
    OfPly(usize),
    /// It was played before the root.
    OfHistory,
}

/// The game's history, then the line from the root to the node.
#[derive(Clone)]
pub(super) struct Path {
    tags: Vec<Option<u64>>,
    root: usize,
    /// How many tags have each value of their low bits: most positions need no look at `tags`.
    filter: Box<[u32; FILTER]>,
    /// A position that has occurred this often is a draw when it comes again.
    allowed: usize,
    /// Whether to count a repetition within the search in full. Otherwise the first one is a
    /// draw: what neither side would avoid once, neither will avoid again.
    exact: bool,
}

impl Path {
    pub(super) fn new<G: Game>(history: &[G], properties: Properties, exact: bool) -> Self {
        let history = if properties.never_repeats { &[] } else { history };
        let mut path = Self {
            tags: Vec::new(),
            root: history.len(),
            filter: Box::new([0; FILTER]),
            allowed: properties.drawn_at.map_or(1, |nth| nth as usize - 1),
            exact,
        };
        for game in history {
            path.push(tag_of(game));
        }
        path
    }

    #[inline(always)]
    pub(super) fn push(&mut self, tag: Option<u64>) {
        self.tags.push(tag);
        if let Some(tag) = tag {
            self.filter[tag as usize % FILTER] += 1;
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        if let Some(Some(tag)) = self.tags.pop() {
            self.filter[tag as usize % FILTER] -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn repetition(&self, tag: u64) -> Option<Repetition> {
        if self.filter[tag as usize % FILTER] == 0 { None } else { self.look_for(tag) }
    }

    fn look_for(&self, tag: u64) -> Option<Repetition> {
        let count = |tags: &[Option<u64>]| tags.iter().filter(|seen| **seen == Some(tag)).count();
        match self.tags[self.root..].iter().position(|seen| *seen == Some(tag)) {
            Some(ply) => {
                (!self.exact || count(&self.tags) >= self.allowed).then_some(Repetition::OfPly(ply))
            }
            None => (count(&self.tags) >= self.allowed).then_some(Repetition::OfHistory),
        }
    }

    /// Whether one more visit to some position of the history would draw the game.
    pub(super) fn history_can_draw(&self) -> bool {
        self.tags.iter().flatten().any(|tag| self.repetition(*tag).is_some())
    }
}
