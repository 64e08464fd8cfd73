//! The positions that led to a node, to notice repetitions.

use crate::Game;
use crate::repetition::{Identity, Likeness, Past, can_repeat, occurrences_allowed};

const FILTER: usize = 4096;

/// A position has come again, and is a draw.
pub(super) enum Repetition {
    /// It stands at this ply of the search.
    OfPly(usize),
    /// It was played before the root.
    OfHistory,
}

/// Which repetitions within the search are counted as the rule says. Of the others the first is a
/// draw: what neither side would avoid once, neither will avoid again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counted {
    None,
    /// A move that is not the best may be worth something only by way of the root.
    Root,
    All,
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
    counted: Counted,
    likeness: Likeness,
    /// Whether some position is a draw for a reason that neither the table nor the game knows of.
    pub(super) has_past: bool,
    /// Whether coming back to the root draws. An earlier search's win may lead that way.
    pub(super) closes_root: bool,
}

impl Path {
    pub(super) fn new<G: Game>(
        game: &G,
        history: &[G],
        exact: bool,
        judges_lesser_moves: bool,
    ) -> Self {
        let (past, can_repeat) = (Past::of(history), can_repeat(game));
        let closes_root = can_repeat && past.closes(game);
        // A hook's win may lead through the root too. But a game that does not say that it repeats is taken at its word.
        let doubts_hooks = closes_root && game.properties().drawn_at.is_some();
        let has_past =
            doubts_hooks || can_repeat && (judges_lesser_moves || !past.closed().is_empty());
        let goes_by_rule = has_past || can_repeat && exact;
        let counted = match (exact, judges_lesser_moves) {
            (true, _) => Counted::All,
            (_, true) => Counted::Root,
            _ => Counted::None,
        };
        let mut path = Self {
            tags: Vec::new(),
            root: 0,
            filter: Box::new([0; FILTER]),
            allowed: occurrences_allowed(game.properties()),
            counted,
            likeness: if goes_by_rule { Likeness::Same } else { Likeness::Image },
            has_past,
            closes_root,
        };
        for earlier in past.identities(Likeness::Same).filter(|_| goes_by_rule) {
            path.push(Some(earlier.tag()));
        }
        Self { root: path.tags.len(), ..path }
    }

    /// What the path and the table know a position by.
    #[inline(always)]
    pub(super) fn tag_of<G: Game>(&self, game: &G) -> Option<u64> {
        Some(Identity::by(self.likeness, game)?.tag())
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
        let is_closed =
            || self.tags.iter().filter(|seen| **seen == Some(tag)).count() >= self.allowed;
        let Some(ply) = self.tags[self.root..].iter().position(|seen| *seen == Some(tag)) else {
            return is_closed().then_some(Repetition::OfHistory);
        };
        let is_counted = self.counted == Counted::All || self.counted == Counted::Root && ply == 0;
        (!is_counted || is_closed()).then_some(Repetition::OfPly(ply))
    }
}
