//! Numbers in four bytes, so that ten million leaves take 40 MB.

use crate::Number;

/// A small whole number, a short decimal, the place of another number in a [`Pool`], or the size
/// of a subtree. The low two bits say which.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word(u32);

const SMALL: u32 = 0;
const SIZE: u32 = 1;
const SHORT: u32 = 2;
/// The next bit says in which of the pool's lists.
const POOLED: u32 = 3;

pub const TENS: [i32; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

impl Word {
    /// Whole numbers of a smaller magnitude need no pool.
    pub const SMALL_BELOW: i32 = 1 << 29;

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
    others: Vec<Number>,
}

impl Pool {
    #[inline]
    pub fn pack(&mut self, number: Number) -> Word {
        let is_small = |whole: &i128| whole.unsigned_abs() < Word::SMALL_BELOW as u128;
        if let Some(whole) = number.whole().filter(is_small) {
            Word::small(whole as i32)
        } else if let Some(decimal) = number.decimal() {
            self.decimals.push(decimal);
            Word::new(POOLED, (self.decimals.len() as u32 - 1) << 1)
        } else {
            self.others.push(number);
            Word::new(POOLED, (self.others.len() as u32 - 1) << 1 | 1)
        }
    }

    #[inline]
    pub fn unpack(&self, word: Word) -> Option<Number> {
        let (payload, place) = (word.0 as i32 >> 2, (word.0 >> 3) as usize);
        match word.0 & 3 {
            SMALL => Some(payload.into()),
            // Both are exact, so the quotient is the nearest `f64`, as a parser's is.
            SHORT => {
                (f64::from(payload >> 3) / f64::from(TENS[payload as usize & 7])).try_into().ok()
            }
            POOLED if payload & 1 == 0 => self.decimals[place].try_into().ok(),
            POOLED => Some(self.others[place]),
            _ => None,
        }
    }
}
