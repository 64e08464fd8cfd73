//! What to expect of the other players.

use std::fmt;
use std::str::FromStr;

/// How the others are expected to play, in a game that declares its
/// [players](crate::Properties::players).
///
/// ```
/// use secateur::engine::Rivals;
///
/// assert_eq!("best-reply".parse(), Ok(Rivals::BestReply));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rivals {
    /// Each plays for its own payoff, and takes the first of equal moves. It prunes next to
    /// nothing. This is the default for two players, and with [lossy](crate::engine::Engine::lossy)
    /// techniques off.
    MaxN,
    /// All who are not of the mover's team play against it, so alpha-beta applies. This is the
    /// default otherwise.
    Paranoid,
    /// The same, but between two of the team's moves only one rival plays against it. The others
    /// make the move that looks best for themselves.
    BestReply,
}

const NAMES: [(Rivals, &str); 3] =
    [(Rivals::MaxN, "maxn"), (Rivals::Paranoid, "paranoid"), (Rivals::BestReply, "best-reply")];

impl fmt::Display for Rivals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// A name that no kind of [`Rivals`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rivals cannot be `{0}`: choose from {names}", names = NAMES.map(|(_, name)| name).join(", "))]
pub struct UnknownRivals(String);

impl FromStr for Rivals {
    type Err = UnknownRivals;

    fn from_str(text: &str) -> Result<Self, UnknownRivals> {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '^'], "");
        let found = NAMES.into_iter().find(|(_, name)| letters(name) == letters(text));
        found.map(|(rivals, _)| rivals).ok_or_else(|| UnknownRivals(text.to_owned()))
    }
}
