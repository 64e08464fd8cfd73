//! The transposition table that the solver and the engine share: a map from a 64-bit tag to a
//! 64-bit payload, which forgets when it is full. Each search packs its own payloads.
//!
//! Threads use it without locks. A slot holds the payload, and the tag XOR the payload, so that
//! the halves of two different writes match no tag.

mod memory;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use crate::{Error, quota};
use memory::Memory;
pub use memory::{advise_huge_pages, prefetch};

const WAYS: usize = 4;
const GROWTH: usize = 4;
/// 256 KiB: a table of this size stays in the processor's cache and is emptied at once.
const FIRST_BUCKETS: usize = 4096;
const FREE_BUCKETS: usize = quota::FREE_BYTES / size_of::<Bucket>();
/// 16 MiB: a table asks the quota again after so many, since other tables may be growing too.
const CLAIMED_AT_ONCE: usize = 4 * FREE_BUCKETS;
/// 16 MiB. From this size on a table grows only when it has long been evicting: fresh pages cost
/// the system over a second a gigabyte, and the cheap entries that they would keep spare less.
const LARGE_BUCKETS: usize = 1 << 18;
const BUCKETS_A_PAGE: usize = 4096 / size_of::<Bucket>();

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
    /// The lock also admits one grower at a time.
    usage: Mutex<Usage>,
    has_room_for: fn(bytes: usize) -> bool,
}

#[derive(Default)]
struct Usage {
    filled_slots: usize,
    /// How many buckets have their pages, which count towards a quota from then on.
    claimed: usize,
    /// Whether a quota has ended the growth, until the table is cleared.
    is_confined: bool,
}

impl Table {
    /// An empty table that grows to `bytes` at most, and as far as a container's quota allows.
    pub(crate) fn new(bytes: usize) -> Result<Self, Error> {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        let memory = Memory::zeroed(buckets).ok_or(Error::Memory { mib: bytes >> 20 })?;
        let (active, usage) = Default::default();
        let mut table = Self { memory, active, usage, has_room_for: quota::has_room_for };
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
        let usage = self.usage.get_mut().unwrap_or_else(PoisonError::into_inner);
        *usage = Usage { claimed: usage.claimed.max(active), ..Usage::default() };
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

    /// Notes that more slots were filled, and grows the table once it is crowded.
    ///
    /// Other threads may go on using the table. They can miss or lose entries meanwhile, but a
    /// slot carries its whole tag, so what they find is right.
    pub(crate) fn grow_if_crowded(&self, newly_filled: usize) {
        let mut usage = self.usage.lock().unwrap_or_else(PoisonError::into_inner);
        usage.filled_slots += newly_filled;
        let (buckets, active) = (self.memory.buckets(), self.active.load(Relaxed));
        let grown = active * GROWTH;
        let spare = active * WAYS / if active < LARGE_BUCKETS { 2 } else { 128 };
        let is_crowded = usage.filled_slots + spare >= active * WAYS;
        if !is_crowded || grown > buckets.len() || !self.claim(&mut usage, grown) {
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

    /// Gets the pages of the first `count` buckets, unless they would pass the quota.
    fn claim(&self, usage: &mut Usage, count: usize) -> bool {
        while usage.claimed < count && !usage.is_confined {
            let missing = &self.memory.buckets()[usage.claimed..count];
            if count <= FREE_BUCKETS || (self.has_room_for)(size_of_val(missing)) {
                let step = &missing[..missing.len().min(CLAIMED_AT_ONCE)];
                step.iter().step_by(BUCKETS_A_PAGE).for_each(Bucket::clear);
                usage.claimed += step.len();
            } else {
                usage.is_confined = true;
            }
        }
        !usage.is_confined
    }

    /// The share of the largest table's slots that is filled, in thousandths.
    pub(crate) fn permille_full(&self) -> u32 {
        let usage = self.usage.lock().unwrap_or_else(PoisonError::into_inner);
        let largest =
            if usage.is_confined { self.active.load(Relaxed) } else { self.memory.buckets().len() };
        (usage.filled_slots as u64 * 1000 / (largest * WAYS) as u64).min(1000) as u32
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
        table.store(Key::exact(number.into()).own.tag, |_| number, |payload| payload as u32)
    }

    fn holds(table: &Table, number: u64) -> bool {
        table.find(Key::exact(number.into()).own.tag) == number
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

    /// Crowds a table until it grows no more, and returns its size in MiB.
    fn largest_mib(table: &Table) -> usize {
        (0..8).for_each(|_| table.grow_if_crowded(1 << 24));
        (table.active.load(Relaxed) * size_of::<Bucket>()) >> 20
    }

    #[test]
    fn a_table_grows_only_as_far_as_its_quota_allows() {
        let within = |mib: usize, has_room_for: fn(usize) -> bool| Table {
            has_room_for,
            ..Table::new(mib << 20).unwrap()
        };
        assert_eq!(largest_mib(&within(4, |_| panic!("a small table has asked"))), 4);
        assert_eq!(largest_mib(&within(64, |bytes| bytes <= 48 << 20)), 64);

        let mut table = within(64, |bytes| bytes < 48 << 20);
        put(&table, 7);
        assert_eq!(largest_mib(&table), 16);
        assert!(holds(&table, 7));
        assert_eq!(table.permille_full(), 1000);

        // The pages that it has are its own, however full the container is by now.
        table.has_room_for = |_| false;
        table.clear();
        assert_eq!(largest_mib(&table), 16);

        // A neighbour takes the room while it grows.
        table.has_room_for = |bytes| bytes == 48 << 20;
        table.clear();
        assert_eq!(largest_mib(&table), 16);
    }

    #[test]
    fn a_large_table_grows_only_when_it_is_nearly_full() {
        let (table, slots) = (Table::new(64 << 20).unwrap(), LARGE_BUCKETS * WAYS);
        table.grow_if_crowded(slots * 63 / 64);
        (0..8).for_each(|_| table.grow_if_crowded(0));
        assert_eq!(table.active.load(Relaxed), LARGE_BUCKETS);
        table.grow_if_crowded(slots / 128);
        assert_eq!(table.active.load(Relaxed), LARGE_BUCKETS * GROWTH);
    }

    #[test]
    fn a_table_too_large_is_an_error() {
        assert!(matches!(Table::new(usize::MAX), Err(Error::Memory { .. })));
        assert!(matches!(Table::new(usize::MAX / 4), Err(Error::Memory { .. })));
    }
}
