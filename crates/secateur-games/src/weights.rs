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

/// Rows of weights, each of which fills a cache line.
#[repr(align(64))]
pub struct Table<const ROWS: usize>(pub [[i16; 32]; ROWS]);

impl<const ROWS: usize> Table<ROWS> {
    /// Reads two bytes for each weight, the low one first. A row that is newer than the file weighs
    /// nothing, so that the tool which writes it can be built.
    pub const fn read(body: &[u8]) -> Self {
        let (mut rows, mut at) = ([[0; 32]; ROWS], 0);
        while at < body.len() / 2 && at < 32 * ROWS {
            rows[at / 32][at % 32] = i16::from_le_bytes([body[2 * at], body[2 * at + 1]]);
            at += 1;
        }
        Self(rows)
    }
}
