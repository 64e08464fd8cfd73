//! Where the games of a match begin.

use anyhow::Result;
use secateur::Record;
use secateur::engine::{Engine, Search};
use secateur_arena::random_openings;

use crate::games::Subject;

/// The most level quarter of some random openings, by minimax's value at a small depth. Each is
/// played from both sides, so one that is already won would only add a point to each.
pub fn level<G: Subject>(count: usize, seed: u64) -> Result<Vec<Record<G>>> {
    const DEPTH: u32 = 6;
    let mut engine = Engine::<G>::new().hash_mib(1).lossy(false);
    let mut openings = Vec::new();
    for opening in random_openings(&G::start(), G::OPENING_PLIES, 4 * count, seed) {
        let value = engine.search(opening.position(), Search::new().depth(DEPTH))?.value();
        openings.push((value.max(-value), opening));
    }
    openings.sort_by_key(|(imbalance, _)| *imbalance);
    Ok(openings.into_iter().take(count).map(|(_, opening)| opening).collect())
}
