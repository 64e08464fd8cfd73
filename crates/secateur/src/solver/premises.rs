//! What a proof assumes about the game and its past.

use foldhash::HashSet;

use super::entry::TableKey;
use crate::repetition::{Identity, Likeness, Past};
use crate::{Game, Key, Probe, Properties, Score};

/// What is proved on some premises need not hold on others.
#[derive(Clone, PartialEq)]
pub(super) struct Premises {
    pub(super) properties: Properties,
    /// Whether the game is known to have draws that depend on the path. Watching for them costs
    /// time, so a game that has not declared any is taken to have none, until one turns up.
    pub(super) cyclic: bool,
    /// In a cyclic game, the positions that are draws. In another, the outlines of those that would
    /// be, so that to meet one is to learn that the game is cyclic after all.
    pub(super) closed: HashSet<Identity>,
}

impl Premises {
    pub(super) fn new(properties: Properties, cyclic: bool, past: &Past) -> Self {
        Self { properties, cyclic, closed: HashSet::default() }.and(past)
    }

    /// With the positions that `past` closes as well.
    pub(super) fn and(mut self, past: &Past) -> Self {
        if self.cyclic {
            self.closed.extend(past.closed());
        } else {
            self.closed.extend(past.identities(Likeness::Outline));
        }
        self
    }

    /// Whether some position is closed, of which the game's hooks know nothing.
    #[inline(always)]
    pub(super) fn has_past(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Whether the game may be believed that some moves, or a whole subtree, need no search.
    #[inline(always)]
    pub(super) fn allows_shortcuts(&self) -> bool {
        !self.cyclic && !self.has_past()
    }

    /// The same for the moves that the game leaves out of a search for `target`. One that keeps a
    /// deadline cannot go round in circles.
    #[inline(always)]
    pub(super) fn allows_fewer_moves(&self, target: Score) -> bool {
        self.allows_shortcuts() || !self.has_past() && target.counts_plies()
    }

    /// Which positions of a cyclic game have one score. The past closes a position, not its images.
    #[inline(always)]
    pub(super) fn likeness(&self) -> Likeness {
        if self.has_past() { Likeness::Same } else { Likeness::Image }
    }

    /// The key under which the first shelf of the table knows a position.
    #[inline(always)]
    pub(super) fn table_key<G: Game>(&self, game: &G, key: Key) -> TableKey {
        if may_depend_on_path(game) && self.cyclic {
            TableKey::apart(Identity::new(self.likeness(), key, game.to_move()))
        } else {
            TableKey::shared(key, game.properties())
        }
    }

    /// As much of what the game knows as holds on these premises.
    #[inline(always)]
    pub(super) fn temper<M>(&self, mut probe: Probe<M>) -> Probe<M> {
        if !self.allows_shortcuts() {
            probe.forced = None;
        }
        if self.cyclic && self.has_past() { probe.despite_draws() } else { probe }
    }
}

/// Whether a score can depend on how a position was reached. For most games this is a constant, so
/// that those which never repeat are compiled without any thought of it.
#[inline(always)]
pub(super) fn may_depend_on_path<G: Game>(game: &G) -> bool {
    !game.properties().never_repeats || game.plies_left().is_some()
}
