//! Draws that depend on how a position was reached.
//!
//! A position that repeats on the search's path is a draw, since whoever could do better would
//! have done so the first time. But that is true of this path only. So an answer that rests on
//! such a draw is kept out of the table until the search is back at the position that repeated,
//! which closes the cycle.

use foldhash::{HashMap, HashSet};

use crate::{Game, Key, Player, Probe, Score};

/// Tells positions apart for the rule on repetition, which also minds whose turn it is.
pub(super) fn identity<G: Game>(game: &G) -> Option<u128> {
    let key = game.key()?;
    Some(
        u128::from(key.identity()) << 64
            | u128::from(key.check) << 8
            | game.to_move().index() as u128,
    )
}

/// The key of the position with this [`identity`], with any lead put back in.
pub(super) fn key_with(identity: u128) -> Key {
    Key { tag: (identity >> 64) as u64, check: (identity >> 8) as u32, banked: 0, exact: false }
}

/// The key under which the table knows a position that may repeat.
#[inline(always)]
pub(super) fn table_key(key: Key, to_move: Player, drawn: &HashSet<u128>) -> Key {
    // A draw by repetition does not move with the lead.
    let key = key.unbanked();
    // Both sides may share a key, but the history draws a position for one side to move only.
    if drawn.is_empty() { key } else { key.with_turn(to_move) }
}

/// The positions that one more occurrence would draw, given all that have occurred.
pub(super) fn drawn_positions(
    occurred: impl Iterator<Item = u128>,
    drawn_at: u32,
) -> HashSet<u128> {
    let mut counts = HashMap::<u128, u32>::default();
    occurred.for_each(|position| *counts.entry(position).or_default() += 1);
    counts
        .into_iter()
        .filter(|(_, count)| count + 1 >= drawn_at)
        .map(|(position, _)| position)
        .collect()
}

/// Whether a score that was found on another path holds on this one, where a rule may declare a
/// draw after `plies_left`.
#[inline(always)]
pub(super) fn arrives_in_time(score: Score, plies_left: Option<u32>) -> bool {
    plies_left
        .is_none_or(|left| score == Score::DRAW || score.plies().is_some_and(|plies| plies <= left))
}

/// Watches one thread's path.
pub(super) struct Repetition<'a> {
    /// Drawn by the game's history, and so on every path.
    pub(super) drawn: &'a HashSet<u128>,
    path: Vec<Step>,
    /// Where each position is on the path.
    depths: HashMap<u128, usize>,
    /// Whether a position has repeated on the path.
    pub(super) seen: bool,
}

struct Step {
    position: Option<u128>,
    /// How much of the path the draws below this step do not depend on.
    free_depth: usize,
}

impl<'a> Repetition<'a> {
    pub(super) fn new(drawn: &'a HashSet<u128>) -> Self {
        Self { drawn, path: Vec::new(), depths: HashMap::default(), seen: false }
    }

    #[inline(never)]
    pub(super) fn enter<G: Game>(&mut self, game: &G) {
        let position = identity(game).filter(|position| !self.depths.contains_key(position));
        self.depths.extend(position.map(|position| (position, self.path.len() + 1)));
        self.path.push(Step { position, free_depth: usize::MAX });
    }

    /// Returns whether the draws found below the position left hold on any path to it.
    #[inline(never)]
    pub(super) fn leave(&mut self) -> bool {
        let Some(step) = self.path.pop() else { return true };
        if let Some(position) = step.position {
            self.depths.remove(&position);
        }
        self.depend_on(step.free_depth);
        step.free_depth > self.path.len()
    }

    /// Replaces what the game knows about a position with a draw, if it repeats.
    #[inline(never)]
    pub(super) fn overrule<G: Game>(
        &mut self,
        game: &G,
        mut probe: Probe<G::Move>,
        target: Score,
    ) -> Probe<G::Move> {
        if probe.over.is_some() {
            if game.drawn_by_rule() {
                // The rule counts moves, which the key does not.
                self.depend_on(0);
            }
            return probe;
        }
        // Every position must pass through here, so none is skipped as forced.
        probe.forced = None;
        let Some(position) = identity(game) else { return probe };
        if self.drawn.contains(&position) {
            return probe.exactly(Score::DRAW);
        }
        // A target that counts plies ends every line by itself, and the fastest win never repeats.
        match self.depths.get(&position) {
            Some(&depth) if target.plies().is_none() => {
                self.seen = true;
                self.depend_on(depth);
                probe.exactly(Score::DRAW)
            }
            _ => probe,
        }
    }

    fn depend_on(&mut self, depth: usize) {
        if let Some(step) = self.path.last_mut() {
            step.free_depth = step.free_depth.min(depth);
        }
    }
}
