//! One player's pits, sown and emptied all at once.

/// The seeds in one player's pits: a byte for each pit, the first to be sown lowest.
///
/// A board holds at most 255 seeds, so no sum carries from one byte into the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row(u128);

/// `ONES[n]` has one seed in each of the first `n` pits.
static ONES: [u128; Row::PITS + 1] = {
    let mut ones = [0; Row::PITS + 1];
    let mut pits = 1;
    while pits <= Row::PITS {
        ones[pits] = ones[pits - 1] << 8 | 1;
        pits += 1;
    }
    ones
};

impl Row {
    pub(super) const PITS: usize = 16;
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn filled(pits: usize, seeds: u8) -> Self {
        Self(ONES[pits] * u128::from(seeds))
    }

    #[inline(always)]
    pub(super) fn seeds(self, pit: usize) -> u8 {
        self.0.to_le_bytes()[pit % Self::PITS]
    }

    #[inline(always)]
    pub(super) fn total(self) -> u8 {
        let folded = self.0 as u64 + (self.0 >> 64) as u64;
        (folded.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    /// Empties a pit and returns its seeds.
    #[inline(always)]
    pub(super) fn take(&mut self, pit: usize) -> u8 {
        let seeds = self.seeds(pit);
        self.0 &= !((ONES[pit + 1] - ONES[pit]) * 0xff);
        seeds
    }

    /// Drops one seed into each pit from `first` up to, but not including, `end`.
    #[inline(always)]
    pub(super) fn sow(&mut self, first: usize, end: usize) {
        self.0 += ONES[end] - ONES[first];
    }

    /// The first six pits in seven bits each, which loses nothing below 128 seeds.
    #[inline(always)]
    pub(super) fn packed(self) -> u64 {
        let bytes = self.0 as u64;
        let pairs = bytes & 0x007f_007f_007f | (bytes & 0x7f00_7f00_7f00) >> 1;
        pairs & 0x3fff | (pairs & 0x3fff_0000) >> 2 | (pairs & 0x3fff_0000_0000) >> 4
    }
}
