//! What the solver found.

use std::fmt;
use std::time::Duration;

use super::Advice;
use crate::Score;
use crate::game::Bounds;

/// Who wins with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The opponent wins.
    Loss,
    /// Neither side wins.
    Draw,
    /// The side to move wins.
    Win,
}

impl Verdict {
    fn of(bounds: Bounds) -> Option<Self> {
        if bounds.lower > Score::DRAW {
            Some(Self::Win)
        } else if bounds.upper < Score::DRAW {
            Some(Self::Loss)
        } else {
            bounds.score().map(|_| Self::Draw)
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What the solver proved about a position, for its side to move. All of it is true, even if a
/// limit ended the search early.
#[derive(Clone, Debug)]
pub struct Solution<M> {
    pub(super) bounds: Bounds,
    pub(super) line: Vec<M>,
    pub(super) moves: Vec<MoveScore<M>>,
    pub(super) complete: bool,
    pub(super) advice: Vec<Advice>,
    pub(super) hashed_keys: bool,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

impl<M> Solution<M> {
    /// The same, with moves of another type.
    #[doc(hidden)]
    pub fn map_moves<N>(&self, convert: impl Fn(&M) -> N) -> Solution<N> {
        let Self { bounds, complete, hashed_keys, nodes, elapsed, .. } = *self;
        let scored = |each: &MoveScore<M>| MoveScore { mv: convert(&each.mv), bounds: each.bounds };
        let moves = self.moves.iter().map(scored).collect();
        let line = self.line.iter().map(&convert).collect();
        let advice = self.advice.clone();
        Solution { bounds, line, moves, complete, advice, hashed_keys, nodes, elapsed }
    }

    pub(super) fn unknown() -> Self {
        Self {
            bounds: Bounds::UNKNOWN,
            line: Vec::new(),
            moves: Vec::new(),
            complete: false,
            advice: Vec::new(),
            hashed_keys: false,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The exact score, or `None` if only its bounds are known.
    pub fn score(&self) -> Option<Score> {
        self.bounds.score()
    }

    /// Who wins, if the bounds tell.
    pub fn outcome(&self) -> Option<Verdict> {
        Verdict::of(self.bounds)
    }

    /// The score is at least this.
    pub fn lower(&self) -> Score {
        self.bounds.lower
    }

    /// The score is at most this.
    pub fn upper(&self) -> Score {
        self.bounds.upper
    }

    /// A move that gets at least [`lower`](Self::lower). `None` if the game is over, or if the
    /// search was stopped before it had proved one.
    pub fn best_move(&self) -> Option<&M> {
        self.line.first()
    }

    /// Best play by both sides, to the end of the game or a repetition. It starts with the
    /// [best move](Self::best_move), and is no longer than that unless the score is exact.
    pub fn best_line(&self) -> &[M] {
        &self.line
    }

    /// Every legal move with its score, in the game's order, if
    /// [asked for](super::Request::all_moves).
    pub fn moves(&self) -> &[MoveScore<M>] {
        &self.moves
    }

    /// Whether all that was asked for was found; false if a limit or a stop came first.
    pub fn is_exact(&self) -> bool {
        self.complete
    }

    /// If a limit or a stop came first, what would make the solve faster, the most useful first.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// Whether the proof rests on hashed keys. Two positions may then have been taken for one,
    /// though a look-up has less than one chance in 10<sup>12</sup> of that with 64-bit hashes,
    /// and in 10<sup>18</sup> with longer keys, in a table of 64 MiB.
    pub fn uses_hashed_keys(&self) -> bool {
        self.hashed_keys
    }

    /// How many positions all threads entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took, without allocating or emptying the table.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// What one move gets for the side that plays it.
#[derive(Clone, Debug)]
pub struct MoveScore<M> {
    pub(super) mv: M,
    pub(super) bounds: Bounds,
}

impl<M> MoveScore<M> {
    /// The move.
    pub fn mv(&self) -> &M {
        &self.mv
    }

    /// The exact score, or `None` if only its bounds are known.
    pub fn score(&self) -> Option<Score> {
        self.bounds.score()
    }

    /// Who wins after this move, if the bounds tell.
    pub fn outcome(&self) -> Option<Verdict> {
        Verdict::of(self.bounds)
    }

    /// The score is at least this.
    pub fn lower(&self) -> Score {
        self.bounds.lower
    }

    /// The score is at most this.
    pub fn upper(&self) -> Score {
        self.bounds.upper
    }
}

/// How far a running solver has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub(super) bounds: Bounds,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) nodes_left: Option<u64>,
}

impl Progress {
    /// The score is at least this.
    pub fn lower(&self) -> Score {
        self.bounds.lower
    }

    /// The score is at most this.
    pub fn upper(&self) -> Score {
        self.bounds.upper
    }

    /// How many positions all threads have entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A guess at the nodes that the question at hand still needs: who wins, or whether the score
    /// can be bettered. It is often out by a factor of ten, and other questions may follow.
    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes_left
    }

    /// How long the search has run.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
