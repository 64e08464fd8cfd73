//! The transposition table that the solver and the engine share: a map from a 64-bit tag to a
//! 64-bit payload, which forgets when it is full. Each search packs its own payloads.
//!
//! Threads use it without locks. A slot holds the payload, and the tag XOR the payload, so that
//! the halves of two different writes match no tag.

mod memory;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use crate::Error;
use memory::Memory;
pub use memory::advise_huge_pages;

const WAYS: usize = 4;
const GROWTH: usize = 4;
/// 256 KiB: a table of this size stays in the processor's cache and is emptied at once.
const FIRST_BUCKETS: usize = 4096;

/// One cache line. A payload of zero marks an empty slot.
#[repr(C, align(64))]
struct Bucket {
    seals: [AtomicU64; WAYS],
    payloads: [AtomicU64; WAYS],
}

const _: () = assert!(size_of::<Bucket>() == 64);

impl Bucket {
    /// The tag and payload in a slot.
    #[inline(always)]
    fn read(&self, way: usize) -> (u64, u64) {
        let payload = self.payloads[way].load(Relaxed);
        (self.seals[way].load(Relaxed) ^ payload, payload)
    }

    #[inline(always)]
    fn write(&self, way: usize, tag: u64, payload: u64) {
        self.seals[way].store(tag ^ payload, Relaxed);
        self.payloads[way].store(payload, Relaxed);
    }

    fn clear(&self) {
        (0..WAYS).for_each(|way| self.write(way, 0, 0));
    }
}

/// The table starts small and grows in place, so a short search touches little memory.
pub(crate) struct Table {
    memory: Memory,
    /// How many buckets are in use. The others hold leftovers, which growing overwrites.
    active: AtomicUsize,
    /// How many slots have been filled; the lock also admits one grower at a time.
    filled: Mutex<usize>,
}

impl Table {
    /// An empty table that grows to `bytes` at most.
    pub(crate) fn new(bytes: usize) -> Result<Self, Error> {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        let memory = Memory::zeroed(buckets).ok_or(Error::Memory { mib: bytes >> 20 })?;
        let mut table = Self { memory, active: AtomicUsize::new(1), filled: Mutex::new(0) };
        table.clear();
        Ok(table)
    }

    /// Forgets everything, and starts small again.
    pub(crate) fn clear(&mut self) {
        let mut active = self.memory.buckets().len();
        while active >= FIRST_BUCKETS * GROWTH {
            active /= GROWTH;
        }
        self.memory.buckets()[..active].iter().for_each(Bucket::clear);
        self.active = AtomicUsize::new(active);
        self.filled = Mutex::new(0);
    }

    /// Starts to load the bucket of `tag`, for a `find` or `store` that comes soon.
    #[inline(always)]
    pub(crate) fn prefetch(&self, tag: u64) {
        memory::prefetch(self.bucket(tag));
    }

    /// The payload stored under `tag`, or zero.
    #[inline(always)]
    pub(crate) fn find(&self, tag: u64) -> u64 {
        let bucket = self.bucket(tag);
        // Which slot matches cannot be predicted, so no branch depends on it.
        (0..WAYS).fold(0, |found, way| {
            let (stored, payload) = bucket.read(way);
            std::hint::select_unpredictable(stored == tag, payload, found)
        })
    }

    /// Stores under `tag` what `update` makes of its payload so far (zero if it has none). In a
    /// full bucket the payload of least `worth` gives way; zero must be worth least of all.
    ///
    /// Returns whether an empty slot was filled. Count those for [`Self::grow_if_crowded`].
    #[inline(always)]
    pub(crate) fn store(
        &self,
        tag: u64,
        update: impl FnOnce(u64) -> u64,
        worth: impl Fn(u64) -> u32,
    ) -> bool {
        let bucket = self.bucket(tag);
        let (mut old, mut least) = (0, u64::MAX);
        for way in 0..WAYS {
            let (stored, payload) = bucket.read(way);
            let keep =
                std::hint::select_unpredictable(stored == tag, 0, u64::from(worth(payload)) + 1);
            old = std::hint::select_unpredictable(stored == tag, payload, old);
            least = least.min(keep * WAYS as u64 + way as u64);
        }
        let way = least as usize % WAYS;
        let was_empty = bucket.payloads[way].load(Relaxed) == 0;
        bucket.write(way, tag, update(old));
        was_empty
    }

