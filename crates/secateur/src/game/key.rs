//! What identifies a position.

use std::hash::Hash;

use super::hasher::hash_twice;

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
    /// Of this position alone.
    pub(crate) own: Digest,
    /// What it has in common with its mirror images, if the game says so.
    pub(crate) shared: Option<Digest>,
    pub(crate) banked: i16,
}

impl Key {
    /// A hash of anything that tells positions apart, such as the whole game.
    #[inline(always)]
    pub fn hash<T: Hash + ?Sized>(position: &T) -> Self {
        let [tag, check] = hash_twice(position);
        Self::of(Digest { tag, check: (check >> (64 - Digest::CHECK_BITS)) as u32, exact: false })
    }

    /// A hash that the game keeps itself, such as a Zobrist hash.
    #[inline(always)]
    pub fn prehashed(hash: u64) -> Self {
        Self::of(Digest { exact: false, ..Self::exact(hash.into()).own })
    }

    /// Bits that no other position has. The solver's table keeps 84 of them: a key below
    /// 2<sup>84</sup> is never taken for another, and a larger one is hashed.
    #[inline(always)]
    pub fn exact(bits: u128) -> Self {
        let (high, low) = ((bits >> 64) as u64, bits as u64);
        let overflow = high >> Digest::CHECK_BITS;
        let check = (high ^ mix(overflow)) as u32 & ((1 << Digest::CHECK_BITS) - 1);
        Self::of(Digest { tag: mix(low ^ mix(high)), check, exact: overflow == 0 })
    }

    /// For a game of margins: the side to move already leads by `lead` points, which the key
    /// leaves out and nothing can take away. Positions that differ only in their lead then share
    /// the solver's work.
    #[inline(always)]
    #[must_use]
    pub fn banked(self, lead: i16) -> Self {
        Self { banked: lead, ..self }
    }

    /// Shares the searches' work among all positions that give the same `shared` key. They must be
    /// the same game for their side to move, as mirror images are. The rule on repetition still
    /// goes by `self`.
    ///
    /// ```
    /// use secateur::Key;
    ///
    /// fn key(row: [u8; 3]) -> Key {
    ///     let [left, middle, right] = row;
    ///     Key::hash(&row).symmetric(Key::hash(&row.min([right, middle, left])))
    /// }
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn symmetric(self, shared: Self) -> Self {
        let banked = if self.banked == 0 { shared.banked } else { self.banked };
        Self { shared: Some(shared.common()), banked, ..self }
    }

    #[inline(always)]
    fn of(own: Digest) -> Self {
        Self { own, shared: None, banked: 0 }
    }

    /// The digest of all the positions that are the same game as this one, but for their lead.
    #[inline(always)]
    pub(crate) fn common(self) -> Digest {
        match self.shared {
            Some(shared) => shared,
            None => self.own,
        }
    }
}

/// The 84 bits that stand for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Digest {
    /// Well mixed. For one `check`, different exact keys have different tags.
    pub(crate) tag: u64,
    pub(crate) check: u32,
    /// Whether no other key has this digest.
    pub(crate) exact: bool,
}

impl Digest {
    pub(crate) const CHECK_BITS: u32 = 20;

    /// With a [banked](Key::banked) lead put back in.
    #[inline(always)]
    pub(crate) fn with_lead(self, lead: i16) -> Self {
        // Mixed as a key is, the lead `a` with the key `b` would meet the lead `b` with the key `a`.
        let salt = mix(u64::from(lead as u16)).rotate_left(29);
        Self { tag: self.tag ^ salt, exact: self.exact && lead == 0, ..self }
    }
}

/// A bijection in which every bit reaches the high ones, which choose the table's bucket.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (bits ^ (bits >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::Key;

    #[test]
    fn small_keys_with_small_leads_have_different_tags() {
        let keys = (0..64).flat_map(|low| [0, 1, 2, 3].map(|high| Key::exact(high << 64 | low)));
        let tags = keys.flat_map(|key| (-64..64).map(move |lead| key.own.with_lead(lead).tag));
        assert_eq!(tags.collect::<HashSet<_>>().len(), 64 * 4 * 128);
    }
}
