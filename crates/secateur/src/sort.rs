//! Sorts for the searches. A closure's type differs with each game and level of CPU, and the
//! standard sort would be compiled anew for each.

use std::cmp::Reverse;

use crate::game::Ranked;

/// Puts the highest key first. Equal ones keep their order.
pub(crate) fn highest_first<T>(items: &mut [T], key: fn(&T) -> i64) {
    items.sort_by_cached_key(|item| Reverse(key(item)));
}

/// The same by rank, without allocating for a short list.
pub(crate) fn by_rank<M>(moves: &mut [Ranked<M>]) {
    moves.sort_by_key(|listed| Reverse(listed.rank));
}
