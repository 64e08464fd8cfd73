//! Numbers in four bytes, so that ten million leaves take 40 MB.

use crate::Number;

/// A small whole number, a short decimal, the place of another number in a [`Pool`], or the size
/// of a subtree. The low two bits say which.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word(u32);

const SMALL: u32 = 0;
const SIZE: u32 = 1;
const SHORT: u32 = 2;
/// The next two bits say in which of the pool's lists.
const POOLED: u32 = 3;

/// Whole numbers of a smaller magnitude need no pool.
const SMALL_BELOW: u64 = 1 << 29;

pub const TENS: [i32; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

impl Word {
    /// Holds no number.
    pub const BLANK: Self = Self(SIZE);

    #[inline]
    fn new(tag: u32, payload: u32) -> Self {
        Self(payload << 2 | tag)
    }

    #[inline]
    pub fn small(whole: i32) -> Self {
        Self::new(SMALL, whole as u32)
    }

    /// `digits`, at most seven, of which the last `places` follow the point.
    #[inline]
    pub fn short(digits: i32, places: usize) -> Self {
        Self::new(SHORT, (digits << 3) as u32 | places as u32)
    }

    /// An inner node whose subtree has `size` nodes, itself included.
    #[inline]
    pub fn inner(size: usize) -> Self {
        Self::new(SIZE, size as u32)
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.0 & 3 != SIZE
    }

    #[inline]
    pub fn is_pooled(self) -> bool {
        self.0 & 3 == POOLED
    }

    /// The number of nodes in the subtree that starts with this word.
    #[inline]
    pub fn size(self) -> usize {
        if self.is_number() { 1 } else { (self.0 >> 2) as usize }
    }
}

/// The numbers that do not fit in a [`Word`].
#[derive(Clone, Debug, Default)]
pub struct Pool {
    decimals: Vec<f64>,
    wholes: Vec<i64>,
    others: Vec<Number>,
}

impl Pool {
    #[inline]
    pub fn pack(&mut self, number: Number) -> Word {
        fn add<T>(list: &mut Vec<T>, which: u32, number: T) -> Word {
            list.push(number);
            Word::new(POOLED, (list.len() as u32 - 1) << 2 | which)
        }
        if number.is_rounded() {
            return add(&mut self.others, 2, number);
        }
        match (number.whole().and_then(|whole| i64::try_from(whole).ok()), number.decimal()) {
            (Some(whole), _) if whole.unsigned_abs() < SMALL_BELOW => Word::small(whole as i32),
            (_, Some(decimal)) => add(&mut self.decimals, 0, decimal),
            (Some(whole), _) => add(&mut self.wholes, 1, whole),
            _ => add(&mut self.others, 2, number),
        }
    }

    #[inline]
    pub fn unpack(&self, word: Word) -> Option<Number> {
        let (payload, place) = (word.0 as i32 >> 2, (word.0 >> 4) as usize);
        match (word.0 & 3, payload & 3) {
            (SMALL, _) => Some(payload.into()),
            // Both are exact, so the quotient is the nearest `f64`, as a parser's is.
            (SHORT, _) => {
                (f64::from(payload >> 3) / f64::from(TENS[payload as usize & 7])).try_into().ok()
            }
            (POOLED, 0) => self.decimals[place].try_into().ok(),
            (POOLED, 1) => Some(self.wholes[place].into()),
            (POOLED, _) => Some(self.others[place]),
            _ => None,
        }
    }

    pub fn bytes(&self) -> usize {
        8 * (self.decimals.capacity() + self.wholes.capacity())
            + size_of::<Number>() * self.others.capacity()
    }
}
