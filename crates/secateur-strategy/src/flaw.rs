//! Why a strategy does not prove its claim.

use std::fmt;

use secateur::Outcome;

use crate::Claim;
use crate::graph::NodeId;

/// The most moves that a message spells out, and the most characters of a name from a file.
const SHOWN: usize = 200;

/// A line of play on which a strategy fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Flaw {
    claim: Claim,
    moves: Vec<String>,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Ends(Outcome),
    GoesOn,
    Cycle,
    TooSlow,
    NoDuel,
    MissingReply(String),
    Illegal(String),
    NotOneMove(usize),
    OtherPosition(NodeId),
    NoMoves,
}

impl Flaw {
    pub(crate) fn new(claim: Claim, mut moves: Vec<String>, fault: Fault) -> Self {
        if let Fault::MissingReply(reply) = &fault {
            moves.push(reply.clone());
        }
        Self { claim, moves, fault }
    }

    /// The names of the moves from the start to the failure.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = plain(&self.moves[..self.moves.len().min(SHOWN)].join(" "));
        match self.moves.len() {
            0 => write!(f, "at the start, ")?,
            1..=SHOWN => write!(f, "after {shown}, ")?,
            all => write!(f, "after {shown} and {} more moves, ", all - SHOWN)?,
        }
        let (claim, player) = (self.claim, self.claim.player);
        match &self.fault {
            Fault::Ends(outcome) => {
                match (outcome.winner(), outcome.winning_margin()) {
                    (None, _) => write!(f, "the game is drawn"),
                    (Some(winner), None) => write!(f, "the {winner} has won"),
                    (Some(winner), Some(margin)) => write!(f, "the {winner} has won by {margin}"),
                }?;
                write!(f, ", but the claim is that the {player} {claim}")
            }
            Fault::GoesOn => write!(f, "the game goes on, but the strategy ends"),
            Fault::Cycle => {
                write!(f, "a position has come back, and play that never ends is no win")
            }
            Fault::NoDuel => write!(f, "a strategy needs a game of two players without chance"),
            Fault::TooSlow => {
                write!(f, "the game is won too late: the claim is that the {player} {claim}")
            }
            Fault::MissingReply(reply) => {
                write!(f, "the strategy has no answer to `{}`", plain(reply))
            }
            Fault::Illegal(name) => {
                write!(f, "the strategy plays `{:.SHOWN$}`, which is not legal", plain(name))
            }
            Fault::NotOneMove(count) => {
                write!(f, "the strategy has {count} moves for its turn, not one")
            }
            Fault::OtherPosition(node) => {
                write!(
                    f,
                    "the strategy goes to its position {}, which is a different one",
                    node + 1
                )
            }
            Fault::NoMoves => write!(f, "the game has no moves and no outcome"),
        }
    }
}

/// The words of a game or a file must not steer a terminal.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
