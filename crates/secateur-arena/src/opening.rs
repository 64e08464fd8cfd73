//! Where the games of a match begin.

use std::collections::HashSet;

use secateur::{Game, Record, chance_move, legal_moves};

/// Up to `count` openings of `plies` random moves, which end in different, unfinished positions.
/// There are fewer where the game does not have as many. Without a [key](Game::key), positions
/// count as different if their moves do.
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
    let (mut openings, mut keys, mut lines) = (Vec::new(), HashSet::new(), Lines::new());
    let mut misses = 0;
    while openings.len() < count && misses < PATIENCE {
        misses += 1;
        let Some(line) = random_line(start, plies, &mut rng) else { continue };
        let is_new = match line.position().key() {
            Some(key) => keys.insert(key),
            None => lines.insert(line.moves()),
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
        let game = line.position();
        let rolled = game.chance_to_move().then(|| chance_move(game, rng.f64()).ok()?).flatten();
        line.play(rolled.or_else(|| rng.choice(legal_moves(game)))?);
    }
    line.outcome().is_none().then_some(line)
}

/// A set of move lists. Moves need not be `Hash`, so it is a tree of them.
struct Lines<M> {
    /// For each node, its moves and the nodes that they lead to.
    branches: Vec<Vec<(M, usize)>>,
    ends: HashSet<usize>,
}

impl<M: Clone + Eq> Lines<M> {
    fn new() -> Self {
        Self { branches: vec![Vec::new()], ends: HashSet::new() }
    }

    /// Returns whether `line` is new.
    fn insert(&mut self, line: &[M]) -> bool {
        let end = line.iter().fold(0, |node, mv| self.follow(node, mv));
        self.ends.insert(end)
    }

    fn follow(&mut self, node: usize, mv: &M) -> usize {
        if let Some(&(_, next)) = self.branches[node].iter().find(|(known, _)| known == mv) {
            return next;
        }
        let next = self.branches.len();
        self.branches[node].push((mv.clone(), next));
        self.branches.push(Vec::new());
        next
    }
}
