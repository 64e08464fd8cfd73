//! What stands on each of a few shapes of squares, kept up to date move by move.
//!
//! A shape's contents are a number in base three, with a digit for each square: 0 for the
//! opponent's disc, 1 for none and 2 for the mover's.

use super::board::Board;
use super::square::Squares;

/// Each shape in one of its places, in octal: row, then column. The board's symmetries give the
/// other places.
const SHAPES: [&[u8]; 10] = [
    &[0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07, 0o11, 0o16],
    &[0o00, 0o01, 0o02, 0o10, 0o11, 0o12, 0o20, 0o21, 0o22],
    &[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17],
    &[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27],
    &[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37],
    &[0o00, 0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77],
    &[0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67],
    &[0o02, 0o13, 0o24, 0o35, 0o46, 0o57],
    &[0o03, 0o14, 0o25, 0o36, 0o47],
    &[0o04, 0o15, 0o26, 0o37],
];

/// The places are padded to whole vectors.
const LANES: usize = 48;

/// The contents of every place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Patterns([u16; LANES]);

struct Layout {
    places: usize,
    /// The entries of all the shapes' tables, laid end to end.
    entries: usize,
    /// Where each place's table starts.
    starts: [usize; LANES],
    /// What the digit of each square is worth in each place.
    digits: [Patterns; 64],
    /// The contents of the empty board.
    empty: Patterns,
}

const LAYOUT: Layout = Layout::new();
static DIGITS: [Patterns; 64] = LAYOUT.digits;

/// How many different contents the shapes can have.
pub(crate) const ENTRIES: usize = LAYOUT.entries;

impl Patterns {
    pub(crate) fn of(board: Board) -> Self {
        let add = |patterns: Self, square| patterns.plus(square, 1);
        let others = Squares(board.other).fold(LAYOUT.empty, add);
        Squares(board.own).fold(others.passed(), add)
    }

    /// The contents after a move, as the opponent sees them.
    #[inline(always)]
    pub(crate) fn after(mut self, square: u32, flips: u64) -> Self {
        for flipped in Squares(flips) {
            self = self.plus(flipped, 2);
        }
        self.plus(square, 1).passed()
    }

    /// The same contents as the opponent sees them: each digit is taken from two.
    #[inline(always)]
    pub(crate) fn passed(mut self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = (2 * LAYOUT.empty.0[lane]).wrapping_sub(self.0[lane]);
        }
        self
    }

    /// Calls `visit` with each place's entry, which is below [`ENTRIES`]. A loop would be vectorised,
    /// which is slower.
    #[inline(always)]
    pub(crate) fn entries(&self, visit: &mut impl FnMut(usize)) {
        const { assert!(LANES == 48) };
        seq_macro::seq! { PLACE in 0..48 {
            if PLACE < LAYOUT.places {
                visit(LAYOUT.starts[PLACE] + usize::from(self.0[PLACE]));
            }
        }}
    }

    #[inline(always)]
    fn plus(mut self, square: u32, times: u16) -> Self {
        let digits = &DIGITS[square as usize % 64];
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(digits.0[lane].wrapping_mul(times));
        }
        self
    }
}

/// For each entry, that of its mirror image: itself if the shape has no symmetry.
pub(crate) fn mirrors() -> Vec<usize> {
    let mut mirrors = Vec::with_capacity(ENTRIES);
    for shape in SHAPES {
        let keeps = |&symmetry: &u8| squares(shape, symmetry) == squares(shape, 0);
        let moves = |&symmetry: &u8| image(shape[1], symmetry) != shape[1];
        let mirror = (1..8).filter(keeps).find(moves).unwrap_or(0);
        let start = mirrors.len();
        mirrors.push(start);
        for &square in shape {
            let digit = shape.iter().take_while(|&&to| to != image(square, mirror)).count();
            let (worth, known) = (3_usize.pow(digit as u32), mirrors.len() - start);
            for entry in start..start + 2 * known {
                mirrors.push(mirrors[entry] + worth);
            }
        }
    }
    mirrors
}

impl Layout {
    const fn new() -> Self {
        let none = Patterns([0; LANES]);
        let mut layout =
            Self { places: 0, entries: 0, starts: [0; LANES], digits: [none; 64], empty: none };
        let mut index = 0;
        while index < SHAPES.len() {
            let (shape, mut symmetry) = (SHAPES[index], 0);
            while symmetry < 8 {
                if is_new(shape, symmetry) {
                    layout.add_place(shape, symmetry);
                }
                symmetry += 1;
            }
            layout.entries += 3_usize.pow(shape.len() as u32);
            index += 1;
        }
        layout
    }

    const fn add_place(&mut self, shape: &[u8], symmetry: u8) {
        let mut digit = 0;
        while digit < shape.len() {
            let worth = 3_u16.pow(digit as u32);
            self.digits[image(shape[digit], symmetry) as usize].0[self.places] = worth;
            self.empty.0[self.places] += worth;
            digit += 1;
        }
        self.starts[self.places] = self.entries;
        self.places += 1;
    }
}

/// Where one of the board's eight symmetries takes a square.
const fn image(square: u8, symmetry: u8) -> u8 {
    let square = square ^ [0, 0o07, 0o70, 0o77][symmetry as usize % 4];
    if symmetry < 4 { square } else { square % 8 * 8 + square / 8 }
}

const fn squares(shape: &[u8], symmetry: u8) -> u64 {
    match shape {
        [] => 0,
        [first, rest @ ..] => 1 << image(*first, symmetry) | squares(rest, symmetry),
    }
}

/// Whether no earlier symmetry puts the shape on the same squares.
const fn is_new(shape: &[u8], symmetry: u8) -> bool {
    let mut earlier = 0;
    while squares(shape, earlier) != squares(shape, symmetry) {
        earlier += 1;
    }
    earlier == symmetry
}
