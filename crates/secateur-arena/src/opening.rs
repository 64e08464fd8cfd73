//! Where the games of a match begin.

use std::collections::HashSet;

use secateur::{Game, Record, legal_moves};

/// Up to `count` openings of `plies` random moves, which end in different, unfinished positions.
/// There are fewer where the game does not have as many.
///
/// ```
/// let start = secateur_games::TicTacToe::new();
/// assert_eq!(secateur_arena::random_openings(&start, 1, 100, 0).len(), 9);
/// ```
pub fn random_openings<G: Game>(
    start: &G,
    plies: usize,
    count: usize,
    seed: u64,
) -> Vec<Record<G>> {
    /// After so many tries in a row without a new opening, few or none are left.
    const PATIENCE: u32 = 1000;

    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut openings, mut keys) = (Vec::<Record<G>>::new(), HashSet::new());
    let mut misses = 0;
    while openings.len() < count && misses < PATIENCE {
        misses += 1;
        let Some(line) = random_line(start, plies, &mut rng) else { continue };
        let is_new = match line.position().key() {
            Some(key) => keys.insert(key),
            None => openings.iter().all(|opening| opening.moves() != line.moves()),
        };
        if is_new {
            openings.push(line);
            misses = 0;
        }
    }
    openings
}

/// Random moves, unless the game ends on the way.
fn random_line<G: Game>(start: &G, plies: usize, rng: &mut fastrand::Rng) -> Option<Record<G>> {
    let mut line = Record::new(start.clone());
    for _ in 0..plies {
        line.play(rng.choice(legal_moves(line.position()))?);
    }
    line.outcome().is_none().then_some(line)
}
