//! Move generation for each level of processor: AVX2 follows a square's four lines at once.
#![allow(unsafe_code)]

use secateur::Node;

use super::board::Board;

/// A level of processor. Having a value proves that this machine is of that level.
pub(crate) trait Cpu: Copy {
    /// As [`Board::moves`].
    fn moves(self, board: Board) -> u64;

    /// As [`Board::flips`].
    fn flips(self, board: Board, square: u32) -> u64;

    /// Calls `body` in a function of its own, compiled for this level. Recursive code needs it,
    /// since it cannot be inlined into the search.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        board.moves()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        board.flips(square)
    }

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// A processor with AVX2.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(crate) struct Avx2(secateur::Avx2);

impl Avx2 {
    #[inline(always)]
    pub(crate) fn of(node: &Node) -> Option<impl Cpu + use<>> {
        #[cfg(target_arch = "x86_64")]
        return Some(Self(node.avx2()?));
        #[cfg(not(target_arch = "x86_64"))]
        return node.avx2().and(Some(Portable));
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64,
        _mm256_and_si256, _mm256_andnot_si256, _mm256_castsi256_si128, _mm256_cmpeq_epi64,
        _mm256_extracti128_si256, _mm256_or_si256, _mm256_sllv_epi64, _mm256_srlv_epi64,
    };
    use std::ops::{BitAnd, BitOr};

    use super::super::square::{INNER, STEPS, rays};
    use super::{Avx2, Board, Cpu};

    impl Cpu for Avx2 {
        #[inline(always)]
        fn moves(self, board: Board) -> u64 {
            let (step, two_steps) = (self.steps(1), self.steps(2));
            let (own, other) = (self.all(board.own), self.all(board.other) & self.lanes(INNER));
            let (mut up, mut down) = (other & own.up(step), other & own.down(step));
            up = up | other & up.up(step);
            down = down | other & down.down(step);
            let pairs = other & other.up(step);
            for _ in 0..2 {
                up = up | pairs & up.up(two_steps);
                down = down | pairs.down(step) & down.down(two_steps);
            }
            (up.up(step) | down.down(step)).union() & board.empty()
        }

        #[inline(always)]
        fn flips(self, board: Board, square: u32) -> u64 {
            let (own, other) = (self.all(board.own), self.all(board.other));
            let (up, down) = (self.lanes(rays(square).up), self.lanes(rays(square).down));

            // Upwards, subtracting one finds the nearest square that ends the run.
            let stops = up.without(other);
            let below = stops.plus(self.all(!0));
            let up = (up & other & below).unless_zero((stops & own).without(below));

            // Downwards, the nearest such square casts a shadow on all beyond it.
            let stops = down.without(other);
            let mut shadow = stops | stops.down(self.steps(1));
            shadow = shadow | shadow.down(self.steps(2));
            shadow = shadow | shadow.down(self.steps(4));
            let outflank = (stops & own).without(shadow.down(self.steps(1)));
            (up | down.without(shadow).unless_zero(outflank)).union()
        }

        #[inline(always)]
        fn enter<R>(self, body: impl FnOnce() -> R) -> R {
            self.0.enter(body)
        }
    }

    #[expect(clippy::unused_self, reason = "`self` is the proof that makes `Lanes` safe to use")]
    impl Avx2 {
        #[inline(always)]
        fn lanes(self, lanes: [u64; 4]) -> Lanes {
            // SAFETY: both types are 32 plain bytes.
            Lanes(unsafe { std::mem::transmute::<[u64; 4], __m256i>(lanes) })
        }

        #[inline(always)]
        fn all(self, squares: u64) -> Lanes {
            self.lanes([squares; 4])
        }

        #[inline(always)]
        fn steps(self, times: u32) -> Lanes {
            let step = |line: usize| u64::from(times * STEPS[line]);
            self.lanes([step(0), step(1), step(2), step(3)])
        }
    }

    /// A bitboard for each of the four lines through a square. Only an [`Avx2`] makes one.
    #[derive(Clone, Copy)]
    struct Lanes(__m256i);

    /// Defines a method of [`Lanes`] by its instructions.
    macro_rules! operation {
        ($name:ident($a:ident, $b:ident) = $instructions:expr) => {
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                // SAFETY: `self` came from an `Avx2`, so the processor has these instructions.
                Self(unsafe { $instructions })
            }
        };
    }

    impl Lanes {
        operation!(up(a, by) = _mm256_sllv_epi64(a, by));
        operation!(down(a, by) = _mm256_srlv_epi64(a, by));
        operation!(plus(a, b) = _mm256_add_epi64(a, b));
        operation!(without(a, b) = _mm256_andnot_si256(b, a));
        operation!(
            unless_zero(a, b) = _mm256_andnot_si256(_mm256_cmpeq_epi64(b, std::mem::zeroed()), a)
        );

        #[inline(always)]
        fn union(self) -> u64 {
            // SAFETY: as for `operation`.
            unsafe {
                let high = _mm256_extracti128_si256::<1>(self.0);
                let two = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
                _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
            }
        }
    }

    impl BitAnd for Lanes {
        type Output = Self;
        operation!(bitand(a, b) = _mm256_and_si256(a, b));
    }

    impl BitOr for Lanes {
        type Output = Self;
        operation!(bitor(a, b) = _mm256_or_si256(a, b));
    }
}
