//! What the engine keeps in the transposition table, and when it believes it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::frame::{
    Bounds, Frame, INFINITY, Kind, MAX_DEPTH, Verdict, is_decided, is_loss, is_win,
};
use crate::table::Table;
use crate::{Error, Score, Value};

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: i32,
    /// The true value is no less. With `at_most` it is exact; with neither, it means nothing.
    pub(super) at_least: bool,
    pub(super) at_most: bool,
    pub(super) proved: bool,
    pub(super) depth: i32,
    /// The best move's place in the list. Whichever move stands there is legal, even if two
    /// positions share the key.
    pub(super) hint: Option<usize>,
}

const HINTS: usize = (1 << 10) - 1;
const GENERATIONS: u32 = 1 << 12;

impl Entry {
    pub(super) const NONE: Self =
        Self { value: 0, at_least: false, at_most: false, proved: false, depth: 0, hint: None };

    #[inline(always)]
    pub(super) fn new(verdict: Verdict, best: Option<usize>, at: Frame) -> Self {
        // A draw by repeating an ancestor says nothing of this position on another path.
        let holds = usize::from(verdict.anchor) >= at.ply;
        Self {
            value: verdict.value,
            at_least: holds && verdict.value > at.alpha,
            at_most: holds && verdict.value < at.beta,
            proved: holds && !verdict.guessed,
            depth: at.depth.clamp(0, MAX_DEPTH),
            hint: best,
        }
    }

    /// Keeps a win or a loss that was certain before, when a search has failed to find a sooner one.
    #[inline(always)]
    pub(super) fn within(self, Bounds { lower, upper }: Bounds) -> Self {
        let at_least = self.at_least || (self.value == lower && is_win(lower));
        let at_most = self.at_most || (self.value == upper && is_loss(upper));
        Self { at_least, at_most, ..self }
    }

    #[inline(always)]
    pub(super) fn hint_only(self) -> Self {
        Self { hint: self.hint, ..Self::NONE }
    }

    /// How many plies of play the value speaks of, for a node at `ply`. A margin says nothing of
    /// that: the moves that lose by more may take any time to do so.
    #[inline(always)]
    pub(super) fn reach(self, ply: usize) -> u32 {
        match Value(self.value).score().map(Score::plies) {
            Some(Some(plies)) => plies.saturating_sub(ply as u32),
            Some(None) => u32::MAX,
            None => self.depth as u32,
        }
    }

    /// The bounds that hold at any depth: a proof's, and a win's or a loss's.
    #[inline(always)]
    pub(super) fn certain(self) -> Bounds {
        let lower = self.at_least && (self.proved || is_win(self.value));
        let upper = self.at_most && (self.proved || is_loss(self.value));
        Bounds {
            lower: if lower { self.value } else { -INFINITY },
            upper: if upper { self.value } else { INFINITY },
        }
    }

    /// The answer from a search that was deep enough, or of just this depth if that is `required`.
    /// The best line is always searched again, to have its moves.
    #[inline(always)]
    pub(super) fn answer(self, at: Frame, required: bool) -> Option<Verdict> {
        let deep_enough = if required {
            self.depth == at.depth || (self.proved && self.depth < at.depth)
        } else {
            self.depth >= at.depth
        };
        let settles =
            (self.at_least && self.value >= at.beta) || (self.at_most && self.value <= at.alpha);
        (deep_enough && settles && at.kind != Kind::Principal)
            .then_some(Verdict { guessed: !self.proved, ..Verdict::proved(self.value) })
    }

    /// An evaluation, corrected by what a search has found.
    #[inline(always)]
    pub(super) fn correct(self, evaluation: i32) -> i32 {
        let knows_better = if self.value > evaluation { self.at_least } else { self.at_most };
        if knows_better && !is_decided(self.value) { self.value } else { evaluation }
    }

    /// Counts the distance to a win from `plies` nearer to it. The table counts from the position
    /// itself, which may be met again at another ply; the search counts from the root.
    #[inline(always)]
    fn nearer(self, plies: i32) -> Self {
        let change = if is_decided(self.value) { self.value.signum() * plies } else { 0 };
        Self { value: self.value + change, ..self }
    }

    #[inline(always)]
    fn pack(self, generation: u32) -> u64 {
        let hint = self.hint.filter(|hint| *hint < HINTS).map_or(0, |hint| hint + 1);
        u64::from(self.value as u32) << 32
            | u64::from(generation) << 20
            | (hint as u64) << 10
            | (self.depth as u64) << 3
            | u64::from(self.proved) << 2
            | u64::from(self.at_most) << 1
            | u64::from(self.at_least)
    }

    /// The entry and its generation. The empty payload gives [`Self::NONE`] and zero.
    #[inline(always)]
    fn unpack(payload: u64) -> (Self, u32) {
        let entry = Self {
            value: (payload >> 32) as i32,
            hint: ((payload >> 10) as usize & HINTS).checked_sub(1),
            depth: (payload >> 3) as i32 & MAX_DEPTH,
            proved: payload & 4 != 0,
            at_most: payload & 2 != 0,
            at_least: payload & 1 != 0,
        };
        (entry, payload as u32 >> 20)
    }
}

