//! What a position is worth, as one number.

use crate::reference::Known;
use crate::{Error, Game, Properties, Score, Value};

/// Writes results as numbers that compare as they do, negative for a loss and zero for a draw.
///
/// The high bits hold the margin, or one more than the largest for a win without. The low bits
/// count down from all ones with each ply to the end. They stay at zero, where the distance is
/// unknown. Files hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    ply_bits: u32,
    most_margin: i32,
}

impl Scale {
    /// For every game, in 32 bits.
    pub const WIDE: Self = Self { ply_bits: 14, most_margin: Score::MAX_MARGIN as i32 };

    /// In 16 bits, of which a margin must declare how many it needs. Only where play can go round
    /// in circles does it need a distance too, as the proof of progress.
    pub fn narrow(properties: Properties) -> Self {
        let Some(most) = properties.max_margin.map(|most| most.clamp(1, Score::MAX_MARGIN)) else {
            return Self { most_margin: 0, ..Self::WIDE };
        };
        let ply_bits = if properties.never_repeats { 0 } else { 14 - most.ilog2() };
        Self { ply_bits, most_margin: most as i32 }
    }

    /// How many of the bits count plies.
    pub fn ply_bits(self) -> u32 {
        self.ply_bits
    }

    /// The largest margin that it holds.
    pub fn most_margin(self) -> u32 {
        self.most_margin as u32
    }

    /// The worth of a finished game to its side to move, or `None` while it goes on.
    ///
    /// # Errors
    ///
    /// If the game or the scale has no room for its margin.
    #[inline(always)]
    pub fn end<G: Game>(self, game: &G) -> Result<Option<i32>, Error> {
        let Some(outcome) = game.outcome() else { return Ok(None) };
        game.properties().admit(outcome)?;
        match outcome.winning_margin() {
            Some(margin) if margin > self.most_margin() => {
                Err(Error::Margin { margin, limit: self.most_margin() })
            }
            _ => Ok(Some(self.worth(Score::of(outcome, game.to_move())))),
        }
    }

    /// The same result from one ply earlier.
    #[inline(always)]
    pub fn earlier(self, worth: i32) -> i32 {
        if worth & self.nearest() == 0 { worth } else { worth - worth.signum() }
    }

    /// Whether a win or a loss is too far off to be counted.
    pub fn is_too_far(self, worth: i32) -> bool {
        worth != 0 && self.plies(worth).is_none_or(|plies| plies >= Score::MAX_PLIES)
    }

    /// The plies to the end of a win or a loss, if they are known.
    #[inline(always)]
    pub fn plies(self, worth: i32) -> Option<u32> {
        let nearness = worth.wrapping_abs() & self.nearest();
        (nearness > 0).then(|| (self.nearest() - nearness) as u32)
    }

    /// What any number stands for.
    #[inline(always)]
    pub fn score(self, worth: i32) -> Score {
        let win = match worth.unsigned_abs() >> self.ply_bits {
            margin if margin <= self.most_margin() => Score::by(margin as i32),
            _ => Score::win_in(self.plies(worth).unwrap_or(u32::MAX)),
        };
        if worth < 0 { -win } else { win }
    }

    /// The same, with a margin's distance.
    #[inline(always)]
    pub fn known(self, worth: i32) -> Known {
        match (self.score(worth), self.plies(worth)) {
            (score, Some(plies)) if !score.counts_plies() => {
                Known::exactly(Value::decided(score, plies))
            }
            (score, _) => Known::between(score, score),
        }
    }

    /// A margin counts as if the game ended with it here.
    #[inline(always)]
    pub(crate) fn worth(self, score: Score) -> i32 {
        let (margin, plies) = match score.plies() {
            Some(plies) => (self.most_margin + 1, plies as i32),
            None => (score.0.abs(), 0),
        };
        score.0.signum() * (margin << self.ply_bits | (self.nearest() - plies))
    }

    #[inline(always)]
    fn nearest(self) -> i32 {
        (1 << self.ply_bits) - 1
    }
}
