//! Strategies of any game.

use secateur::{Error, Notation};
use secateur_strategy::{Export, Flaw, Proof, Strategy};
use serde::Serialize;

use crate::{AnyGame, words};

/// The rules of a game that has no variants.
const STANDARD: &str = "standard";

/// An export whose file names the game, given the [one spelling](crate::Found::name) of its name.
pub fn export<'a>(name: &str) -> Export<'a> {
    let (game, rules) = name.split_once(':').unwrap_or((name, STANDARD));
    Export::new(game).rules(rules)
}

/// Verifies a strategy that begins at `start`.
///
/// # Errors
/// If the game fails, or cannot compare its positions.
pub fn verify(strategy: &Strategy, start: &AnyGame) -> Result<Finding, Error> {
    start.require_equality().map_err(|cause| Error::Game(cause.into()))?;
    start.unless_failed(strategy.verify(start, AnyGame::move_name).into())
}

/// The name under which a registry may have a strategy's game.
pub fn game_of(strategy: &Strategy) -> String {
    match strategy.rules() {
        STANDARD | "" => strategy.game().to_owned(),
        rules => format!("{}:{rules}", strategy.game()),
    }
}

/// What a strategy claims.
#[derive(Clone, Debug, Serialize)]
pub struct Claimed {
    /// The side that follows it, by its name in the game.
    pub player: String,
    /// What that side gets, such as `wins by at least 4`.
    pub claim: String,
    /// Whether it is a win, and not only a draw or better.
    pub win: bool,
    /// The least margin, if the claim names one.
    pub margin: Option<u32>,
    /// The most plies to the win, if the claim names them.
    pub plies: Option<u32>,
    /// The size of the strategy.
    pub positions: usize,
}

impl Claimed {
    /// The claim of a strategy for `game`.
    pub fn new(game: &AnyGame, strategy: &Strategy) -> Self {
        let claim = strategy.claim();
        Self {
            player: words::side(game, claim.player()),
            claim: claim.to_string(),
            win: claim.is_win(),
            margin: claim.margin(),
            plies: claim.plies(),
            positions: strategy.positions(),
        }
    }
}

/// What the verifier found.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Finding {
    /// The claim is true.
    Proof {
        /// The most plies that the game can last, unless it can go on for ever.
        longest_line: Option<u32>,
    },
    /// The strategy fails.
    Flaw {
        /// How, and after which moves.
        message: String,
        /// Those moves.
        moves: Vec<String>,
    },
}

impl From<Result<Proof, Flaw>> for Finding {
    fn from(result: Result<Proof, Flaw>) -> Self {
        match result {
            Ok(proof) => Self::Proof { longest_line: proof.longest_line() },
            Err(flaw) => Self::Flaw { message: flaw.to_string(), moves: flaw.moves().to_vec() },
        }
    }
}
