//! When two positions are the same, and when coming back to one draws the game.
//!
//! Whoever can force a win can do so without coming back to any position. So best play under the
//! rule is best play in a simpler game, in which endless play is a draw, and so is every position
//! that the past has [closed](Past::closed): one more visit would draw. All the searches rest on that.

use foldhash::{HashMap, HashSet};

use crate::game::Digest;
use crate::{Game, Key, Player, Properties};

/// Whether the rule on repetition applies to a game. Only a duel has it.
pub fn can_repeat<G: Game>(game: &G) -> bool {
    !game.properties().never_repeats && game.is_duel() && game.key().is_some()
}

/// How often a position may occur without drawing the game.
pub(crate) fn occurrences_allowed(properties: Properties) -> usize {
    properties.drawn_at.map_or(1, |nth| nth as usize - 1)
}

/// What the rule on repetition compares: a position's own key, its banked lead, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    digest: Digest,
    lead: i16,
    turn: Player,
}

impl Identity {
    /// `None` if the game has no key.
    #[inline(always)]
    pub fn of<G: Game>(game: &G) -> Option<Self> {
        Self::by(Likeness::Same, game)
    }

    #[inline(always)]
    pub(crate) fn by<G: Game>(likeness: Likeness, game: &G) -> Option<Self> {
        Some(Self::new(likeness, game.key()?, game.to_move()))
    }

    #[inline(always)]
    pub(crate) fn new(likeness: Likeness, key: Key, turn: Player) -> Self {
        /// One position's shared key may be another's own, and a table can hold both kinds.
        const SHARED: u64 = 0xa076_1d64_78bd_642f;
        match (likeness, key.shared) {
            (Likeness::Outline, _) => Self { digest: key.common(), lead: 0, turn: Player::FIRST },
            (Likeness::Image, Some(shared)) => Self {
                digest: Digest { tag: shared.tag ^ SHARED, ..shared },
                lead: key.banked,
                turn,
            },
            _ => Self { digest: key.own, lead: key.banked, turn },
        }
    }

    /// All of it but the turn.
    #[inline(always)]
    pub(crate) fn digest(self) -> Digest {
        self.digest.with_lead(self.lead)
    }

    #[inline(always)]
    pub(crate) fn turn(self) -> Player {
        self.turn
    }

    /// All of it, in 64 bits.
    #[inline(always)]
    pub(crate) fn tag(self) -> u64 {
        self.digest().tag ^ self.turn.index() as u64
    }
}

/// What a position of a game that is no duel is known by, in 64 bits.
#[inline(always)]
pub(crate) fn tag_of_turn(digest: Digest, lead: i16, seat: usize, is_chance: bool) -> u64 {
    let turn = (2 * seat + usize::from(is_chance)) as u64;
    digest.with_lead(lead).tag ^ turn.wrapping_mul(0xe703_7ed1_a0b4_28db)
}

/// How alike two positions must be to have one [`Identity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// As the rule demands.
    Same,
    /// [Mirror images](Key::symmetric) count as one. That gives the true score while no position is
    /// closed, since a line that comes to its own image has made no progress either.
    Image,
    /// So do positions that differ in the lead or the turn. A game in which a position can lead to
    /// its own outline has cycles.
    Outline,
}

/// The positions that have occurred in a game.
#[derive(Clone, Debug, Default)]
pub struct Past {
    positions: Vec<(Key, Player)>,
    /// Whether a position is closed however seldom it has occurred.
    is_all_closed: bool,
    allowed: usize,
}

impl Past {
    /// The past that consists of `positions`. It is empty if they cannot repeat.
    pub fn of<'a, G: Game + 'a>(positions: impl IntoIterator<Item = &'a G>) -> Self {
        let mut past = Self::default();
        positions.into_iter().for_each(|position| past.push(position));
        past
    }

    /// The same, with every position closed, however seldom it has occurred.
    #[must_use]
    pub(crate) fn all_closed(self) -> Self {
        Self { is_all_closed: true, ..self }
    }

    /// Adds a position that has occurred.
    pub fn push<G: Game>(&mut self, position: &G) {
        let properties = position.properties();
        if !properties.never_repeats && position.is_duel() {
            self.positions.extend(position.key().map(|key| (key, position.to_move())));
            self.allowed = occurrences_allowed(properties);
        }
    }

    /// Whether coming to `position` now draws the game, unless its own rules end it there.
    pub fn draws<G: Game>(&self, position: &G) -> bool {
        !self.positions.is_empty() && self.occurrences(position) >= self.allowed()
    }

    /// Whether, once `position` has occurred now, coming back to it draws the game.
    pub(crate) fn closes<G: Game>(&self, position: &G) -> bool {
        self.occurrences(position) + 1 >= occurrences_allowed(position.properties())
    }

    fn occurrences<G: Game>(&self, position: &G) -> usize {
        let now = Identity::of(position);
        self.identities(Likeness::Same).filter(|then| Some(*then) == now).count()
    }

    /// The positions to which one more visit would draw the game.
    pub(crate) fn closed(&self) -> HashSet<Identity> {
        let mut counts = HashMap::<Identity, usize>::default();
        self.identities(Likeness::Same).for_each(|each| *counts.entry(each).or_default() += 1);
        counts
            .into_iter()
            .filter(|(_, count)| *count >= self.allowed())
            .map(|(each, _)| each)
            .collect()
    }

    fn allowed(&self) -> usize {
        if self.is_all_closed { 1 } else { self.allowed }
    }

    /// Oldest first.
    pub(crate) fn identities(&self, likeness: Likeness) -> impl Iterator<Item = Identity> {
        self.positions.iter().map(move |&(key, turn)| Identity::new(likeness, key, turn))
    }
}
