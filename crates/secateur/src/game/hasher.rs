//! Hashes a position in one pass. Most of its fields are small, so they are packed before mixing.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};

/// Two independent hashes of `position`.
#[inline(always)]
pub(super) fn hash_twice<T: Hash + ?Sized>(position: &T) -> [u64; 2] {
    const SEEDS: [FixedState; 2] = [
        FixedState::with_seed(0x2545_f491_4f6c_dd1d),
        FixedState::with_seed(0x9e37_79b9_7f4a_7c15),
    ];
    let lanes = [SEEDS[0].build_hasher(), SEEDS[1].build_hasher()];
    let mut packer = Packer { bytes: EMPTY, lanes };
    position.hash(&mut packer);
    packer.mix(0);
    [packer.lanes[0].finish(), packer.lanes[1].finish()]
}

/// The bit above the packed bytes tells how many they are.
const EMPTY: u64 = 1;
/// In place of a small number, this byte says that the number is in the next word.
const LARGE: u8 = u8::MAX;

struct Packer<'a> {
    /// Up to seven that wait to be mixed.
    bytes: u64,
    lanes: [FoldHasher<'a>; 2],
}

impl Packer<'_> {
    #[inline(always)]
    fn mix(&mut self, word: u64) {
        let pair = u128::from(word) << 64 | u128::from(std::mem::replace(&mut self.bytes, EMPTY));
        for lane in &mut self.lanes {
            lane.write_u128(pair);
        }
    }

    #[inline(always)]
    fn write_number(&mut self, number: u64) {
        if number < u64::from(LARGE) {
            self.write_u8(number as u8);
        } else {
            self.write_u8(LARGE);
            self.mix(number);
        }
    }
}

impl Hasher for Packer<'_> {
    #[inline(always)]
    fn write_u8(&mut self, byte: u8) {
        if self.bytes >> 56 != 0 {
            self.mix(0);
        }
        self.bytes = self.bytes << 8 | u64::from(byte);
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.write_number(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.write_number(number.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_number(number as u64);
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.mix(word);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.write_usize(bytes.len());
        let (words, rest) = bytes.as_chunks();
        for word in words {
            self.mix(u64::from_le_bytes(*word));
        }
        if !rest.is_empty() {
            self.mix(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn finish(&self) -> u64 {
        self.lanes[0].finish() ^ self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::hash_twice;

    /// Whether the values differ in the bits that a table looks at first, in both hashes.
    fn are_told_apart<T: std::hash::Hash>(values: &[T]) -> bool {
        (0..2).all(|lane| {
            let hashes = values.iter().map(|value| hash_twice(value)[lane] >> 24);
            hashes.collect::<HashSet<_>>().len() == values.len()
        })
    }

    #[test]
    fn lists_that_differ_in_length_or_in_one_number_hash_apart() {
        let numbers = [1, 2, 254, 255, 256, u32::MAX];
        let mut lists = Vec::new();
        for length in 0..20 {
            lists.push(vec![0; length]);
            for (at, number) in (0..length).flat_map(|at| numbers.map(|number| (at, number))) {
                lists.push((0..length).map(|place| if place == at { number } else { 0 }).collect());
            }
        }
        let map = |each: fn(u32) -> Option<u32>| -> Vec<Vec<_>> {
            lists.iter().map(|list| list.iter().copied().map(each).collect()).collect()
        };
        assert!(are_told_apart(&lists));
        assert!(are_told_apart(&map(Some)));
        assert!(are_told_apart(&map(|number| number.checked_sub(1))));
    }

    #[test]
    fn every_small_board_has_its_own_hashes() {
        let board =
            |bits: u32| [0, 5, 10].map(|row| [0, 1, 2, 3, 4].map(|at| bits >> (row + at) & 1 == 1));
        assert!(are_told_apart(&(0..1 << 15).map(board).collect::<Vec<_>>()));
        let words = (0..200_u64).flat_map(|one| (0..200_u64).map(move |other| (one << 50, other)));
        assert!(are_told_apart(&words.collect::<Vec<_>>()));
    }
}
