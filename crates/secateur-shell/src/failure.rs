//! The ways in which a command fails, and their exit statuses.

use std::fmt::Display;
use std::io;

use secateur_database::DatabaseError;
use secateur_learn::LearnError;

use crate::output;

const BAD_INPUT: u8 = 2;
pub const INTERRUPTED: u8 = 130;

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command fails.
#[derive(Debug)]
pub enum Failure {
    /// A check or verification failed, and the command has printed how.
    Check,
    /// The input or usage is bad, for this reason.
    Input(String),
    /// The game's own code failed, so nothing more can be asked of it.
    Game(String),
    /// Some of the input was bad, and each place has had its message.
    Reported,
    /// Standard output cannot be written.
    Output(io::Error),
    /// The user pressed Ctrl-C.
    Interrupted,
}

impl Failure {
    pub(crate) fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    /// Says where the bad input was.
    pub(crate) fn within(self, place: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            other => other,
        }
    }

    /// Tells the user, and gives the exit status.
    pub(crate) fn report(self) -> u8 {
        let message = match self {
            Self::Check => return 1,
            Self::Reported => return BAD_INPUT,
            Self::Interrupted => return INTERRUPTED,
            // The reader has all that it wants, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(error) => format!("cannot write the output: {error}"),
            Self::Input(message) | Self::Game(message) => message,
        };
        output::error(&message);
        BAD_INPUT
    }
}

/// A bare `?` is for writing. Errors in reading name their file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<secateur::Error> for Failure {
    fn from(error: secateur::Error) -> Self {
        match error {
            secateur::Error::Game(cause) => Self::Game(cause.to_string()),
            _ => Self::input(error),
        }
    }
}

impl From<LearnError> for Failure {
    fn from(error: LearnError) -> Self {
        match error {
            LearnError::Game(error) => error.into(),
            _ => Self::input(error),
        }
    }
}

impl From<DatabaseError> for Failure {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::Game(error) => error.into(),
            DatabaseError::Stopped => Self::Interrupted,
            _ => Self::input(error),
        }
    }
}

impl From<secateur_tree::Error> for Failure {
    fn from(error: secateur_tree::Error) -> Self {
        Self::input(error)
    }
}
