//! The counts of leaves that are followed from depth to depth.

use crate::Order;
use crate::choices::named;
use crate::tree::Kind;

named! {
    /// The search that reads everything, the one that prunes in each order, and the Knuth-Moore minimum.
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
    /// Those that come from a search, with its order.
    pub const SEARCHED: [(Self, Order); 5] = [
        (Self::Minimax, Order::Left),
        (Self::Worst, Order::Worst),
        (Self::Left, Order::Left),
        (Self::Estimate, Order::Estimate),
        (Self::Best, Order::Best),
    ];

    pub fn in_words(self, kind: Kind) -> &'static str {
        match self {
            Self::Minimax => ["minimax, m^n", "expectimax", "max^n"][kind as usize],
            Self::Worst => Order::Worst.in_words(),
            Self::Left => Order::Left.in_words(),
            Self::Estimate => "by estimate",
            Self::Best => Order::Best.in_words(),
            Self::Minimum => "Knuth-Moore",
        }
    }
}
