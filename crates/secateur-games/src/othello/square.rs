//! Squares, and sets of them as bitboards: A1 is bit 0, H1 bit 7 and H8 bit 63.

pub(crate) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(crate) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const COLUMN_H: u64 = COLUMN_A << 7;
pub(crate) const ROW_1: u64 = 0xff;
pub(crate) const ROW_8: u64 = ROW_1 << 56;
pub(crate) const QUADRANTS: [u64; 4] =
    [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0_u64 << 32];

/// The distance between neighbours along a row, a column and the two diagonals.
pub(crate) const STEPS: [u32; 4] = [1, 8, 7, 9];

/// For each of the [`STEPS`], the squares whose discs can be outflanked that way. A run of discs
/// on them cannot wrap around the board.
pub(crate) const INNER: [u64; 4] = {
    let inner = !(COLUMN_A | COLUMN_H);
    [inner, !0, inner, inner]
};

/// The squares seen from one square along each of the [`STEPS`].
#[repr(align(64))]
pub(crate) struct Rays {
    /// Towards higher squares.
    pub(crate) up: [u64; 4],
    /// Towards lower squares.
    pub(crate) down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    let mut rays = [const { Rays { up: [0; 4], down: [0; 4] } }; 64];
    let mut square = 0;
    while square < 64 {
        rays[square as usize] = Rays {
            up: [ray(square, 1, 0), ray(square, 0, 1), ray(square, -1, 1), ray(square, 1, 1)],
            down: [ray(square, -1, 0), ray(square, 0, -1), ray(square, 1, -1), ray(square, -1, -1)],
        };
        square += 1;
    }
    rays
};

const fn ray(square: i32, columns: i32, rows: i32) -> u64 {
    let (column, row) = (square % 8 + columns, square / 8 + rows);
    if column < 0 || column > 7 || row < 0 || row > 7 {
        return 0;
    }
    1 << (8 * row + column) | ray(8 * row + column, columns, rows)
}

#[inline(always)]
pub(crate) fn rays(square: u32) -> &'static Rays {
    &RAYS[square as usize % 64]
}

/// The squares of a set, lowest first.
pub(crate) struct Squares(pub(crate) u64);

impl Iterator for Squares {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0 == 0 {
            return None;
        }
        let square = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(square)
    }
}

/// The squares of a set and those next to them.
#[inline(always)]
pub(crate) fn around(squares: u64) -> u64 {
    let row = squares | (squares << 1 & !COLUMN_A) | (squares >> 1 & !COLUMN_H);
    row | row << 8 | row >> 8
}

#[inline(always)]
pub(crate) fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}
