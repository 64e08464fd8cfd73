//! What a file says about itself.

use serde::{Deserialize, Serialize};

use crate::Tally;

/// The line of JSON before the entries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The game's name, or else that of its type.
    pub game: String,
    /// Whether the name was given, and so must be the same when the file is opened.
    pub is_named: bool,
    /// The numbered set, or the position that all others come from. Empty for the start.
    pub material: String,
    /// What the entries are.
    pub kind: Kind,
    /// A checksum of how some of the positions are known, and of where their moves lead.
    pub rules: u32,
    /// The bits of an entry that count plies, and the largest margin that it holds.
    pub scale: (u32, u32),
    /// Whether play can go round in circles, if that is known.
    pub has_cycles: Option<bool>,
    /// The entries, in their order.
    pub parts: Vec<Part>,
}

/// What a file's entries are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The worth of each number, in two bytes.
    Numbered,
    /// A name in eight bytes and its worth in four, in the order of the names.
    Reachable,
    /// The same, with a lower and an upper bound of two bytes each.
    Book,
}

/// Some entries, and what they come to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub(crate) name: String,
    pub(crate) entries: u64,
    #[serde(flatten)]
    pub(crate) tally: Tally,
}

impl Header {
    /// What all its positions come to.
    pub fn tally(&self) -> Tally {
        self.parts.iter().fold(Tally::default(), |all, part| all.and(part.tally))
    }

    /// The same for each part, if the game has named any.
    pub fn parts(&self) -> impl Iterator<Item = (&str, Tally)> {
        let named = self.parts.iter().filter(|part| !part.name.is_empty());
        named.map(|part| (part.name.as_str(), part.tally))
    }

    pub(crate) fn entries(&self) -> u64 {
        self.parts.iter().fold(0, |sum, part| sum.saturating_add(part.entries))
    }

    pub(crate) fn line(&self) -> String {
        serde_json::to_string(self).expect("it holds only text and numbers")
    }
}
