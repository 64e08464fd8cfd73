//! Why an export fails.

use crate::Flaw;

/// Why there is no strategy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// It would have more positions than [allowed](crate::Export::max_positions).
    #[error("the strategy has more than {limit} positions")]
    #[non_exhaustive]
    TooLarge {
        /// The most positions allowed.
        limit: usize,
    },
    /// The system has no memory for more positions.
    #[error("there is no memory for a strategy of more than {positions} positions")]
    #[non_exhaustive]
    Memory {
        /// How many did fit.
        positions: usize,
    },
    /// The time ran out, or the stop handle was used.
    #[error("stopped before the strategy was complete")]
    Stopped,
    /// What the solver proved with the game's hooks is false by the game's rules.
    #[error("the game's hooks, or its key, disagree with its rules: {0}")]
    Flaw(#[from] Flaw),
    /// The solver found the game at fault.
    #[error(transparent)]
    Solver(#[from] secateur::Error),
}
