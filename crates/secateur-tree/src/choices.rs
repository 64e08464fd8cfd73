//! The settings that are chosen by name. Each reads and displays as the command line spells it.

use std::str::FromStr;

use crate::Error;
use crate::text::quoted;

/// Defines an enum that displays and serialises as the name of its variant.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)+
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name,)+ })
            }
        }
    };
}

/// Defines a named enum that can be listed and read too.
macro_rules! choice {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $crate::choices::named! { $(#[$doc])* $type { $($(#[$variant_doc])* $variant = $name,)+ } }

        impl $type {
            /// Every choice. Later releases may have more.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl $crate::choices::Choice for $type {
            const NAMES: &[&str] = &[$($name),+];
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, $crate::Error> {
                $crate::choices::place_of::<Self>(name).map(|place| Self::ALL[place])
            }
        }
    };
}
pub(crate) use {choice, named};

/// A setting that is chosen by name.
#[doc(hidden)]
pub trait Choice: FromStr<Err = Error> + Copy + Send + Sync + 'static {
    /// The name of every choice.
    const NAMES: &[&str];
}

pub(crate) fn place_of<C: Choice>(name: &str) -> Result<usize, Error> {
    let place = C::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
    let refuse = || Error::refused(format!("{} is none of {}", quoted(name), C::NAMES.join(", ")));
    place.ok_or_else(refuse)
}

choice! {
    /// A way to search. With only MAX and MIN, all find the same value.
    Algorithm {
        /// Reads every leaf.
        Minimax = "minimax",
        /// Alpha-beta without the deep cutoffs, or with payoffs max^n with shallow pruning.
        Shallow = "shallow",
        /// Alpha-beta.
        AlphaBeta = "alphabeta",
        /// Principal variation search: only tests whether later children beat the first.
        Pvs = "pvs",
        /// MTD(f): null-window searches with a table, from the root's estimate or 0.
        Mtdf = "mtdf",
        /// SSS*: null-window searches with a table, down from infinity.
        Sss = "sss",
        /// Minimax that averages at chance nodes, which is also called expectiminimax.
        Expectimax = "expectimax",
        /// Alpha-beta through chance nodes, by [bounds](crate::Rules::bounds) on the leaves.
        Star1 = "star1",
        /// Star1 that first probes one move under each child of a chance node.
        Star2 = "star2",
        /// Max^n: each player takes the child with the best payoff for them, and of equals the
        /// first searched.
        Maxn = "maxn",
        /// Alpha-beta on the payoff of the first to move, which all others try to lower.
        Paranoid = "paranoid",
    }
}

choice! {
    /// Who moves at a node.
    Side {
        /// The player who wants a large value.
        Max = "max",
        /// The player who wants a small value.
        Min = "min",
    }
}

choice! {
    /// When a node stops.
    Cut {
        /// When alpha >= beta.
        Ge = "ge",
        /// When alpha > beta.
        Gt = "gt",
    }
}

choice! {
    /// What an inner node returns when its value is outside its window.
    Fail {
        /// The best value that it found.
        Soft = "soft",
        /// The edge of the window.
        Hard = "hard",
    }
}

choice! {
    /// The order in which a node's children are searched. Equals go from left to right.
    Order {
        /// From left to right.
        Left = "left",
        /// From right to left.
        Right = "right",
        /// Best first by true value, which a real search cannot know.
        Best = "best",
        /// Worst first by true value.
        Worst = "worst",
        /// Best first by estimate, as a real search must.
        Estimate = "estimate",
    }
}

choice! {
    /// A way to write a result.
    Format {
        /// For a terminal.
        Text = "text",
        /// One object on one line.
        Json = "json",
        /// A picture.
        Svg = "svg",
        /// A picture for Graphviz to lay out.
        Dot = "dot",
        /// Tables in Markdown.
        Markdown = "markdown",
        /// A table for a spreadsheet.
        Csv = "csv",
        /// A picture as a LaTeX document.
        Tikz = "tikz",
    }
}
