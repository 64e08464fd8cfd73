//! What the solver keeps in the table for one position.
//!
//! It keeps no best move. A move that reached an easier target is a poor guess at a harder one, and
//! for the same target the child's own entry answers.

use crate::game::{Bounds, Digest};
use crate::repetition::Identity;
use crate::retrograde::Name;
use crate::table::Table;
use crate::{Key, Player, Properties, Score};

/// How many sets of [premises](super::premises) the table can keep apart.
pub(super) const SHELVES: usize = 1 << SHELF_BITS;
const SHELF_BITS: u32 = 5;
const TURN: u32 = Digest::CHECK_BITS;
const SHELF: u32 = TURN + 1;
const LABEL_BITS: u32 = SHELF + SHELF_BITS;

/// What the table knows a position by.
#[derive(Clone, Copy)]
pub(super) struct TableKey {
    pub(super) tag: u64,
    /// From the lowest bits up: the digest's check, the turn where that counts, and the shelf.
    label: u32,
    /// The lead, which the table leaves out of the bounds.
    banked: i16,
    pub(super) exact: bool,
}

impl TableKey {
    /// One key for all that is the same game, where no repetition is to be feared.
    #[inline(always)]
    pub(super) fn shared(key: Key, properties: Properties) -> Self {
        // Only a margin moves with the lead, and less a very large lead it would not fit.
        if key.banked == 0 || properties.max_margin.is_some() && key.banked.unsigned_abs() <= 10_000
        {
            Self { banked: key.banked, ..Self::of(key.common()) }
        } else {
            Self::of(key.common().with_lead(key.banked))
        }
    }

    /// A key of its own for each identity: a draw by repetition does not move with the lead.
    #[inline(always)]
    pub(super) fn apart(identity: Identity) -> Self {
        let (key, turn) = (Self::of(identity.digest()), identity.turn().index() as u32);
        key.marked(turn << TURN)
    }

    /// The key of a position in the graph, unless it has none.
    pub(super) fn signed(signature: Signature) -> Option<Self> {
        let label = signature.0[2];
        (label < NAMELESS).then(|| Self { tag: signature.spread(), label, banked: 0, exact: false })
    }

    /// Moves a key from the first shelf to this one, or back.
    #[inline(always)]
    pub(super) fn shelved(self, number: usize) -> Self {
        self.marked((number as u32) << SHELF)
    }

    #[inline(always)]
    fn of(Digest { tag, check, exact }: Digest) -> Self {
        Self { tag, label: check, banked: 0, exact }
    }

    /// The table has one slot for a tag, so a mark must change that too.
    #[inline(always)]
    fn marked(self, mark: u32) -> Self {
        let salt = u64::from(mark >> TURN).wrapping_mul(0xe703_7ed1_a0b4_28db);
        Self { tag: self.tag ^ salt, label: self.label ^ mark, ..self }
    }
}

/// What the graph knows a position by: the tag and the label of its key [apart](TableKey::apart).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signature([u32; 3]);

const NAMELESS: u32 = 1 << LABEL_BITS;

impl Signature {
    #[inline(always)]
    pub(super) fn of(identity: Identity) -> Self {
        let TableKey { tag, label, .. } = TableKey::apart(identity);
        Self([tag as u32, (tag >> 32) as u32, label])
    }

    /// For the vertex with this number, which no other position is taken for.
    pub(super) fn nameless(vertex: usize, turn: Player) -> Self {
        let tag = Key::exact(vertex as u128).own.tag;
        Self([tag as u32, (tag >> 32) as u32, NAMELESS | (turn.index() as u32) << TURN])
    }

    pub(super) fn turn(self) -> Player {
        if self.0[2] >> TURN & 1 == 0 { Player::FIRST } else { Player::SECOND }
    }
}

impl Name for Signature {
    #[inline(always)]
    fn spread(self) -> u64 {
        u64::from(self.0[1]) << 32 | u64::from(self.0[0])
    }
}

/// From the lowest bits up: both bounds (16 each), the key's label and the work. All zeros stand
/// for nothing known.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

const LABEL: u32 = 32;
const WORK: u32 = LABEL + LABEL_BITS;
const _: () = assert!(u64::BITS - WORK == u64::BITS.ilog2());

impl Entry {
    /// What `table` knows about the position with this key.
    #[inline(always)]
    pub(super) fn find(table: &Table, key: TableKey) -> Bounds {
        let entry = Self(table.find(key.tag)).if_for(key);
        let banked = i32::from(key.banked);
        Bounds {
            lower: Score(Score::MIN.0 + entry.field(0, 16) as i32 + banked),
            upper: Score(Score::MAX.0 - entry.field(16, 16) as i32 + banked),
        }
    }

    /// The nodes that its costliest proof took, to within half. Zero if there is none.
    pub(super) fn cost(table: &Table, key: TableKey) -> u64 {
        1 << (Self(table.find(key.tag)).if_for(key).0 >> WORK) & !1
    }

    /// Adds `bounds` to what `table` knows. `nodes` is what the proof cost: the cheapest proof in
    /// a bucket is evicted first. Returns whether this filled an empty slot.
    #[inline(always)]
    pub(super) fn store(table: &Table, key: TableKey, bounds: Bounds, nodes: u64) -> bool {
        table.store(
            key.tag,
            #[inline(always)]
            |old| Self(old).if_for(key).with(key, bounds, nodes).0,
            |payload| (payload >> WORK) as u32,
        )
    }

    #[inline(always)]
    fn with(self, key: TableKey, bounds: Bounds, nodes: u64) -> Self {
        let banked = i32::from(key.banked);
        let lower = (bounds.lower.0 - banked - Score::MIN.0) as u64;
        let upper = (Score::MAX.0 - bounds.upper.0 + banked) as u64;
        let lower = if bounds.lower == Score::MIN { 0 } else { lower };
        let upper = if bounds.upper == Score::MAX { 0 } else { upper };
        let work = u64::from((nodes | 2).ilog2());
        Self(
            lower.max(self.field(0, 16))
                | upper.max(self.field(16, 16)) << 16
                | u64::from(key.label) << LABEL
                | work.max(self.0 >> WORK) << WORK,
        )
    }

    #[inline(always)]
    fn if_for(self, key: TableKey) -> Self {
        Self(if self.field(LABEL, LABEL_BITS) == key.label.into() { self.0 } else { 0 })
    }

    #[inline(always)]
    fn field(self, shift: u32, bits: u32) -> u64 {
        (self.0 >> shift) & ((1 << bits) - 1)
    }
}
