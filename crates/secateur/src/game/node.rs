//! What a search tells a game.

use super::Score;
use crate::cpu::Cpu;

/// What the search wants to know about the position at hand.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub(crate) target: Option<Score>,
    pub(crate) avx2: bool,
}

impl Node {
    #[inline(always)]
    pub(crate) fn exact<C: Cpu>(target: Score) -> Self {
        Self { target: Some(target), avx2: C::AVX2 }
    }

    /// The solver's question: can the side to move get at least this score? A lower bound that
    /// reaches it, or an upper bound that falls short, ends the node; other bounds are not worth
    /// working out. `None` where the search is not an exact one.
    #[inline(always)]
    pub fn target(&self) -> Option<Score> {
        self.target
    }

    /// Whether the processor is an x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT, and this copy
    /// of the search uses them. In inlined code it is a constant.
    #[inline(always)]
    pub fn avx2(&self) -> bool {
        self.avx2
    }
}
