//! What a database holds, as the front ends report it.

use secateur::Game;
use secateur_database::Tally;
use secateur_database::internal::Kind;
use serde::Serialize;

use crate::{AnyDatabase, Found, Known};

/// A database's summary. It serialises as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Tabled {
    /// The game's name.
    pub game: String,
    /// The numbered set, or the position that the others come from.
    pub material: String,
    /// What its entries are.
    pub kind: Kind,
    /// The size of its file.
    pub bytes: u64,
    /// What all its positions come to.
    #[serde(flatten)]
    pub tally: Tally,
    /// The same for each part that has a name.
    pub parts: Vec<Part>,
    /// What its starting position is worth, if it holds that.
    pub start: Option<Known>,
}

/// Some of a database's positions.
#[derive(Clone, Debug, Serialize)]
pub struct Part {
    /// What the game calls them.
    pub material: String,
    /// What they come to.
    #[serde(flatten)]
    pub tally: Tally,
}

impl Tabled {
    /// Sums up a database of `game`.
    pub fn new(game: &Found, database: &AnyDatabase) -> Self {
        let (archive, header) = (database.archive(), database.archive().header());
        let start =
            game.start.read(if header.kind == Kind::Numbered { "" } else { &header.material });
        let start = start.ok().filter(|start| start.game().failure().is_none());
        Self {
            game: header.game.clone(),
            material: header.material.clone(),
            kind: header.kind,
            bytes: archive.bytes(),
            tally: header.tally(),
            parts: header
                .parts()
                .map(|(name, tally)| Part { material: name.into(), tally })
                .collect(),
            start: start.and_then(|start| {
                database.score(start.game()).ok()?.map(|score| start.known(score, score))
            }),
        }
    }
}
