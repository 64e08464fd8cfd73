//! Databases of an erased game. The loops over its positions are compiled for the game inside.

use std::any::Any;
use std::fmt;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use secateur::internal::{Source, foreign_database, require_duel};
use secateur::solver::Solver;
use secateur::{Board, Numbered, Reference, Score};
use secateur_database::internal::{Archive, Header, Kind as Entries};
use secateur_database::{Book, Builder, Database, DatabaseError, Positions};

use super::eraser::Erasable;
use super::{AnyGame, AnySolver, Kind};
use crate::{Found, words};

type Result<T = ()> = std::result::Result<T, DatabaseError>;

const NO_NAMES: &str = "a database must tell positions apart: add `#[derive(Hash)]` \
                        to the game's type, or give it a `Board` that is whole";

/// Gives the positions that can be reached from one, if it can tell them apart.
pub type Reach = fn(&AnyGame) -> Option<Box<dyn AnyPositions>>;
/// Gives a numbered set.
pub(super) type Number = fn(&AnyGame, &str) -> Result<Box<dyn AnyPositions>>;

/// The [`Positions`] of some game.
pub trait AnyPositions {
    /// With the game's name and, if they are reachable, their start in its notation.
    fn labelled(&self, game: &str, start: Option<&str>) -> Box<dyn AnyPositions>;
    /// # Errors
    /// As for [`Builder::build`].
    fn build(&self, builder: &mut Builder<'_>, path: &Path) -> Result<AnyDatabase>;
    /// # Errors
    /// As for [`Database::open`].
    fn open(&self, archive: Arc<Archive>) -> Result<AnyDatabase>;
    /// # Errors
    /// As for [`Book::new`].
    fn book(&self) -> Result<AnyBook>;
}

impl<G: Erasable> AnyPositions for Positions<G> {
    fn labelled(&self, game: &str, start: Option<&str>) -> Box<dyn AnyPositions> {
        Box::new(start.into_iter().fold(self.clone().named(game), Self::starting_at))
    }

    fn build(&self, builder: &mut Builder<'_>, path: &Path) -> Result<AnyDatabase> {
        builder.build(self, path).map(AnyDatabase::of)
    }

    fn open(&self, archive: Arc<Archive>) -> Result<AnyDatabase> {
        Database::from_archive(archive, self).map(AnyDatabase::of)
    }

    fn book(&self) -> Result<AnyBook> {
        Ok(AnyBook(Box::new(Book::new(self)?)))
    }
}

#[expect(clippy::unnecessary_wraps, reason = "it is a `Reach`")]
pub(super) fn by_hash<G: Erasable + Hash>(game: &AnyGame) -> Option<Box<dyn AnyPositions>> {
    Some(Box::new(Positions::reachable(game.typed::<G>())))
}

pub(super) fn by_board<G: Erasable + Board>(game: &AnyGame) -> Option<Box<dyn AnyPositions>> {
    Some(Box::new(Positions::reachable_by_board(game.typed::<G>()).ok()?))
}

pub(super) fn by_numbers<G: Erasable + Numbered>(
    game: &AnyGame,
    material: &str,
) -> Result<Box<dyn AnyPositions>> {
    Ok(Box::new(Positions::numbered(game.typed::<G>(), material)?))
}

impl AnyGame {
    /// With the numbering of the game inside, if that is a `G`.
    #[must_use]
    pub fn numbered_if<G: Erasable + Numbered>(self) -> Self {
        let number = self.downcast::<G>().map(|_| by_numbers::<G> as Number).or(self.kind.number);
        Self { kind: Arc::new(Kind { number, ..Kind::clone(&self.kind) }), ..self }
    }
}

impl Found {
    /// Whether a database's material is a numbered set, and not a position to start from.
    pub fn is_numbered(&self) -> bool {
        self.start.game().kind.number.is_some()
    }

    /// Solves the numbered set called `material`, or else all that can be reached from the
    /// position that it stands for.
    ///
    /// # Errors
    /// As for [`Builder::build`].
    pub fn build_database(
        &self,
        material: &str,
        builder: &mut Builder<'_>,
        path: &Path,
    ) -> Result<AnyDatabase> {
        self.positions(self.is_numbered(), material)?.build(builder, path)
    }

    /// Holds an open file against this game.
    ///
    /// # Errors
    /// If it is for another.
    pub fn database(&self, archive: Arc<Archive>) -> Result<AnyDatabase> {
        let Header { game, kind, material, is_named, .. } = archive.header();
        let foreign = |objection: String| {
            foreign_database(format!(
                "{}: the database is for {game}{objection}",
                archive.path().display()
            ))
        };
        if *is_named && *game != self.label() {
            return Err(foreign(format!(", and not for {}", self.label())).into());
        }
        let positions = self.positions(*kind == Entries::Numbered, material);
        positions
            .map_err(|error| foreign(format!(", and cannot be used here: {error}")))?
            .open(archive)
    }

    /// An empty book.
    ///
    /// # Errors
    /// If the game cannot have one.
    pub fn book(&self) -> Result<AnyBook> {
        self.positions(false, "")?.book()
    }

