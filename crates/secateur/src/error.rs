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
    #[error("the game {}, but a win's margin must be 1 to {limit}", ending(*margin))]
    #[non_exhaustive]
    Margin {
        /// The margin that the game reported; zero for a win without one.
        margin: u32,
        /// The largest margin allowed.
        limit: u32,
    },
    /// The same moves led to different positions.
    #[error(
        "the same moves led to two different positions at ply {plies}: `play` has chance in it, which cannot \
         be searched: make each roll a move of chance (or copies share state, or an undo is wrong, \
         which `check` would tell)"
    )]
    #[non_exhaustive]
    Chance {
        /// After how many moves the difference showed.
        plies: usize,
    },
    /// A game with chance or more players gives a seat, a weight or a payoff that cannot be right.
    #[error("{reason}")]
    #[non_exhaustive]
    Rules {
        /// What is wrong.
        reason: String,
    },
    /// This search does not take a game of this kind, such as one with chance.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsuited {
        /// What it needs, and what to use in its place.
        reason: String,
    },
    /// The memory for the table cannot be had.
    #[error("cannot allocate a table of {mib} MiB: ask for a smaller one")]
    #[non_exhaustive]
    Memory {
        /// The size asked for.
        mib: usize,
    },
    /// The engine's [model](crate::engine::Engine::model) is for another game, or for other rules.
    #[error("{reason}")]
    #[non_exhaustive]
    Model {
        /// What does not fit.
        reason: String,
    },
    /// The search's [database](crate::solver::Solver::database) is for other rules.
    #[error("{reason}")]
    #[non_exhaustive]
    Database {
        /// What does not fit.
        reason: String,
    },
    /// The game reported a [`failure`](crate::Game::failure) of its own.
    #[error(transparent)]
    Game(Box<dyn std::error::Error + Send + Sync>),
}

fn ending(margin: u32) -> String {
    match margin {
        0 => "declares margins and is won without one".to_owned(),
        _ => format!("ends with a margin of {margin}"),
    }
}
