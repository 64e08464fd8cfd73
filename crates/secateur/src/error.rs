//! Why a search has no answer.

/// Why a search has no answer. Reaching a limit is not an error: the result then says what is known.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game has a position with neither a move nor an outcome.
    #[error(
        "a position {ply} plies into the search has no moves and no outcome: \
         `outcome` must end the game there, or `moves` must offer a pass"
    )]
    #[non_exhaustive]
    NoMoves {
        /// How far the position lies from the one searched.
        ply: usize,
    },
    /// A [`Tree`](crate::textbook::Tree) has a node that is not a leaf and has no children.
    #[error("a node of the tree has neither a value nor children")]
    NoChildren,
    /// A line of play goes on past the longest that a search can follow.
    #[error(
        "a line of play did not end within {plies} plies: \
         if positions can repeat, give the game a `key` and declare `drawn_at_occurrence`"
    )]
    #[non_exhaustive]
    Endless {
        /// The longest line that the search follows.
        plies: usize,
    },
    /// An outcome's margin is outside the range that the game declares, or [`Score::MAX_MARGIN`].
    ///
    /// [`Score::MAX_MARGIN`]: crate::Score::MAX_MARGIN
    #[error("the game ends with a margin of {margin}, but a win's margin must be 1 to {limit}")]
    #[non_exhaustive]
    Margin {
        /// The margin that the game reported; zero for a win without one.
        margin: u32,
        /// The largest margin allowed.
        limit: u32,
    },
    /// The memory for the table cannot be had.
    #[error("cannot allocate a table of {mib} MiB: ask for a smaller one")]
    #[non_exhaustive]
    Memory {
        /// The size asked for.
        mib: usize,
    },
    /// The game reported a [`failure`](crate::Game::failure) of its own.
    #[error(transparent)]
    Game(Box<dyn std::error::Error + Send + Sync>),
}