    /// The name of a game in Python says where its class is, which may change.
    fn label(&self) -> String {
        let game = self.start.game();
        game.kind.label.map_or_else(|| self.name.clone(), |label| label(game))
    }

    fn positions(&self, is_numbered: bool, material: &str) -> Result<Box<dyn AnyPositions>> {
        let (game, material) = (self.start.game(), material.trim());
        require_duel(game, "a database or a book", "`solve` alone finds this game's payoff")?;
        let refuse = |reason: String| DatabaseError::from(foreign_database(reason));
        if is_numbered {
            let number = game
                .kind
                .number
                .ok_or_else(|| refuse("the game does not number its positions".into()))?;
            return Ok(number(game, material)?.labelled(&self.label(), None));
        }
        let start = game.unless_failed(self.start.read(material))?;
        let start = start.map_err(|error| refuse(words::bad_position(material, &error)))?;
        let positions = game.kind.reach.iter().rev().find_map(|reach| reach(start.game()));
        Ok(positions
            .ok_or_else(|| refuse(NO_NAMES.into()))?
            .labelled(&self.label(), Some(material)))
    }
}

/// A [`Database`] of some game. It equals only its clones.
#[derive(Clone)]
pub struct AnyDatabase {
    inner: Arc<dyn Opened>,
    /// A [`Source`] of the game.
    source: Arc<dyn Any + Send + Sync>,
}

trait Opened: Send + Sync {
    fn archive(&self) -> &Arc<Archive>;
    fn verify(&self, builder: &mut Builder<'_>) -> Result;
    /// `None` for another game.
    #[expect(clippy::option_option, reason = "the caller words the error")]
    fn score(&self, game: &AnyGame) -> Option<Option<Score>>;
}

impl<G: Erasable> Opened for Database<G> {
    fn archive(&self) -> &Arc<Archive> {
        Self::archive(self)
    }

    fn verify(&self, builder: &mut Builder<'_>) -> Result {
        builder.verify(self)
    }

    fn score(&self, game: &AnyGame) -> Option<Option<Score>> {
        game.downcast().filter(|game| self.is_for(game)).map(|game| Self::score(self, game))
    }
}

impl AnyDatabase {
    fn of<G: Erasable>(database: Database<G>) -> Self {
        Self { source: Arc::new(database.source()), inner: Arc::new(database) }
    }

    /// Its file.
    pub fn archive(&self) -> &Arc<Archive> {
        self.inner.archive()
    }

    /// # Errors
    /// As for [`Builder::verify`].
    pub fn verify(&self, builder: &mut Builder<'_>) -> Result {
        self.inner.verify(builder)
    }

    /// As [`Database::score`].
    ///
    /// # Errors
    /// If the database is for another game.
    pub fn score(&self, game: &AnyGame) -> std::result::Result<Option<Score>, secateur::Error> {
        self.inner.score(game).ok_or_else(|| self.foreign())
    }

    fn foreign(&self) -> secateur::Error {
        foreign_database(format!("the database is for {}", self.archive().header().game))
    }

    /// What a search of the game inside consults.
    ///
    /// # Errors
    /// If that is no `G`.
    pub fn source<G: Erasable>(&self) -> std::result::Result<&Source<G>, secateur::Error> {
        self.source.downcast_ref().ok_or_else(|| self.foreign())
    }
}

impl PartialEq for AnyDatabase {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.inner, &other.inner)
    }
}

impl Eq for AnyDatabase {}

impl fmt::Debug for AnyDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyDatabase").field(&self.archive().path()).finish()
    }
}

/// A [`Book`] of some game.
pub struct AnyBook(Box<dyn Gathers>);

trait Gathers: Send + Sync {
    fn add(&mut self, solver: &dyn AnySolver, game: &AnyGame) -> Result;
    fn read(&mut self, path: &Path) -> Result;
    fn save(&mut self, path: &Path) -> Result<AnyDatabase>;
}

impl<G: Erasable> Gathers for Book<G> {
    fn add(&mut self, solver: &dyn AnySolver, game: &AnyGame) -> Result {
        let typed = (solver as &dyn Any).downcast_ref::<Solver<G>>().zip(game.downcast());
        let (solver, game) =
            typed.ok_or_else(|| foreign_database("the book is for another game".into()))?;
        Self::add(self, solver, game)
    }

    fn read(&mut self, path: &Path) -> Result {
        Self::read(self, path)
    }

    fn save(&mut self, path: &Path) -> Result<AnyDatabase> {
        Self::save(self, path).map(AnyDatabase::of)
    }
}

impl AnyBook {
    pub(crate) fn add(&mut self, solver: &dyn AnySolver, game: &AnyGame) -> Result {
        self.0.add(solver, game)
    }

    /// Adds the book at `path`, if there is a file.
    ///
    /// # Errors
    /// If that is no book of this game.
    pub fn read(&mut self, path: &Path) -> Result {
        self.0.read(path)
    }

    /// # Errors
    /// As for [`Book::save`].
    pub fn save(&mut self, path: &Path) -> Result<AnyDatabase> {
        self.0.save(path)
    }
}
