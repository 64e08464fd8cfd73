//! What a search tells a game.

use super::Score;
use crate::cpu::{Avx2, Cpu};

/// What the search wants to know about the position at hand. A hook may ignore it, or use it to
/// skip work that cannot matter.
///
/// ```
/// use secateur::{Node, Probe, Score};
///
/// /// For a game in which the side to move cannot gain more than `left` points.
/// fn bound(node: &Node, lead: i32, left: impl Fn() -> i32) -> Probe<u8> {
///     match node.target() {
///         Some(target) if target > Score::by(lead) => {
///             Probe::open().at_most(Score::by(lead + left()))
///         }
///         _ => Probe::open(),
///     }
/// }
/// ```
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

    /// `Some` if this copy of the search is the one for AVX2. In inlined code it is a constant.
    #[inline(always)]
    pub fn avx2(&self) -> Option<Avx2> {
        Avx2::recall(self.avx2)
    }
}
