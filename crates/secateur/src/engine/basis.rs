//! What a value rests on.

use std::fmt;

/// What the value of an [`Analysis`](super::Analysis) rests on.
///
/// ```
/// use secateur::engine::{Basis, Engine, Search};
///
/// let found = Engine::new().search(&secateur_games::Connect4::new(), Search::new().depth(2))?;
/// assert_eq!(found.basis(), Basis::Evaluation);
/// assert_eq!(found.basis().to_string(), "evaluation");
/// # Ok::<(), secateur::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// The rules: it is a win or a loss that can be forced, or a proved draw.
    Proof,
    /// The game's [evaluation](crate::Game::evaluate), in whose units it is.
    Evaluation,
    /// A learned [model](super::Engine::model).
    Model,
    /// Random games, as the game has no evaluation. It is their wins less their losses in a
    /// hundred, from -100 to 100, or their mean [payoff](super::Analysis::payoff).
    Playouts,
    /// Nothing but that the search saw no forced win or loss. It is zero.
    Lookahead,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proof => "proof",
            Self::Evaluation => "evaluation",
            Self::Model => "model",
            Self::Playouts => "playouts",
            Self::Lookahead => "lookahead",
        })
    }
}
