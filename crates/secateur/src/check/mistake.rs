//! What the checker finds.

use std::error::Error;
use std::fmt;

/// The kinds of mistake that the checker knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A position has neither moves nor an outcome, or lists a move twice.
    Moves,
    /// A copy differs from its original or shares its state, or answers change when asked again.
    Copy,
    /// [`with_move`](crate::Game::with_move) does not do what `play` does, or does not undo it.
    Undo,
    /// A game goes on without end and without repeating a key.
    Endless,
    /// The [properties](crate::Game::properties) change or the game contradicts them, or a
    /// [draw by rule](crate::Game::drawn_by_rule) is no draw.
    Properties,
    /// [`plies_left`](crate::Game::plies_left) falls by more than one, or runs out in an open game.
    PliesLeft,
    /// Two positions share a [key](crate::Game::key), but the plies that follow them differ in
    /// their number of moves, in who moves or in how they end. Or the game repeats, and its key
    /// would take a mirror image for a repetition.
    Key,
    /// A [probe](crate::Game::probe) disagrees with `outcome`.
    Probe,
    /// A bound from `probe` or [`settle`](crate::Game::settle) is wrong.
    Bound,
    /// A probe's forced move is illegal, or another is better.
    Forced,
    /// [`search_moves`](crate::Game::search_moves) lists an illegal move or one twice, or drops
    /// a move that is better than all it keeps and than it [admits](crate::Moves::others_at_most).
    SearchMoves,
    /// [`noisy_moves`](crate::Game::noisy_moves) lists an illegal move or one twice.
    NoisyMoves,
    /// The [null move](crate::Game::null_move) does not hand over the turn, or leaves no moves.
    NullMove,
    /// A [move index](crate::Game::move_index) is too large.
    MoveIndex,
    /// A position has too many [families](crate::Game::families).
    Families,
    /// The [evaluation](crate::Game::evaluate) favours the loser, as one does that is not for the
    /// side to move.
    Evaluation,
    /// A move or a move list does not read back as it was written, or another part of the
    /// [notation](crate::Notation) contradicts the rules.
    Notation,
    /// The game panicked.
    Panic,
    /// The game reported a [failure](crate::Game::failure), which is the mistake's `source`.
    Failure,
    /// The [board](crate::Board) does not fit its layout, the layout changes or is past a limit, or
    /// the board is drawn as the side to move sees it.
    Board,
    /// The rules lack a [symmetry](crate::Layout::symmetry) that the board declares.
    Symmetry,
    /// The same moves lead to different positions, as when [`play`](crate::Game::play) rolls a die.
    /// Or a [weight](crate::Game::chance_weight) is negative, or all are zero.
    Chance,
    /// A [seat](crate::Game::seat_to_move) does not exist, or the
    /// [payoffs](crate::Game::seat_payoff) break what is declared of their range, their sum or the
    /// teams.
    Payoffs,
}

/// A mistake before the moves that show it are known.
#[derive(Debug)]
pub(super) struct Flaw {
    pub(super) kind: Kind,
    message: String,
    source: Option<Box<dyn Error + Send + Sync>>,
}

impl Flaw {
    pub(super) fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    pub(super) fn failure(source: Box<dyn Error + Send + Sync>) -> Self {
        Self {
            kind: Kind::Failure,
            message: format!("the game failed: {source}"),
            source: Some(source),
        }
    }
}

/// Returns a [`Flaw`] of this kind and message unless the condition holds.
macro_rules! require {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            let kind = $crate::check::Kind::$kind;
            return Err($crate::check::mistake::Flaw::new(kind, format!($($message)+)));
        }
    };
}
pub(super) use require;

/// A mistake in a game, and the shortest list of moves found that shows it.
pub struct Mistake<M> {
    pub(super) flaw: Flaw,
    pub(super) moves: Vec<M>,
    pub(super) place: String,
}

impl<M> Mistake<M> {
    /// Which part of the game is wrong.
    pub fn kind(&self) -> Kind {
        self.flaw.kind
    }

    /// What is wrong, without the moves.
    pub fn message(&self) -> &str {
        &self.flaw.message
    }

    /// The moves from the start to the position that shows the mistake.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

impl<M> fmt::Display for Mistake<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.flaw.message)
    }
}

/// The same as `Display`, since `unwrap` in a test is how most people will read it.
impl<M> fmt::Debug for Mistake<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<M> Error for Mistake<M> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.flaw.source.as_deref().map(|source| source as _)
    }
}
