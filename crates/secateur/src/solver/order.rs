//! The order in which a node's children are searched.

/// A stack of children waiting their turn; each node owns the part above where it started.
pub(super) struct Order(Vec<i64>);

/// Most nodes end with their first child, so picking the best each time beats sorting, up to
/// about this many children.
const PICKED: usize = 16;

impl Order {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(64))
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Packs the two so that the highest rank is greatest, and among equals the earliest slot.
    #[inline(always)]
    pub(super) fn push(&mut self, slot: usize, rank: i32) {
        self.0.push(i64::from(rank) << 32 | i64::from(!(slot as u32)));
    }

    /// The slot and the rank at a place on the stack.
    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> (usize, i32) {
        (!(self.0[at] as u32) as usize, (self.0[at] >> 32) as i32)
    }

    #[inline(always)]
    pub(super) fn set_rank(&mut self, at: usize, rank: i32) {
        self.0[at] = i64::from(rank) << 32 | i64::from(self.0[at] as u32);
    }

    /// Readies the children from `start` up for [`pop_best`](Self::pop_best).
    #[inline(always)]
    pub(super) fn prepare(&mut self, start: usize) {
        if self.0.len() - start > PICKED {
            self.0[start..].sort_unstable();
        }
    }

    /// Takes out the slot of the best child from `start` up.
    #[inline(always)]
    pub(super) fn pop_best(&mut self, start: usize) -> Option<usize> {
        if self.0.len() == start {
            return None;
        }
        let mut best = self.0.pop()?;
        let from = start.max(self.0.len().saturating_sub(PICKED));
        for other in &mut self.0[from..] {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(!(best as u32) as usize)
    }
}
