//! The names under which a file knows positions. Files depend on every constant here.

use std::hash::{Hash, Hasher};

use secateur::Player;
use secateur::internal::{Diagram, Grid};

/// A hash that is the same in every release, and wherever the lowest byte comes first.
pub fn name_of<T: Hash + ?Sized>(description: &T) -> u64 {
    let mut namer = Namer(0x5ec4_7e02);
    description.hash(&mut namer);
    namer.finish()
}

/// The finaliser of `SplitMix64`: each bit reaches all others, and no two words come out alike.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Takes each number as one word, whatever its type.
struct Namer(u64);

impl Hasher for Namer {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    #[inline(always)]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        // The bit above the last bytes tells how many they are.
        self.write_u64(rest.iter().rfold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// A square has no more symmetries that all swap the sides, or all do not.
const LANES: usize = 8;

/// Gives a board and all its images one name.
///
/// A board's sum has a random number for each cell, times one for what is in it. The image with
/// the least sum stands for all. That favours small sums, so the name is another sum, of that image.
#[derive(Debug)]
pub struct Mirrors {
    /// For each player to move, the symmetries that lead to the first player's turn, if any do.
    by_mover: [Lanes; 2],
}

#[derive(Debug)]
struct Lanes {
    any: secateur::Symmetry,
    /// For each cell and symmetry, the two numbers of the place to which it goes.
    places: Vec<[[u64; LANES]; 2]>,
}

/// For each player to move, the number for each value of a cell. An empty one has zero.
pub(crate) type Codes = [Vec<u64>; 2];

impl Mirrors {
    /// For boards on this grid, which may come to have more kinds of piece.
    pub fn of(grid: &Grid) -> Self {
        let (swapping, keeping): (Vec<_>, Vec<_>) =
            grid.symmetries().into_iter().partition(|symmetry| symmetry.swaps_sides());
        let lanes = |symmetries: &[secateur::Symmetry]| {
            let image =
                |cell, lane: usize| grid.cell_image(symmetries[lane % symmetries.len()], cell);
            let numbers =
                |cell, sum: u8| std::array::from_fn(|lane| name_of(&(sum, image(cell, lane))) | 1);
            let places = (0..grid.cells()).map(|cell| [numbers(cell, 0), numbers(cell, 1)]);
            Lanes { any: symmetries[0], places: places.collect() }
        };
        let for_second = if swapping.is_empty() { &keeping } else { &swapping };
        Self { by_mover: [lanes(&keeping), lanes(for_second)] }
    }

    /// The name of a board that has been drawn.
    pub fn name(&self, board: &Diagram) -> u64 {
        let (grid, counters) = (board.grid(), board.counters().iter().copied());
        self.name_by(grid, &self.codes(grid), board.cells(), counters, board.to_move())
    }

    /// Pieces go by their symbols, since a game in Python numbers them as they appear.
    pub(crate) fn codes(&self, grid: &Grid) -> Codes {
        let most = if grid.pieces.is_empty() { u8::MAX } else { grid.pieces.len() as u8 };
        self.by_mover.each_ref().map(|lanes| {
            let code = |value| {
                let image = grid.value_image(lanes.any, value);
                let Some(piece) = grid.piece(image) else {
                    return if value == 0 { 0 } else { name_of(&value) };
                };
                let earlier = &grid.pieces[..usize::from(image - 1)];
                let namesakes = earlier.iter().filter(|other| other.text == piece.text).count();
                name_of(&(piece.text.as_bytes(), namesakes))
            };
            (0..=most).map(code).collect()
        })
    }

    #[inline]
    pub(crate) fn name_by(
        &self,
        grid: &Grid,
        codes: &Codes,
        cells: &[u8],
        counters: impl Iterator<Item = i32>,
        mover: Player,
    ) -> u64 {
        let (Lanes { any, places }, codes) = (&self.by_mover[mover.index()], &codes[mover.index()]);
        let code =
            |value: u8| codes.get(usize::from(value)).copied().unwrap_or_else(|| name_of(&value));
        let mut sums = [0_u64; LANES];
        for (&value, [numbers, _]) in cells.iter().zip(places) {
            let code = code(value);
            for (sum, number) in sums.iter_mut().zip(numbers) {
                *sum = sum.wrapping_add(number.wrapping_mul(code));
            }
        }
        let least = (0..LANES).min_by_key(|&lane| sums[lane]).unwrap_or(0);
        let pieces =
            cells.iter().zip(places).map(|(&value, [_, of])| of[least].wrapping_mul(code(value)));
        let counted = (0..grid.counters.len()).zip(counters);
        let counted = counted.map(|(at, value)| name_of(&(grid.counter_image(*any, at), value)));
        name_of(&(pieces.chain(counted).fold(0, u64::wrapping_add), any.player(mover).index()))
    }
}
