//! The files that `cargo xtask weights` writes. They are read at compile time, and that tool's
//! tests check their seals.

/// What lies between a file's two opening lines and its checksum.
pub(crate) const fn body(file: &[u8]) -> &[u8] {
    let (mut start, mut lines) = (0, 0);
    while lines < 2 {
        lines += (file[start] == b'\n') as usize;
        start += 1;
    }
    file.split_at(file.len() - 4).0.split_at(start).1
}

/// The weights in a row.
pub const UNITS: usize = 32;
/// A network's estimate of one point.
pub const ONE: i32 = 100;

/// Rows of weights, each of which fills a cache line.
#[repr(align(64))]
pub struct Table<const ROWS: usize>(pub [[i16; UNITS]; ROWS]);

impl<const ROWS: usize> Table<ROWS> {
    /// Reads two bytes for each weight, the low one first. A row that is newer than the file weighs
    /// nothing, so that the tool which writes it can be built.
    pub const fn read(body: &[u8]) -> Self {
        let (mut rows, mut at) = ([[0; UNITS]; ROWS], 0);
        while at < body.len() / 2 && at < UNITS * ROWS {
            rows[at / UNITS][at % UNITS] = i16::from_le_bytes([body[2 * at], body[2 * at + 1]]);
            at += 1;
        }
        Self(rows)
    }

    #[inline(always)]
    pub(crate) fn sums(&self) -> Sums<'_, ROWS> {
        Sums { table: self, units: [0; UNITS] }
    }
}

/// A small neural network at work. Each fact about a position picks a row, and the rows are added up.
pub(crate) struct Sums<'a, const ROWS: usize> {
    table: &'a Table<ROWS>,
    units: [i16; UNITS],
}

impl<const ROWS: usize> Sums<'_, ROWS> {
    #[inline(always)]
    pub(crate) fn add(&mut self, row: usize) {
        for (sum, weight) in self.units.iter_mut().zip(&self.table.0[row]) {
            *sum = sum.wrapping_add(*weight);
        }
    }

    /// Sums below zero count as zero; of the others, half speak for the player and half against.
    #[inline(always)]
    pub(crate) fn estimate(&self) -> i32 {
        let (pros, cons) = self.units.split_at(UNITS / 2);
        pros.iter().zip(cons).map(|(&pro, &con)| i32::from(pro.max(0) - con.max(0))).sum()
    }
}
