//! Weaker play, for people to beat.

use std::fmt;

use super::fate::Fate;
use super::technique::Techniques;
use super::{Analysis, Technique};
use crate::Game;

/// How well the engine plays, from 1, which a beginner can beat, to 10, its full strength.
///
/// A lower level looks less far ahead and sometimes plays a lesser move, though never in place of
/// a win that it sees. Its [value](Analysis::value) is that of the move it plays.
///
/// ```
/// use secateur::engine::Level;
///
/// assert_eq!(Level::new(10), Some(Level::MAX));
/// assert_eq!(Level::new(0), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

const DEPTHS: [u32; 10] = [1, 2, 2, 3, 4, 5, 7, 9, 12, u32::MAX];
/// The most random games that a search plays where there is no evaluation.
const PLAYOUTS: [u64; 10] = [0, 0, 16, 40, 100, 250, 600, 1500, 4000, u64::MAX];
/// The chance of passing over the best move, and then again over each next best.
const SLIP_PERCENTS: [u32; 10] = [60, 45, 35, 30, 25, 20, 15, 10, 5, 0];
const MOST_SLIPS: usize = 5;
/// Up to this level the engine is blind past its depth, and may walk into a loss that it sees.
const CARELESS: Level = Level(2);

impl Level {
    /// Level 1.
    pub const MIN: Self = Self(1);
    /// Level 10: full strength, and the default.
    pub const MAX: Self = Self(10);

    /// The level of this number, if it is from 1 to 10.
    pub fn new(number: u32) -> Option<Self> {
        (Self::MIN.number()..=Self::MAX.number()).contains(&number).then_some(Self(number as u8))
    }

    /// The level's number, from 1 to 10.
    pub fn number(self) -> u32 {
        self.0.into()
    }

    pub(super) fn depth(self) -> u32 {
        DEPTHS[usize::from(self.0) - 1]
    }

    pub(super) fn playouts(self) -> u64 {
        PLAYOUTS[usize::from(self.0) - 1]
    }

    pub(super) fn restrict(self, techniques: Techniques) -> Techniques {
        if self > CARELESS {
            return techniques;
        }
        [Technique::Quiescence, Technique::Extensions, Technique::Knowledge]
            .into_iter()
            .fold(techniques, Techniques::without)
    }

    pub(super) fn draw_mistake(self, random: &mut fastrand::Rng) -> Mistake {
        let percent = SLIP_PERCENTS[usize::from(self.0) - 1];
        let slips = (0..MOST_SLIPS).take_while(|_| random.u32(..100) < percent).count();
        Mistake { slips, may_lose: self <= CARELESS }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::MAX
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many of the best moves to pass over. Counting moves needs no scale of evaluation.
#[derive(Clone, Copy)]
pub(super) struct Mistake {
    slips: usize,
    may_lose: bool,
}

impl Mistake {
    pub(super) fn lines_needed(self) -> usize {
        self.slips + 1
    }

    /// Puts the line to play first, and keeps as many `lines` as the caller asked for.
    pub(super) fn apply<G: Game>(
        self,
        game: &G,
        mut analysis: Analysis<G::Move>,
        lines: usize,
    ) -> Analysis<G::Move> {
        if self.slips > 0 {
            self.slip(game, &mut analysis);
        }
        analysis.lines.truncate(lines);
        analysis
    }

    fn slip<G: Game>(self, game: &G, analysis: &mut Analysis<G::Move>) {
        let fate = |line| Fate::of(game, line);
        let candidates = analysis.lines.iter().take(self.lines_needed());
        let playable =
            candidates.take_while(|line| self.may_lose || fate(line) != Fate::Lost).count();
        if playable > 1 && fate(&analysis.lines[0]) < Fate::Won {
            analysis.lines[..playable].rotate_right(1);
            (analysis.value, analysis.payoff) = (analysis.lines[0].value, analysis.lines[0].payoff);
        }
    }
}
