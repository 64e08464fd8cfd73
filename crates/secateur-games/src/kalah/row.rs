//! One player's pits, as the bytes of one number, so that a single addition sows them all.

const PITS: usize = 16;

/// The seeds in one player's pits, in the order of sowing from the lowest byte up. A board holds
/// at most 255, so no sum carries into the next byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row(u128);

/// `ONES[n]` has one seed in each of the first `n` pits.
static ONES: [u128; PITS + 1] = {
    let (mut rows, mut pit) = ([0; PITS + 1], 0);
    while pit < PITS {
        rows[pit + 1] = rows[pit] << 8 | 1;
        pit += 1;
    }
    rows
};

impl Row {
    pub(super) const PITS: usize = PITS;
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn filled(pits: usize, seeds: u8) -> Self {
        Self(ONES[pits] * u128::from(seeds))
    }

    pub(super) fn of(pits: [u8; PITS]) -> Self {
        Self(u128::from_le_bytes(pits))
    }

    #[inline(always)]
    pub(super) fn pits(self) -> [u8; PITS] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub(super) fn seeds(self, pit: usize) -> u8 {
        (self.0 >> (8 * (pit % PITS))) as u8
    }

    #[inline(always)]
    pub(super) fn total(self) -> u8 {
        // The product's highest byte is the sum of all eight.
        let halves = self.0 as u64 + (self.0 >> 64) as u64;
        (halves.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    /// Empties a pit and returns its seeds.
    #[inline(always)]
    pub(super) fn take(&mut self, pit: usize) -> u8 {
        let seeds = self.seeds(pit);
        self.0 ^= u128::from(seeds) << (8 * (pit % PITS));
        seeds
    }

    /// Drops one seed into each pit from `first` up to, but not including, `end`.
    #[inline(always)]
    pub(super) fn sow(&mut self, first: usize, end: usize) {
        self.0 += ONES[end] ^ ONES[first];
    }

    /// The first six pits in seven bits each, which loses nothing below 128 seeds.
    #[inline(always)]
    pub(super) fn packed(self) -> u64 {
        let bytes = self.0 as u64;
        let pairs = bytes & 0x007f_007f_007f | (bytes & 0x7f00_7f00_7f00) >> 1;
        pairs & 0x3fff | (pairs & 0x3fff_0000) >> 2 | (pairs & 0x3fff_0000_0000) >> 4
    }
}
