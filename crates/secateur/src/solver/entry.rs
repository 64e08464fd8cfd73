//! What the solver keeps in the table for one position.

use super::bounds::Bounds;
use crate::table::Table;
use crate::{Key, Score};

/// From the lowest bits up: both bounds (16 each), the key's check bits (20), the hint (7) and
/// the work (5). All zeros stand for nothing known.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

const CHECK: u32 = 32;
const HINT: u32 = CHECK + Key::CHECK_BITS;
const WORK: u32 = HINT + 7;

impl Entry {
    /// What `table` knows about the position with this key.
    #[inline(always)]
    pub(super) fn find(table: &Table, key: Key) -> Self {
        Self(table.find(key.tag)).if_for(key)
    }

    /// Adds `bounds` to what `table` knows. `hint` is the index of the move that reached the
    /// target, and `nodes` what the proof cost: the cheapest proof in a bucket is evicted first.
    /// Returns whether this filled an empty slot.
    #[inline(always)]
    pub(super) fn store(
        table: &Table,
        key: Key,
        bounds: Bounds,
        hint: Option<u32>,
        nodes: u64,
    ) -> bool {
        table.store(
            key.tag,
            #[inline(always)]
            |old| Self(old).if_for(key).with(key, bounds, hint, nodes).0,
            |payload| (payload >> WORK) as u32,
        )
    }

    #[inline(always)]
    fn with(self, key: Key, bounds: Bounds, hint: Option<u32>, nodes: u64) -> Self {
        let banked = i32::from(key.banked);
        let lower = (bounds.lower.0 - banked - Score::MIN.0) as u64;
        let upper = (Score::MAX.0 - bounds.upper.0 + banked) as u64;
        let lower = if bounds.lower == Score::MIN { 0 } else { lower };
        let upper = if bounds.upper == Score::MAX { 0 } else { upper };
        let hint =
            hint.map_or(
                self.field(HINT, 7),
                |index| if index < 127 { u64::from(index) + 1 } else { 0 },
            );
        let work = u64::from((nodes | 2).ilog2().min(31));
        Self(
            lower.max(self.field(0, 16))
                | upper.max(self.field(16, 16)) << 16
                | u64::from(key.check) << CHECK
                | hint << HINT
                | work.max(self.0 >> WORK) << WORK,
        )
    }

    /// The bounds, for a position with this key.
    #[inline(always)]
    pub(super) fn bounds(self, key: Key) -> Bounds {
        let banked = i32::from(key.banked);
        Bounds {
            lower: Score(Score::MIN.0 + self.field(0, 16) as i32 + banked),
            upper: Score(Score::MAX.0 - self.field(16, 16) as i32 + banked),
        }
    }

    /// The index of the move that last reached a target here. It only orders the moves, so a
    /// wrong one does no harm.
    #[inline(always)]
    pub(super) fn hint(self) -> Option<u8> {
        (self.field(HINT, 7) as u8).checked_sub(1)
    }

    #[inline(always)]
    fn if_for(self, key: Key) -> Self {
        Self(if self.field(CHECK, Key::CHECK_BITS) == key.check.into() { self.0 } else { 0 })
    }

    #[inline(always)]
    fn field(self, shift: u32, bits: u32) -> u64 {
        (self.0 >> shift) & ((1 << bits) - 1)
    }
}
