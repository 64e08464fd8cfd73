//! The games that a program knows, by name.

use std::fmt;

use crate::{AnyGame, Position};

/// The [`Registry`] of one game: its name, and its starting position.
///
/// The game's type must be `Send + Sync + 'static`, and so must its moves. Whatever else it
/// implements is found and used:
///
/// | Trait | Gives | Without it |
/// |---|---|---|
/// | `Notation` | The names of moves and sides, and the picture | Moves go by their `Debug` text or their number |
/// | `Board` | The picture, if there is no `Notation`; `learn` and `--model`; `check` tests it | A message that asks for it |
/// | `Display` or `Debug` | The picture, if nothing above does | No picture |
/// | `Eq` and `Hash` | Strategies | A message that asks for them |
/// | `Numbered`, or else a whole `Board`, or else `Hash` | `database` and `--database` | A message that asks for one |
#[macro_export]
macro_rules! game {
    ($name:expr, $start:expr $(,)?) => {
        $crate::Registry::of($name, $crate::erase!($start))
    };
}

/// The games that a program knows. [`game!`] makes one.
#[must_use]
pub struct Registry {
    sources: Vec<Source>,
}

/// Gives `None` for a name that is not one of its own, and a whole message for one that is at fault.
type Resolver = Box<dyn Fn(&str) -> Option<Result<Found, String>> + Send + Sync>;

struct Source {
    forms: Vec<String>,
    resolve: Resolver,
    is_one_game: bool,
    runs_code: bool,
}

/// A game that a name stands for.
#[derive(Clone, Debug)]
pub struct Found {
    /// The one spelling of the name, with any variant after a colon.
    pub name: String,
    /// Where the game begins.
    pub start: Position,
}

impl Found {
    /// The game called `name`, which begins with `start`.
    pub fn new(name: impl Into<String>, start: AnyGame) -> Self {
        Self { name: name.into(), start: Position::new(start) }
    }
}

impl Registry {
    /// The games of both. A command then takes a game's name first.
    pub fn and(mut self, other: Self) -> Self {
        self.sources.extend(other.sources);
        self
    }
}

/// Outside the compatibility promise.
#[doc(hidden)]
impl Registry {
    /// One game, whose name may be given in any letter case.
    pub fn of(name: &str, start: AnyGame) -> Self {
        let found = Found::new(name, start);
        let mut registry = Self::resolving(&[name], move |asked| {
            (asked.trim().to_lowercase() == found.name.to_lowercase()).then(|| Ok(found.clone()))
        });
        registry.sources[0].is_one_game = true;
        registry
    }

    /// The games that `resolve` finds, whose names take these `forms`.
    pub fn resolving(
        forms: &[&str],
        resolve: impl Fn(&str) -> Option<Result<Found, String>> + Send + Sync + 'static,
    ) -> Self {
        let forms = forms.iter().map(|&form| form.to_owned()).collect();
        let resolve = Box::new(resolve);
        Self { sources: vec![Source { forms, resolve, is_one_game: false, runs_code: false }] }
    }

    /// Says that resolving a name runs the code that it points to. Then only the user may give
    /// one, and never [a file](Self::find_label).
    pub fn running_code(mut self) -> Self {
        self.sources.iter_mut().for_each(|source| source.runs_code = true);
        self
    }

    /// The forms that a game's name takes.
    pub fn forms(&self) -> Vec<&str> {
        self.sources.iter().flat_map(|source| &source.forms).map(String::as_str).collect()
    }

    /// The game's name, if there is just one game.
    pub fn only(&self) -> Option<&str> {
        match &self.sources[..] {
            [source] if source.is_one_game => Some(&source.forms[0]),
            _ => None,
        }
    }

    /// The game that the user calls `name`.
    ///
    /// # Errors
    /// If there is none, with the reason.
    pub fn find(&self, name: &str) -> Result<Found, String> {
        self.find_among(name, |_| true)
    }

    /// The game that a file calls `name`.
    ///
    /// # Errors
    /// If there is none that can be had without running code.
    pub fn find_label(&self, name: &str) -> Result<Found, String> {
        self.find_among(name, |source| !source.runs_code)
    }

    fn find_among(&self, name: &str, is_asked: fn(&&Source) -> bool) -> Result<Found, String> {
        let found = self.sources.iter().filter(is_asked).find_map(|source| (source.resolve)(name));
        found.unwrap_or_else(|| {
            Err(format!("unknown game `{name}`; the games are {}", self.forms().join("  ")))
        })
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.forms()).finish()
    }
}
