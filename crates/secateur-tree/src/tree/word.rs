//! Numbers in four bytes, so that ten million leaves take 40 MB.

use crate::Number;

/// A small whole number, the place of another number in a [`Pool`], or the size of a subtree.
/// The low two bits say which.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word(u32);

const SMALL: u32 = 0;
const SIZE: u32 = 1;
const DECIMAL: u32 = 2;
const OTHER: u32 = 3;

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
            Word::new(DECIMAL, self.decimals.len() as u32 - 1)
        } else {
            self.others.push(number);
            Word::new(OTHER, self.others.len() as u32 - 1)
        }
    }

    #[inline]
    pub fn unpack(&self, word: Word) -> Option<Number> {
        let place = (word.0 >> 2) as usize;
        match word.0 & 3 {
            SMALL => Some((word.0 as i32 >> 2).into()),
            DECIMAL => self.decimals[place].try_into().ok(),
            OTHER => Some(self.others[place]),
            _ => None,
        }
    }
}