/// The table, over the searches of one game. Each search is a generation, counted from one.
pub(super) struct Memory {
    table: Table,
    variant: u64,
    generation: u32,
    /// Older entries were made under another history of the game, and give only their move.
    values_since: u32,
    /// The same, for entries that claim a proof.
    proofs_since: u32,
    repeated_history: AtomicBool,
    filled: AtomicUsize,
    /// Filled slots that the table has not been told of.
    untold: AtomicUsize,
}

impl Memory {
    pub(super) fn new(mib: usize) -> Result<Self, Error> {
        let bytes = mib.checked_mul(1 << 20).ok_or(Error::Memory { mib })?;
        Ok(Self {
            table: Table::new(bytes)?,
            variant: 0,
            generation: 0,
            values_since: 0,
            proofs_since: 0,
            repeated_history: false.into(),
            filled: 0.into(),
            untold: 0.into(),
        })
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        (self.generation, self.values_since) = (0, 0);
        (self.filled, self.untold) = (0.into(), 0.into());
    }

    pub(super) fn begin_search(&mut self, variant: u64, new_draws: bool, exact: bool) {
        if self.generation > 0 && (variant != self.variant || self.generation + 1 == GENERATIONS) {
            self.clear();
        }
        self.variant = variant;
        self.generation += 1;
        // An old value may rest on a draw that is now gone, or pass through one that is new.
        // Estimates are trusted despite the second, since they promise nothing.
        if self.repeated_history.swap(false, Relaxed) || (exact && new_draws) {
            self.values_since = self.generation;
        }
        self.proofs_since = if new_draws { self.generation } else { self.values_since };
    }

    /// Notes that this search's values may rest on repeating the game's history.
    pub(super) fn note_repeated_history(&self) {
        self.repeated_history.store(true, Relaxed);
    }

    /// The table and this search's generation, for a search that packs other entries.
    pub(super) fn shelf(&self) -> (&Table, u32) {
        (&self.table, self.generation)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, tag: u64) {
        self.table.prefetch(tag);
    }

    #[inline(always)]
    pub(super) fn find(&self, tag: u64, ply: usize) -> Entry {
        let (entry, generation) = Entry::unpack(self.table.find(tag));
        let claims_proof = entry.proved || is_decided(entry.value);
        if generation < if claims_proof { self.proofs_since } else { self.values_since } {
            return entry.hint_only();
        }
        entry.nearer(-(ply as i32))
    }

    /// Returns whether an empty slot was filled.
    #[inline(always)]
    pub(super) fn store(&self, tag: u64, ply: usize, entry: Entry) -> bool {
        /// An entry of this search gives way to one of the same position this much shallower.
        const FRESHNESS: i32 = 3;
        let update = |payload| {
            let (old, generation) = Entry::unpack(payload);
            let outweighs = generation == self.generation && old.depth > entry.depth + FRESHNESS;
            if outweighs && !(entry.proved || (entry.at_least && entry.at_most)) {
                return payload;
            }
            Entry { hint: entry.hint.or(old.hint), ..entry.nearer(ply as i32) }
                .pack(self.generation)
        };
        // Deep entries are worth most, and each search that passes costs them two plies.
        let worth = |payload| {
            let (old, generation) = Entry::unpack(payload);
            2 * generation + old.depth as u32
        };
        self.table.store(tag, update, worth)
    }

    /// Counts newly filled slots, and lets the table grow unless the pause might cost the `time_left`.
    /// A search that short would not fill the larger table anyway.
    pub(super) fn note_filled(&self, slots: usize, time_left: Duration) {
        const PAUSE_NANOS_PER_SLOT: u128 = 500;
        let filled = self.filled.fetch_add(slots, Relaxed) + slots;
        self.untold.fetch_add(slots, Relaxed);
        if time_left.as_nanos() > filled as u128 * PAUSE_NANOS_PER_SLOT {
            self.table.grow_if_crowded(self.untold.swap(0, Relaxed));
        }
    }

    pub(super) fn permille_full(&self) -> u32 {
        self.table.permille_full()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_depth_neither_wraps_around_nor_spills_into_other_fields() {
        for (searched, stored) in [(-7, 0), (0, 0), (9, 9), (MAX_DEPTH + 3, MAX_DEPTH)] {
            let at = Frame { alpha: -9, beta: 9, depth: searched, ply: 4, kind: Kind::Principal };
            let (memory, entry) =
                (Memory::new(0).unwrap(), Entry::new(Verdict::guess(-5), Some(HINTS - 1), at));
            memory.store(77, at.ply, entry);
            assert_eq!(memory.find(77, at.ply), Entry { depth: stored, ..entry });
        }
    }
}
