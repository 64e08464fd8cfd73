//! What a node is worth, in a tree of either kind.

use std::fmt;

use serde::Serialize;

use crate::Number;

/// One number for MAX, or a payoff for each player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Worth {
    Number(Number),
    Payoffs(Vec<Number>),
}

impl Worth {
    pub fn of(number: Number, payoffs: Option<&[Number]>) -> Self {
        payoffs.map_or(Self::Number(number), |payoffs| Self::Payoffs(payoffs.to_vec()))
    }

    pub fn numbers(&self) -> &[Number] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Payoffs(payoffs) => payoffs,
        }
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Payoffs(payoffs) => f.write_str(&tuple(payoffs)),
        }
    }
}

/// `(1, 2, 6)`.
pub fn tuple(parts: impl IntoIterator<Item: ToString>) -> String {
    format!("({})", parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(", "))
}
