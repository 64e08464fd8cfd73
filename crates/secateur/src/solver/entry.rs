//! What the solver keeps in the table for one position.
//!
//! It keeps no best move. A move that reached an easier target is a poor guess at a harder one, and
//! for the same target the child's own entry answers.

use super::bounds::Bounds;
use crate::table::Table;
use crate::{Key, Score};

/// From the lowest bits up: both bounds (16 each), the key's check bits (20) and the work. All
/// zeros stand for nothing known.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

const CHECK: u32 = 32;
const WORK: u32 = CHECK + Key::CHECK_BITS;

impl Entry {
    /// What `table` knows about the position with this key.
    #[inline(always)]
    pub(super) fn find(table: &Table, key: Key) -> Bounds {
        let entry = Self(table.find(key.tag)).if_for(key);
        let banked = i32::from(key.banked);
        Bounds {
            lower: Score(Score::MIN.0 + entry.field(0, 16) as i32 + banked),
            upper: Score(Score::MAX.0 - entry.field(16, 16) as i32 + banked),
        }
    }

    /// Adds `bounds` to what `table` knows. `nodes` is what the proof cost: the cheapest proof in
    /// a bucket is evicted first. Returns whether this filled an empty slot.
    #[inline(always)]
    pub(super) fn store(table: &Table, key: Key, bounds: Bounds, nodes: u64) -> bool {
        table.store(
            key.tag,
            #[inline(always)]
            |old| Self(old).if_for(key).with(key, bounds, nodes).0,
            |payload| (payload >> WORK) as u32,
        )
    }

    #[inline(always)]
    fn with(self, key: Key, bounds: Bounds, nodes: u64) -> Self {
        let banked = i32::from(key.banked);
        let lower = (bounds.lower.0 - banked - Score::MIN.0) as u64;
        let upper = (Score::MAX.0 - bounds.upper.0 + banked) as u64;
        let lower = if bounds.lower == Score::MIN { 0 } else { lower };
        let upper = if bounds.upper == Score::MAX { 0 } else { upper };
        let work = u64::from((nodes | 2).ilog2());
        Self(
            lower.max(self.field(0, 16))
                | upper.max(self.field(16, 16)) << 16
                | u64::from(key.check) << CHECK
                | work.max(self.0 >> WORK) << WORK,
        )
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
