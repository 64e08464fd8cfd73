//! Why a match cannot be played.

use crate::Failure;

/// Why a match cannot be played. A player's fault during a game is no error: it loses that game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no position to play from.
    #[error("the match has no openings")]
    NoOpenings,
    /// An opening leaves nothing to play.
    #[error("the game is already over after opening {number}")]
    #[non_exhaustive]
    FinishedOpening {
        /// Which opening, from 1.
        number: usize,
    },
    /// A player could not be made ready for its first game.
    #[error("{name} does not start: {cause}")]
    #[non_exhaustive]
    Start {
        /// The player's name.
        name: String,
        /// What went wrong.
        cause: Failure,
    },
    /// The parameters of a sequential test make no sense.
    #[error("a sequential test needs {needs}")]
    #[non_exhaustive]
    Sprt {
        /// What they should be.
        needs: String,
    },
    /// The game has a position with neither a move nor an outcome.
    #[error(
        "a position has no moves and no outcome: \
         `outcome` must end the game there, or `moves` must offer a pass"
    )]
    #[non_exhaustive]
    NoMoves,
    /// The game reported a [`failure`](secateur::Game::failure) of its own.
    #[error(transparent)]
    Game(Failure),
}
