//! What identifies a position.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::Player;

/// Identifies a position. The library mixes the bits, so raw bitboards and small integers do.
/// How it mixes them may differ between releases and machines.
///
/// ```
/// use secateur::Key;
///
/// assert_eq!(Key::hash(&[3, 4, 5]), Key::hash(&[3, 4, 5]));
/// assert_ne!(Key::exact(7), Key::exact(8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    /// Well mixed. For one `check`, different exact keys have different tags.
    pub(crate) tag: u64,
    /// `CHECK_BITS` more bits of the key.
    pub(crate) check: u32,
    pub(crate) banked: i16,
    pub(crate) exact: bool,
}

impl Key {
    pub(crate) const CHECK_BITS: u32 = 20;

    /// A hash of anything that tells positions apart, such as the whole game.
    #[inline(always)]
    pub fn hash<T: Hash + ?Sized>(position: &T) -> Self {
        let lane = |seed| FixedState::with_seed(seed).hash_one(position);
        let check = lane(0x9e37_79b9_7f4a_7c15) >> (64 - Self::CHECK_BITS);
        Self { tag: lane(0x2545_f491_4f6c_dd1d), check: check as u32, banked: 0, exact: false }
    }

    /// A hash that the game keeps itself, such as a Zobrist hash.
    #[inline(always)]
    pub fn prehashed(hash: u64) -> Self {
        Self { exact: false, ..Self::exact(hash.into()) }
    }

    /// Bits that no other position has. The solver's table keeps 84 of them: a key below
    /// 2<sup>84</sup> is never taken for another, and a larger one is hashed.
    #[inline(always)]
    pub fn exact(bits: u128) -> Self {
        let (high, low) = ((bits >> 64) as u64, bits as u64);
        let overflow = high >> Self::CHECK_BITS;
        let check = (high ^ mix(overflow)) as u32 & ((1 << Self::CHECK_BITS) - 1);
        Self { tag: mix(low ^ mix(high)), check, banked: 0, exact: overflow == 0 }
    }

    /// For a game of margins: the side to move already leads by `lead` points, which the key
    /// leaves out and nothing can take away. Positions that differ only in their lead then share
    /// the solver's work.
    #[inline(always)]
    #[must_use]
    pub fn banked(self, lead: i16) -> Self {
        let key = Self { banked: lead, ..self };
        // A margin less a larger lead would not fit in the table.
        if lead.unsigned_abs() > 10_000 { key.unbanked() } else { key }
    }

    /// The key with the lead put back in.
    #[inline(always)]
    pub(crate) fn unbanked(self) -> Self {
        Self { tag: self.identity(), banked: 0, exact: self.exact && self.banked == 0, ..self }
    }

    /// A key that differs with the side to move, which takes the last of an exact key's bits.
    #[inline(always)]
    pub(crate) fn with_turn(self, to_move: Player) -> Self {
        let last = 1 << (Self::CHECK_BITS - 1);
        let key = Self { exact: self.exact && self.check & last == 0, ..self };
        if to_move == Player::FIRST {
            key
        } else {
            Self { tag: !key.tag, check: key.check ^ last, ..key }
        }
    }

    /// A tag that tells apart positions with different leads too.
    #[inline(always)]
    pub(crate) fn identity(self) -> u64 {
        self.tag ^ mix(u64::from(self.banked as u16))
    }
}

/// A bijection in which every bit reaches the high ones, which choose the table's bucket.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (bits ^ (bits >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