    /// Notes that more slots were filled, and grows the table once it is half full.
    ///
    /// Other threads may go on using the table. They can miss or lose entries meanwhile, but a
    /// slot carries its whole tag, so what they find is right.
    pub(crate) fn grow_if_crowded(&self, newly_filled: usize) {
        let mut filled = self.filled.lock().unwrap_or_else(PoisonError::into_inner);
        *filled += newly_filled;
        let (buckets, active) = (self.memory.buckets(), self.active.load(Relaxed));
        let grown = active * GROWTH;
        if *filled * 2 < active * WAYS || grown > buckets.len() {
            return;
        }
        // Bucket `i` splits into `4i..4i + 4`. From the top down, these have all been read.
        for index in (0..active).rev() {
            let entries: [_; WAYS] = std::array::from_fn(|way| buckets[index].read(way));
            let parts = &buckets[index * GROWTH..][..GROWTH];
            parts.iter().for_each(Bucket::clear);
            for (way, (tag, payload)) in entries.into_iter().enumerate() {
                parts[bucket_index(tag, grown) % GROWTH].write(way, tag, payload);
            }
        }
        self.active.store(grown, Release);
    }

    /// The share of the largest table's slots that is filled, in thousandths.
    pub(crate) fn permille_full(&self) -> u32 {
        let filled = *self.filled.lock().unwrap_or_else(PoisonError::into_inner);
        (filled as u64 * 1000 / (self.memory.buckets().len() * WAYS) as u64).min(1000) as u32
    }

    #[inline(always)]
    fn bucket(&self, tag: u64) -> &Bucket {
        &self.memory.buckets()[bucket_index(tag, self.active.load(Acquire))]
    }
}

/// Scales the tag to `0..buckets`, which need not be a power of two.
#[inline(always)]
fn bucket_index(tag: u64, buckets: usize) -> usize {
    ((u128::from(tag) * buckets as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;

    fn put(table: &Table, number: u64) -> bool {
        table.store(Key::exact(number.into()).tag, |_| number, |payload| payload as u32)
    }

    fn holds(table: &Table, number: u64) -> bool {
        table.find(Key::exact(number.into()).tag) == number
    }

    #[test]
    fn a_full_bucket_gives_up_the_least_worth() {
        let table = Table::new(64).unwrap();
        let filled = [5, 2, 7, 9, 1].map(|number| put(&table, number));
        assert_eq!(filled, [true, true, true, true, false]);
        assert_eq!(
            [5, 2, 7, 9, 1].map(|number| holds(&table, number)),
            [true, false, true, true, true]
        );
    }

    #[test]
    fn an_update_sees_the_old_payload_and_takes_its_slot() {
        let table = Table::new(64).unwrap();
        assert!(table.store(77, |old| old + 3, |payload| payload as u32));
        assert!(!table.store(77, |old| old + 4, |payload| payload as u32));
        assert_eq!(table.find(77), 7);
    }

    #[test]
    fn growing_keeps_every_entry_and_clearing_none() {
        let mut table = Table::new(3 << 20).unwrap();
        let small = table.active.load(Relaxed);
        let filled = (1..40_000).filter(|number| put(&table, *number)).count();
        let kept: Vec<u64> = (1..40_000).filter(|number| holds(&table, *number)).collect();
        table.grow_if_crowded(filled);
        assert_eq!(table.active.load(Relaxed), small * GROWTH);
        assert!(kept.iter().all(|number| holds(&table, *number)));

        table.clear();
        table.grow_if_crowded(filled);
        assert!(!kept.iter().any(|number| holds(&table, *number)));
    }

    #[test]
    fn a_table_too_large_is_an_error() {
        assert!(matches!(Table::new(usize::MAX), Err(Error::Memory { .. })));
        assert!(matches!(Table::new(usize::MAX / 4), Err(Error::Memory { .. })));
    }
}
