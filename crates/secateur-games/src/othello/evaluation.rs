//! Estimates the final margin as a sum of fitted weights: one for what stands on each of the
//! patterns, and a few for mobility and parity.
//!
//! Every entry has a weight for the end of the game and one for its middle, and the number of
//! empty squares blends the two.

use super::board::Board;
use super::patterns::{self, Patterns};
use super::square::{CORNERS, QUADRANTS, count};

/// An estimate of one disc.
pub const DISC: i32 = 100;
/// A weight of one disc.
pub const WEIGHT_OF_DISC: i32 = 8;
/// Stands in the file for two weights of zero, which many rare patterns have.
pub const NO_WEIGHTS: u8 = 0x80;
/// The late weights count alone up to this many empty squares.
const LATE: i32 = 8;
/// The early weights count alone this many empty squares sooner.
pub(crate) const BLEND: i32 = 24;

// The tables that follow those of the patterns.
const EMPTIES: usize = patterns::ENTRIES;
const MOVES: usize = EMPTIES + 65;
const REPLIES: usize = MOVES + 65;
const QUADRANT: usize = REPLIES + 65;
const ENTRIES: usize = QUADRANT + 17 * 2 * 64;

/// Room for any `u16` past a table's start, so that no lookup needs a bounds check.
const ROOM: usize = ENTRIES + (1 << 16);

/// What the evaluation looks at.
pub(crate) struct View<'a> {
    pub(crate) board: Board,
    pub(crate) patterns: &'a Patterns,
    pub(crate) moves: u64,
    /// The opponent's moves, were it their turn.
    pub(crate) replies: u64,
}

impl View<'_> {
    /// Calls `visit` with each entry whose weights count.
    #[inline(always)]
    pub(crate) fn entries(&self, mut visit: impl FnMut(usize)) {
        let empty = self.board.empty();
        self.patterns.entries(&mut visit);
        visit(EMPTIES + count(empty) as usize);
        visit(MOVES + count(self.moves) as usize);
        visit(REPLIES + count(self.replies) as usize);
        for quadrant in QUADRANTS {
            let access = |moves: u64| {
                let moves = moves & quadrant;
                count(moves).min(3) as usize * 2 + usize::from(moves & CORNERS != 0)
            };
            let room = count(empty & quadrant) as usize * 2 + count(empty) as usize % 2;
            visit(QUADRANT + room * 64 + access(self.moves) * 8 + access(self.replies));
        }
    }

    /// How much of [`BLEND`] goes to the early weights.
    #[inline(always)]
    pub(crate) fn earliness(&self) -> i32 {
        (count(self.board.empty()) - LATE).clamp(0, BLEND)
    }
}

/// The late and the early weight of each entry.
pub struct Weights(Box<[[i8; 2]; ROOM]>);

impl Weights {
    /// Reads the [`pairs`] of the [`slots`].
    #[cfg_attr(feature = "fitting", expect(clippy::missing_panics_doc, reason = "it cannot"))]
    pub fn unfold(bytes: &[u8]) -> Self {
        let pairs: Vec<_> = pairs(bytes).collect();
        let mut weights = vec![[0; 2]; ROOM];
        for (weight, slot) in weights.iter_mut().zip(slots()) {
            *weight = pairs.get(slot).copied().unwrap_or_default();
        }
        Self(weights.try_into().expect("the length is `ROOM`"))
    }

    /// The margin that the side to move can expect, in units of which [`DISC`] make one.
    #[inline(always)]
    pub(crate) fn estimate(&self, view: &View<'_>) -> i32 {
        let (mut late, mut early) = (0, 0);
        view.entries(
            #[inline(always)]
            |entry| {
                late += i32::from(self.0[entry][0]);
                early += i32::from(self.0[entry][1]);
            },
        );
        (late * BLEND + (early - late) * view.earliness()) * DISC / (BLEND * WEIGHT_OF_DISC)
    }
}

/// Reads two bytes, or [`NO_WEIGHTS`], for each slot.
pub fn pairs(bytes: &[u8]) -> impl Iterator<Item = [i8; 2]> {
    let mut bytes = bytes.iter().copied();
    std::iter::from_fn(move || match bytes.next()? {
        NO_WEIGHTS => Some([0, 0]),
        late => Some([late, bytes.next()?].map(u8::cast_signed)),
    })
}

/// Where each entry's weights are stored. Mirror images share a slot, which halves the file.
pub fn slots() -> Vec<usize> {
    let mut slots = patterns::mirrors();
    slots.extend(slots.len()..ENTRIES);
    let mut used = 0;
    for entry in 0..ENTRIES {
        let mirror = slots[entry];
        slots[entry] = if mirror < entry { slots[mirror] } else { used };
        used += usize::from(mirror >= entry);
    }
    slots
}
