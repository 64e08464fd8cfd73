//! What the table holds of a position at one depth.

use super::bounds::Bounds;
use super::searcher::Searcher;
use crate::engine::Technique;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Exact, or open at one end or both.
    pub(super) bounds: Bounds,
    /// Whether they rest on an estimate.
    pub(super) is_guess: bool,
    /// The best move's place in the list.
    pub(super) hint: Option<u32>,
}

/// A payload is a float without its lowest bits, which leaves ten digits. Those bits hold the
/// generation, the depth, the hint and three flags.
const LOW_BITS: u32 = 19;
const HINTS: u32 = 255;
const GENERATIONS: u32 = 16;

impl Entry {
    pub(super) const NONE: Self = Self { bounds: Bounds::ANY, is_guess: false, hint: None };

    fn pack(self, generation: u32, depth: u32) -> u64 {
        let Bounds { lower, upper } = self.bounds;
        let value = [lower, upper].into_iter().find(|end| end.is_finite()).unwrap_or(0.0);
        let rounded = (value.to_bits() + (1 << (LOW_BITS - 1))) >> LOW_BITS << LOW_BITS;
        let hint = self.hint.filter(|&hint| hint < HINTS).map_or(0, |hint| hint + 1);
        let flags = u32::from(self.is_guess) << 2
            | u32::from(upper.is_finite()) << 1
            | u32::from(lower.is_finite());
        let age = (generation % GENERATIONS) << 4 | depth.clamp(1, 15);
        rounded | u64::from(age << 11 | hint << 3 | flags)
    }

    fn unpack(payload: u64) -> Self {
        let value = f64::from_bits(payload >> LOW_BITS << LOW_BITS);
        Self {
            bounds: Bounds {
                lower: if payload & 1 == 0 { f64::NEG_INFINITY } else { value },
                upper: if payload & 2 == 0 { f64::INFINITY } else { value },
            },
            is_guess: payload & 4 != 0,
            hint: (payload as u32 >> 3 & HINTS).checked_sub(1),
        }
    }
}

/// A deeper value is not used at a lesser depth. Payoffs do not count plies, so it is the first
/// depth to show a win that finds the way to it.
fn at_depth(tag: u64, depth: u32) -> u64 {
    tag ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Searcher<'_> {
    /// What the table knows a position by, among the searches whose values differ by `premise`.
    pub(super) fn tag(&self, tag: Option<u64>, premise: usize) -> Option<u64> {
        let salt = (2 * premise as u64 + u64::from(self.trusts_seen_range) + 1)
            .wrapping_mul(0xd6e8_feb8_6659_fd93);
        Some(tag? ^ salt).filter(|_| self.terms.techniques.has(Technique::Table))
    }

    pub(super) fn recall(&self, tag: Option<u64>, depth: u32) -> Entry {
        let (table, _) = self.terms.memory.shelf();
        tag.map_or(Entry::NONE, |tag| Entry::unpack(table.find(at_depth(tag, depth))))
    }

    pub(super) fn store(&mut self, tag: Option<u64>, depth: u32, entry: Entry) {
        let ((table, now), Some(tag)) = (self.terms.memory.shelf(), tag) else { return };
        // Deep entries are worth most, and each search that passes costs them two plies.
        let worth = |payload: u64| {
            let (generation, depth) = (payload as u32 >> 15, payload as u32 >> 11 & 15);
            let age = now.wrapping_sub(generation) % GENERATIONS;
            if payload == 0 { 0 } else { 2 * (GENERATIONS - age) + depth }
        };
        if table.store(at_depth(tag, depth), |_| entry.pack(now, depth), worth) {
            self.note_filled();
        }
    }
}
