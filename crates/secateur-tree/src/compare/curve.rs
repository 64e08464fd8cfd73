//! The counts of leaves that are followed from depth to depth.

use crate::choices::named;
use crate::{Algorithm, Order};

named! {
    /// Minimax, alpha-beta in each order, and the Knuth-Moore minimum.
    Curve {
        Minimax = "minimax",
        Worst = "worst",
        Left = "left",
        Estimate = "estimate",
        Best = "best",
        Minimum = "minimum",
    }
}

impl Curve {
    /// Those that come from a search, with its rules.
    pub const SEARCHED: [(Self, Algorithm, Order); 5] = [
        (Self::Minimax, Algorithm::Minimax, Order::Left),
        (Self::Worst, Algorithm::AlphaBeta, Order::Worst),
        (Self::Left, Algorithm::AlphaBeta, Order::Left),
        (Self::Estimate, Algorithm::AlphaBeta, Order::Estimate),
        (Self::Best, Algorithm::AlphaBeta, Order::Best),
    ];

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Minimax => "minimax, m^n",
            Self::Worst => Order::Worst.in_words(),
            Self::Left => Order::Left.in_words(),
            Self::Estimate => "by estimate",
            Self::Best => Order::Best.in_words(),
            Self::Minimum => "Knuth-Moore",
        }
    }
}
