//! Why a request has no answer.

use std::fmt::Display;

use serde::Serialize;

/// A reply, or why there is none.
pub type Result<T> = std::result::Result<T, Fault>;

/// Why a request has no answer.
#[derive(Debug, Default, Serialize)]
#[must_use]
pub struct Fault {
    message: String,
    /// The setting that is wrong.
    key: Option<String>,
    /// The line and column in the tree's text.
    place: Option<(usize, usize)>,
    /// Nothing is wrong, but the work is too long for the main thread.
    slow: bool,
}

impl Fault {
    /// A fault of no setting in particular.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// Asks the page to ask again from a worker.
    pub fn slow() -> Self {
        Self { slow: true, ..Self::default() }
    }

    /// Blames a setting.
    pub fn about(self, key: &str) -> Self {
        Self { key: Some(key.to_owned()), ..self }
    }
}

impl From<secateur_tree::Error> for Fault {
    fn from(error: secateur_tree::Error) -> Self {
        let Some(place) = error.place() else { return Self::new(error) };
        // The page has a field where the command line has this flag.
        let reason = error.reason().replace("--branching", "branching");
        Self { place: Some(place), ..Self::new(reason).about("tree") }
    }
}

impl From<secateur::Error> for Fault {
    fn from(error: secateur::Error) -> Self {
        Self::new(error)
    }
}
