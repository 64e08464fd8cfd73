//! What a move's subtree tends to cost at each ply, which says how much care its choice deserves.

/// Plies this far apart share their figures.
const PLIES: usize = 128;
/// How far a mean moves towards each new cost.
const RATE: f32 = 0.17;
/// Until a ply has been measured, it is taken to be costly.
const UNKNOWN: Mean = Mean { bits: 40., count: 0. };

/// For each ply, the cost of the moves that missed their target and of those that reached it.
pub(super) struct Stakes([[Mean; 2]; PLIES]);

/// A running mean of logarithms, since a few subtrees are vastly larger than the rest.
#[derive(Clone, Copy)]
struct Mean {
    bits: f32,
    count: f32,
}

impl Stakes {
    pub(super) fn new() -> Self {
        Self([[UNKNOWN; 2]; PLIES])
    }

    /// The nodes that a move which reaches the target tends to take, or any move if none has yet.
    #[inline(always)]
    pub(super) fn of_cutoff(&self, ply: u32) -> f32 {
        let [missed, reached] = self.0[ply as usize % PLIES];
        exp2(if reached.count > 0. { reached.bits } else { missed.bits })
    }

    /// Adds a move's cost, and returns by how many doublings it exceeds the usual.
    #[inline(always)]
    pub(super) fn note(&mut self, ply: u32, reached: bool, nodes: u64) -> f32 {
        let (mean, bits) =
            (&mut self.0[ply as usize % PLIES][usize::from(reached)], log2(nodes as i64 as f32));
        if mean.count == 0. {
            mean.bits = bits;
        }
        let excess = bits - mean.bits;
        mean.count += 1.;
        mean.bits += excess * RATE.max(1. / mean.count);
        excess
    }
}

const MANTISSA: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
const BIAS: f32 = (f32::MAX_EXP - 1) as f32;

/// Straight between the powers of two: quick, and the same on every machine.
#[inline(always)]
pub(super) fn log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / MANTISSA - BIAS
}

/// The inverse of [`log2`].
#[inline(always)]
pub(super) fn exp2(bits: f32) -> f32 {
    f32::from_bits(((bits + BIAS) * MANTISSA) as i32 as u32)
}
