//! Strategies of the built-in games.

use secateur::Notation;
use secateur_games::catalog::{self, NameError};
use secateur_strategy::{Export, Flaw, Proof, Strategy};
use serde::Serialize;

use crate::words;

/// The rules of a game that has no variants.
const STANDARD: &str = "standard";

/// An export whose file names the game called `name`, with its rules spelled out.
///
/// # Errors
/// As for [`catalog::visit`].
pub fn export<'a>(name: &str) -> Result<Export<'a>, NameError> {
    let name = catalog::full_name(name)?;
    let (game, rules) = name.split_once(':').unwrap_or((&name, STANDARD));
    Ok(Export::new(game).rules(rules))
}

/// The name under which the catalog has a strategy's game, if it is built in.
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
    pub(crate) fn new<G: Notation>(game: &G, strategy: &Strategy) -> Self {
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
