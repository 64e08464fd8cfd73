//! A file, with the means to find a game's positions in it.

use std::any::Any;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use secateur::internal::{Known, Lookup, Scale, Source, Terms, foreign_database};
use secateur::{Game, Reference, Score};

use crate::archive::{Archive, split};
use crate::book::bounds_of;
use crate::error::Result;
use crate::header::{Header, Kind};
use crate::numbered::ABSENT;
use crate::positions::{Index, full_name};
use crate::{Positions, Tally};

/// The scores of many positions, in a file that is mapped into memory. It is cheap to clone.
///
/// Give it to a [solver](secateur::solver::Solver::database) or an
/// [engine](secateur::engine::Engine::database). While it is open the file may be replaced or
/// removed, but nothing may write into it.
pub struct Database<G>(Arc<Shelf<G>>);

/// Nothing in it changes, so a panic leaves it whole.
type Shelf<G> = AssertUnwindSafe<Opened<G>>;

struct Opened<G> {
    archive: Arc<Archive>,
    positions: Positions<G>,
    scale: Scale,
}

impl<G: Game + Send + Sync + 'static> Database<G> {
    /// Opens a file of these `positions`. It is read once, for its checksum, and not kept in memory.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no database, is damaged, comes from a later release, or is
    /// for other positions or other rules.
    pub fn open(path: impl AsRef<Path>, positions: &Positions<G>) -> Result<Self> {
        Self::from_archive(Archive::open(path.as_ref())?.into(), positions)
    }

    /// The same for a file that is open.
    #[doc(hidden)]
    pub fn from_archive(archive: Arc<Archive>, positions: &Positions<G>) -> Result<Self> {
        let expected = positions.header(archive.header().kind)?;
        Self::of(archive, positions, &expected)
    }

    pub(crate) fn of(
        archive: Arc<Archive>,
        positions: &Positions<G>,
        expected: &Header,
    ) -> Result<Self> {
        let counts = match &positions.index {
            Index::Numbered(set) => Some(set.parts()),
            Index::Described(_) => None,
        };
        admit(&archive, expected, counts)?;
        let opened = Opened { archive, positions: positions.clone(), scale: positions.scale() };
        Ok(Self(Arc::new(AssertUnwindSafe(opened))))
    }

    /// The score of a position without a past, if the database has it or the game is over. A
    /// numbered set knows nothing of a rule that counts plies, such as chess's fifty moves.
    pub fn score(&self, game: &G) -> Option<Score> {
        if let Some(outcome) = game.outcome() {
            return Some(Score::of(outcome, game.to_move()));
        }
        let bounds = self.is_for(game).then(|| self.0.find(game))??.bounds();
        (bounds.lower == bounds.upper).then_some(bounds.lower)
    }

    /// Whether a position is of its variant.
    #[doc(hidden)]
    pub fn is_for(&self, game: &G) -> bool {
        self.0.positions.is_for(game)
    }
}

impl<G> Database<G> {
    /// The name of the game that it is for.
    pub fn game(&self) -> &str {
        &self.archive().header().game
    }

    /// What all its positions come to.
    pub fn tally(&self) -> Tally {
        self.archive().header().tally()
    }

    /// The same for each [part](secateur::Numbering::parts) that the game has named.
    pub fn parts(&self) -> impl Iterator<Item = (&str, Tally)> {
        self.archive().header().parts()
    }

    /// Its file.
    #[doc(hidden)]
    pub fn archive(&self) -> &Arc<Archive> {
        &self.0.archive
    }

    pub(crate) fn positions(&self) -> &Positions<G> {
        &self.0.positions
    }
}

/// Refuses a file that is not as `expected`, or has other parts than a numbering.
pub(crate) fn admit(
    archive: &Archive,
    expected: &Header,
    parts: Option<Vec<(String, u64)>>,
) -> Result {
    let found = archive.header();
    let counts = found.parts.iter().map(|part| part.entries);
    let has_parts =
        |parts: Vec<(String, u64)>| counts.eq(parts.into_iter().map(|(_, count)| count));
    let is_alike = (found.rules, found.scale) == (expected.rules, expected.scale)
        && (found.kind == Kind::Numbered) == parts.is_some()
        && parts.is_none_or(has_parts);
    let objection = if found.game != expected.game
        && (!is_alike || found.is_named && expected.is_named)
    {
        format!(", and not for {}", expected.game)
    } else if is_alike {
        return Ok(());
    } else if found.material != expected.material && !found.material.is_empty() {
        format!(" with `{}`", found.material.escape_debug())
    } else {
        " under other rules, from another start, or with its positions told apart otherwise".into()
    };
    let (path, game) = (archive.path().display(), &found.game);
    Err(foreign_database(format!("{path}: the database is for {game}{objection}")).into())
}

impl<G: Game> Lookup<G> for Opened<G> {
    fn find(&self, game: &G) -> Option<Known> {
        match &self.positions.index {
            Index::Numbered(set) => {
                let (number, lead) = set.place(game)?;
                let cell = self.archive.cells().get(usize::try_from(number).ok()?)?;
                let worth =
                    Some(i16::from_le_bytes(*cell).into()).filter(|worth| *worth != ABSENT)?;
                Some(self.scale.known(lead.saturating_add(worth)))
            }
            Index::Described(describe) => {
                let is_book = self.archive.header().kind == Kind::Book;
                let name = if is_book { describe(game) } else { full_name(describe, game, None) };
                let (_, worth) = split(&self.archive.entries()[self.archive.find(name)?]);
                let (lower, upper) = bounds_of(worth);
                Some(if is_book { Known::between(lower, upper) } else { self.scale.known(worth) })
            }
        }
    }
}

impl<G: Game + Send + Sync + 'static> Reference<G> for Database<G> {
    fn source(&self) -> Source<G> {
        fn lookup<G: Game + 'static>(data: &dyn Any) -> &dyn Lookup<G> {
            &data.downcast_ref::<Shelf<G>>().expect("a source is given its own data").0
        }
        let (header, start) = (self.archive().header(), &self.0.positions.start);
        let terms = Terms {
            properties: start.properties(),
            has_cycles: header.has_cycles,
            is_closed: header.kind == Kind::Numbered,
            is_counted: header.kind == Kind::Reachable && start.plies_left().is_some(),
            is_hashed: header.kind != Kind::Numbered,
        };
        Source { data: self.0.clone(), lookup: lookup::<G>, terms }
    }
}

impl<G> Clone for Database<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G> fmt::Debug for Database<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("game", &self.game()).finish_non_exhaustive()
    }
}
