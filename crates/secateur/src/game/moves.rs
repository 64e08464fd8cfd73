//! Where a game lists its moves.

use super::{Game, Score};

/// Where a game lists its moves. It writes to the search's own stack, so listing allocates nothing.
///
/// ```
/// /// A player who cannot place a stone must pass.
/// fn moves(free: &[u8], out: &mut secateur::Moves<'_, Option<u8>>) {
///     out.extend(free.iter().map(|&square| Some(square)));
///     if out.is_empty() {
///         out.push(None);
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Moves<'a, M> {
    stack: &'a mut Vec<Ranked<M>>,
    start: usize,
    /// The most that the moves left out can score.
    pub(crate) others: Score,
    /// Whether all legal moves are known to be listed.
    pub(crate) is_whole: bool,
}

/// A move and how promising the game finds it.
#[derive(Clone, Debug)]
pub(crate) struct Ranked<M> {
    pub(crate) mv: M,
    pub(crate) rank: i32,
}

impl<'a, M> Moves<'a, M> {
    /// A list that starts on top of what `stack` holds.
    #[inline(always)]
    pub(crate) fn onto(stack: &'a mut Vec<Ranked<M>>) -> Self {
        Self::resume(stack.len(), stack)
    }

    /// The list that `stack` holds from `start` up.
    #[inline(always)]
    pub(crate) fn resume(start: usize, stack: &'a mut Vec<Ranked<M>>) -> Self {
        Self { stack, start, others: Score::MIN, is_whole: false }
    }

    /// Adds a move, with rank zero.
    #[inline(always)]
    pub fn push(&mut self, mv: M) {
        self.push_ranked(mv, 0);
    }

    /// Adds a move with a rank, which says how promising it is for the player who makes it.
    ///
    /// A higher rank is searched earlier. Zero is an ordinary move, and a negative rank is one that
    /// seems to lose: the engine does not follow it past its horizon, and
    /// [may skip it](crate::Pruning::late_moves) near there. No rank can make an exact result wrong.
    #[inline(always)]
    pub fn push_ranked(&mut self, mv: M, rank: i32) {
        self.stack.push(Ranked { mv, rank });
    }

    /// Says that the moves left out score `upper` at most, which must be less than the solver's
    /// [target](crate::Node::target). The list may then be empty.
    #[inline(always)]
    pub fn others_at_most(&mut self, upper: Score) {
        self.others = self.others.max(upper);
    }

    /// Whether no move has been added yet, as when a player must pass.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.stack.len() == self.start
    }
}

impl<M: Eq> Moves<'_, M> {
    /// Adds the legal moves that [`search_moves`](Game::search_moves) has left out, to come last.
    /// A move that is no better than another may become so through a draw by repetition.
    #[inline(never)]
    pub(crate) fn restore<G: Game<Move = M>>(&mut self, game: &G) {
        let kept = self.start..self.stack.len();
        game.moves(&mut Moves::onto(self.stack));
        for Ranked { mv, .. } in self.stack.split_off(kept.end) {
            if !self.stack[kept.clone()].iter().any(|listed| listed.mv == mv) {
                self.push_ranked(mv, i32::MIN / 2);
            }
        }
        (self.others, self.is_whole) = (Score::MIN, true);
    }
}

impl<M> Extend<M> for Moves<'_, M> {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        for mv in moves {
            self.push(mv);
        }
    }
}

/// A buffer to list moves in, for a search of your own or a test. Used again, it allocates nothing.
///
/// ```
/// let mut list = secateur::MoveList::new();
/// let moves = list.fill(|out| out.extend([3, 1]));
/// assert!(moves.eq([(3, 0), (1, 0)]));
/// ```
#[derive(Debug)]
pub struct MoveList<M>(Vec<Ranked<M>>);

impl<M> MoveList<M> {
    /// An empty buffer.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// The moves that `list` adds, in its order, each with its rank.
    #[inline(always)]
    pub fn fill(&mut self, list: impl FnOnce(&mut Moves<'_, M>)) -> impl Iterator<Item = (M, i32)> {
        list(&mut Moves::onto(&mut self.0));
        self.0.drain(..).map(|ranked| (ranked.mv, ranked.rank))
    }
}

impl<M> Default for MoveList<M> {
    fn default() -> Self {
        Self::new()
    }
}
