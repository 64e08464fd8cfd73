//! Why a strategy does not prove its claim.

use std::fmt;

use secateur::Outcome;

use crate::Claim;
use crate::graph::NodeId;

/// A line of play on which a strategy fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Flaw {
    claim: Claim,
    line: Vec<String>,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Ends(Outcome),
    GoesOn,
    Cycle,
    TooSlow,
    MissingReply(String),
    Illegal(String),
    NotOneMove(usize),
    OtherPosition(NodeId),
    NoMoves,
}

impl Flaw {
    pub(crate) fn new(claim: Claim, mut line: Vec<String>, fault: Fault) -> Self {
        if let Fault::MissingReply(reply) = &fault {
            line.push(reply.clone());
        }
        Self { claim, line, fault }
    }

    /// The names of the moves from the start to the failure.
    pub fn line(&self) -> &[String] {
        &self.line
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line.as_slice() {
            [] => write!(f, "at the start, ")?,
            line => write!(f, "after {}, ", line.join(" "))?,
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
            Fault::TooSlow => {
                write!(f, "the game is won too late: the claim is that the {player} {claim}")
            }
            Fault::MissingReply(reply) => write!(f, "the strategy has no answer to `{reply}`"),
            Fault::Illegal(name) => write!(f, "the strategy plays `{name}`, which is not legal"),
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
