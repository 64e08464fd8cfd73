//! One player's pits. Each loop over them compiles to a vector instruction or two.

const PITS: usize = 16;

/// The seeds in one player's pits, in the order of sowing. A board holds at most 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(super) struct Row([u8; PITS]);

/// `ONES[n]` has one seed in each of the first `n` pits, and `TO_STORE[n]` the distance of each
/// from a store that follows them.
static ONES: [Row; PITS + 1] = ramps(1);
static TO_STORE: [Row; PITS + 1] = ramps(PITS);

const fn ramps(most: usize) -> [Row; PITS + 1] {
    let mut rows = [Row::EMPTY; PITS + 1];
    let mut index = 0;
    while index < rows.len() * PITS {
        let (width, pit) = (index / PITS, index % PITS);
        let distance = width.saturating_sub(pit);
        rows[width].0[pit] = if distance < most { distance } else { most } as u8;
        index += 1;
    }
    rows
}

impl Row {
    pub(super) const PITS: usize = PITS;
    pub(super) const EMPTY: Self = Self([0; PITS]);

    pub(super) fn filled(pits: usize, seeds: u8) -> Self {
        Self(ONES[pits].0.map(|one| one * seeds))
    }

    #[inline(always)]
    pub(super) fn seeds(&self, pit: usize) -> u8 {
        self.0[pit % PITS]
    }

    #[inline(always)]
    pub(super) fn total(&self) -> u8 {
        self.0.iter().fold(0, |total, &seeds| total.wrapping_add(seeds))
    }

    /// How many pits hold seeds.
    #[inline(always)]
    pub(super) fn occupied(&self) -> u8 {
        self.count_above(&Self::EMPTY)
    }

    /// How many pits of a row of `width` would sow past the store.
    #[inline(always)]
    pub(super) fn overflowing(&self, width: usize) -> u8 {
        self.count_above(&TO_STORE[width])
    }

    #[inline(always)]
    fn count_above(&self, limits: &Self) -> u8 {
        let mut above = Self::EMPTY;
        for pit in 0..PITS {
            above.0[pit] = u8::from(self.0[pit] > limits.0[pit]);
        }
        above.total()
    }

    /// Empties a pit and returns its seeds.
    #[inline(always)]
    pub(super) fn take(&mut self, taken: usize) -> u8 {
        let seeds = self.seeds(taken);
        for pit in 0..PITS {
            self.0[pit] &= (ONES[taken + 1].0[pit] ^ ONES[taken].0[pit]).wrapping_sub(1);
        }
        seeds
    }

    /// Drops one seed into each pit from `first` up to, but not including, `end`.
    #[inline(always)]
    pub(super) fn sow(&mut self, first: usize, end: usize) {
        for pit in 0..PITS {
            self.0[pit] = self.0[pit].wrapping_add(ONES[end].0[pit] ^ ONES[first].0[pit]);
        }
    }

    /// The first six pits in seven bits each, which loses nothing below 128 seeds.
    #[inline(always)]
    pub(super) fn packed(&self) -> u64 {
        let bytes = u128::from_le_bytes(self.0) as u64;
        let pairs = bytes & 0x007f_007f_007f | (bytes & 0x7f00_7f00_7f00) >> 1;
        pairs & 0x3fff | (pairs & 0x3fff_0000) >> 2 | (pairs & 0x3fff_0000_0000) >> 4
    }
}
