//! The settings that are chosen by name. Each reads and displays as the command line spells it.

/// Defines an enum with a name for each variant.
macro_rules! choice {
    ($(#[$doc:meta])* $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $type {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// The name of every choice.
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, $crate::Error> {
                $crate::choices::place_of(name, Self::NAMES).map(|place| Self::ALL[place])
            }
        }
    };
}
pub(crate) use choice;

use crate::Error;
use crate::text::quoted;

pub(crate) fn place_of(name: &str, names: &[&str]) -> Result<usize, Error> {
    let place = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
    place.ok_or_else(|| Error::refused(format!("{} is none of {}", quoted(name), names.join(", "))))
}

choice! {
    /// A way to search. All find the same value.
    Algorithm {
        /// Reads every leaf.
        Minimax = "minimax",
        /// Alpha-beta without the deep cutoffs.
        Shallow = "shallow",
        /// Alpha-beta.
        AlphaBeta = "alphabeta",
        /// Principal variation search: only tests whether later children beat the first.
        Pvs = "pvs",
        /// MTD(f): null-window searches with a table, from the root's estimate or 0.
        Mtdf = "mtdf",
        /// SSS*: null-window searches with a table, down from infinity.
        Sss = "sss",
    }
}

choice! {
    /// One of the two players.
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
        OnTie = "ge",
        /// When alpha > beta.
        Strict = "gt",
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
    }
}
