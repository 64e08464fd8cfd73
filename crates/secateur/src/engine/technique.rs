//! The parts of the search that can be turned off.

use std::fmt;
use std::str::FromStr;

use crate::Pruning;

/// A part of the search that can be [turned off](super::Engine::without).
///
/// ```
/// use secateur::engine::Technique;
///
/// assert_eq!("null-move".parse(), Ok(Technique::NullMove));
/// assert!(!Technique::Killers.is_lossy());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Remembering the value and best move of each position that has a key.
    Table,
    /// Principal variation search: asking of later moves only whether they beat the best so far.
    NullWindows,
    /// Starting each depth with a narrow window around the last value.
    Aspiration,
    /// Trying early the moves that last caused a cutoff at the same ply.
    Killers,
    /// Trying early the moves that often cause cutoffs.
    History,
    /// Trying early the moves that often cause cutoffs after the same last moves.
    Countermoves,
    /// Using the game's [`probe`](crate::Game::probe) and
    /// [`search_moves`](crate::Game::search_moves), which see past the horizon.
    Knowledge,
    /// Following noisy moves and threats past the horizon.
    Quiescence,
    /// Searching deeper after an only move, and where the game [says so](crate::Game::extends).
    Extensions,
    /// See [`Pruning::singular`].
    Singular,
    /// See [`Pruning::reductions`].
    Reductions,
    /// See [`Pruning::null_move`].
    NullMove,
    /// See [`Pruning::futility`] and [`Pruning::exchanges`].
    Futility,
    /// See [`Pruning::reverse_futility`].
    ReverseFutility,
    /// See [`Pruning::late_moves`].
    LateMoves,
    /// See [`Pruning::correction`].
    Correction,
    /// Looking at a sample of chance's moves, where they are very many.
    Sampling,
    /// Pruning chance's moves as if no payoff lay far outside those seen so far, in a game that
    /// does not [declare their range](crate::Properties::payoffs_between).
    SeenRange,
}

const NAMES: [(Technique, &str); 18] = [
    (Technique::Table, "table"),
    (Technique::NullWindows, "null-windows"),
    (Technique::Aspiration, "aspiration"),
    (Technique::Killers, "killers"),
    (Technique::History, "history"),
    (Technique::Countermoves, "countermoves"),
    (Technique::Knowledge, "knowledge"),
    (Technique::Quiescence, "quiescence"),
    (Technique::Extensions, "extensions"),
    (Technique::Singular, "singular"),
    (Technique::Reductions, "reductions"),
    (Technique::NullMove, "null-move"),
    (Technique::Futility, "futility"),
    (Technique::ReverseFutility, "reverse-futility"),
    (Technique::LateMoves, "late-moves"),
    (Technique::Correction, "correction"),
    (Technique::Sampling, "sampling"),
    (Technique::SeenRange, "seen-range"),
];

impl Technique {
    /// Every technique.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(technique, _)| technique)
    }

    /// Whether it can change the value at a depth from minimax's. The others only save work.
    pub const fn is_lossy(self) -> bool {
        !Techniques::EXACT.has(self)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// A name that no [`Technique`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no technique is called `{0}`: choose from {names}", names = NAMES.map(|(_, name)| name).join(", "))]
pub struct UnknownTechnique(String);

impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(text: &str) -> Result<Self, UnknownTechnique> {
        let wanted = text.trim().to_lowercase().replace(['_', ' '], "-");
        let found = NAMES.into_iter().find(|(_, name)| *name == wanted);
        found.map(|(technique, _)| technique).ok_or_else(|| UnknownTechnique(text.to_owned()))
    }
}

/// The techniques that are on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Techniques(u32);

impl Techniques {
    pub(super) const ALL: Self = Self((1 << NAMES.len()) - 1);
    /// The exact techniques are declared first.
    const EXACT: Self = Self((1 << Technique::Knowledge as u32) - 1);

    #[inline(always)]
    pub(super) const fn has(self, technique: Technique) -> bool {
        self.0 & (1 << technique as u32) != 0
    }

    pub(super) fn without(self, technique: Technique) -> Self {
        Self(self.0 & !(1 << technique as u32))
    }

    pub(super) fn exact_only(self) -> Self {
        Self(self.0 & Self::EXACT.0)
    }

    #[inline(always)]
    pub(super) fn are_exact(self) -> bool {
        self == self.exact_only()
    }

    /// Zeroes the parameters of the techniques that are off.
    pub(super) fn restrict(self, pruning: Pruning) -> Pruning {
        let keep = |technique, parameter| if self.has(technique) { parameter } else { 0 };
        Pruning {
            reductions: keep(Technique::Reductions, pruning.reductions),
            null_move: keep(Technique::NullMove, pruning.null_move),
            futility: keep(Technique::Futility, pruning.futility),
            exchanges: keep(Technique::Futility, pruning.exchanges),
            reverse_futility: keep(Technique::ReverseFutility, pruning.reverse_futility),
            late_moves: keep(Technique::LateMoves, pruning.late_moves),
            singular: keep(Technique::Singular, pruning.singular),
            correction: keep(Technique::Correction, pruning.correction),
            ..pruning
        }
    }
}
