//! How a game declares its board.

use std::borrow::Cow;

use super::{Grid, Label, Symmetry};
use crate::Player;

/// What all boards of a game have in common: the grid, the kinds of piece, the counters and the
/// symmetries.
///
/// ```
/// use secateur::{Layout, Player, Symmetry};
///
/// // A cell holds 0 for nothing, 1 for x, 2 for o, 3 for X and 4 for O.
/// let draughts = Layout::grid(8, 8).pieces("x", "o").pieces("X", "O");
/// // Without pieces, a cell holds a count.
/// let kalah = Layout::grid(2, 6)
///     .counter("South's store", Player::FIRST)
///     .counter("North's store", Player::SECOND)
///     .symmetry(Symmetry::HALF_TURN.swapping_sides());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Layout(pub(super) Grid);

impl Layout {
    /// A grid of square cells, 1,024 at most. Its columns are called `a`, `b` and so on, and its
    /// rows are numbered from the bottom, as in chess.
    pub fn grid(rows: usize, columns: usize) -> Self {
        Self(Grid {
            rows,
            columns,
            hexagonal: false,
            numbered_from_top: false,
            is_whole: false,
            pieces: Vec::new(),
            counters: Vec::new(),
            declared: Vec::new(),
        })
    }

    /// The cells are hexagons, and each row lies half a cell to the right of the one above, as in
    /// Hex. So a cell touches those above it in its own column and the next.
    pub fn hexagonal(mut self) -> Self {
        self.0.hexagonal = true;
        self
    }

    /// Row 1 is at the top, as in Othello.
    pub fn numbered_from_top(mut self) -> Self {
        self.0.numbered_from_top = true;
        self
    }

    /// Adds two kinds of piece by their symbols: the first player's, and then the second's. Kinds
    /// are numbered from 1 as they are added, up to 255. A symbol has one to eight characters.
    pub fn pieces(
        self,
        first: impl Into<Cow<'static, str>>,
        second: impl Into<Cow<'static, str>>,
    ) -> Self {
        self.piece(first, Player::FIRST).piece(second, Player::SECOND)
    }

    /// Adds one kind of piece, which belongs to a player or to `None`. The symbol `" "` stands for
    /// a cell that is no part of the board.
    pub fn piece(
        mut self,
        symbol: impl Into<Cow<'static, str>>,
        owner: impl Into<Option<Player>>,
    ) -> Self {
        self.0.pieces.push(Label { text: symbol.into(), owner: owner.into() });
        self
    }

    /// Adds a number that stands beside the board, such as a score or the pieces in hand. It
    /// belongs to a player or to `None`. There may be 64, with names of up to 40 characters.
    pub fn counter(
        mut self,
        name: impl Into<Cow<'static, str>>,
        owner: impl Into<Option<Player>>,
    ) -> Self {
        self.0.counters.push(Label { text: name.into(), owner: owner.into() });
        self
    }

    /// Adds a symmetry of the rules. Those that follow from it need not be given: a quarter turn
    /// and a mirror make all eight of a square. The start need not be symmetric.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.0.declared.push(symmetry);
        self
    }

    /// The cells, the counters and the turn hold all that matters for the rest of the game: there
    /// is no right to castle, no ko and no count of passes besides. The
    /// [solver](crate::solver::Solver::board) then proves a position and its images once, and its
    /// answers rest on this promise and on the symmetries.
    pub fn whole(mut self) -> Self {
        self.0.is_whole = true;
        self
    }
}

/// A [`Layout`] is past a limit, or a board does not fit its layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LayoutError(pub(super) String);

/// Returns a [`LayoutError`] with this message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::game::board::LayoutError(format!($($message)+)));
        }
    };
}
pub(super) use ensure;
