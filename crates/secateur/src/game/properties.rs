//! Facts about a game as a whole.

use super::company::MOST_SEATS;
use super::{Outcome, Score};
use crate::Error;

/// Facts about a game as a whole.
///
/// ```
/// use secateur::Properties;
///
/// const OTHELLO: Properties = Properties::new().margins_up_to(64);
/// const CHESS: Properties = Properties::new().drawn_at_occurrence(3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Properties {
    pub(crate) max_margin: Option<u32>,
    pub(crate) drawn_at: Option<u32>,
    pub(crate) never_repeats: bool,
    pub(crate) well_ordered: bool,
    pub(crate) most_correction: u16,
    pub(crate) point: Option<u32>,
    pub(crate) variant: u64,
    pub(crate) seats: Option<u8>,
    /// Four bits for each seat: how far back the first of its team sits.
    teams: u64,
    /// The bits of two floats.
    pub(crate) payoffs: Option<[u64; 2]>,
}

impl Properties {
    /// Nothing is declared, which is right for every game.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            max_margin: None,
            drawn_at: None,
            never_repeats: false,
            well_ordered: false,
            most_correction: 0,
            point: None,
            variant: 0,
            seats: None,
            teams: 0,
            payoffs: None,
        }
    }

    /// Every win has a [margin](crate::Outcome::margin), of at most `max`. The solver then
    /// need not count the plies to a win. Both searches refuse a win without a margin.
    #[inline(always)]
    pub const fn margins_up_to(self, max: u32) -> Self {
        Self { max_margin: Some(max), ..self }
    }

    /// Positions can repeat, and the game is drawn when one occurs for the `nth` time.
    /// Undeclared, a position with a key is drawn the second time.
    #[inline(always)]
    pub const fn drawn_at_occurrence(self, nth: u32) -> Self {
        Self { drawn_at: Some(if nth < 2 { 2 } else { nth }), ..self }
    }

    /// No position can occur twice in one game, so the searches need not watch for it, nor prove
    /// that a winning move makes progress.
    #[inline(always)]
    pub const fn never_repeats(self) -> Self {
        Self { never_repeats: true, ..self }
    }

    /// The game's [ranks](crate::Moves::push_ranked) order its moves better than the solver would
    /// learn to, so it need not spend time on learning. Measure before you say so.
    #[inline(always)]
    pub const fn well_ordered(self) -> Self {
        Self { well_ordered: true, ..self }
    }

    /// The game is [well ordered](Self::well_ordered), but the solver may correct each rank by up to
    /// `most`. It goes by how moves with the same [index](crate::Game::move_index) have fared after
    /// the same moves, and in the same [families](crate::Game::families) of positions.
    #[inline(always)]
    pub const fn rank_correction(self, most: u16) -> Self {
        Self { most_correction: most, ..self.well_ordered() }
    }

    /// The [evaluation](crate::Game::evaluate) predicts the final margin, at `units` to a point.
    /// The solver then starts from the margin that [scouting](crate::Game::scouting) expects.
    #[inline(always)]
    pub const fn evaluation_per_point(self, units: u32) -> Self {
        Self { point: if units == 0 { None } else { Some(units) }, ..self }
    }

    /// Tells apart the rules or board sizes of one type whose keys may coincide. A search empties
    /// its table when it is given another variant.
    #[inline(always)]
    pub const fn variant(self, variant: u64) -> Self {
        Self { variant, ..self }
    }

    /// The game has this many players, from 1 to 16, each with a [payoff](crate::Game::seat_payoff)
    /// of its own. Undeclared, there are two, and one gets what the other loses.
    #[inline(always)]
    pub const fn players(self, count: usize) -> Self {
        Self { seats: Some(if count > MOST_SEATS { u8::MAX } else { count as u8 }), ..self }
    }

    /// Gives each player's team, and so declares the [players](Self::players) too: `[0, 1, 0, 1]`
    /// seats partners opposite each other.
    #[inline(always)]
    pub const fn teams(self, of_each_seat: &[usize]) -> Self {
        let (mut teams, mut seat) = (0, 0);
        while seat < of_each_seat.len() && seat < MOST_SEATS {
            let mut first = 0;
            while of_each_seat[first] != of_each_seat[seat] {
                first += 1;
            }
            teams |= ((seat - first) as u64) << (4 * seat);
            seat += 1;
        }
        Self { teams, ..self.players(of_each_seat.len()) }
    }

    /// No [payoff](crate::Game::seat_payoff) lies outside this range. The searches of a game with
    /// chance can then prune without a risk, and the solver has bounds when it is stopped.
    #[inline(always)]
    pub const fn payoffs_between(self, least: f64, most: f64) -> Self {
        Self { payoffs: Some([least.to_bits(), most.to_bits()]), ..self }
    }

    #[inline]
    pub(crate) fn are_allies(self, one: usize, other: usize) -> bool {
        let team = |seat: usize| seat - (self.teams >> (4 * (seat % MOST_SEATS)) & 15) as usize;
        team(one) == team(other)
    }

    /// What `seat` gets if `holder` gets so many `points`.
    #[inline]
    pub(crate) fn share(self, points: f64, holder: usize, seat: usize) -> f64 {
        if self.are_allies(holder, seat) { points } else { -points }
    }

    /// The largest margin that the game may end with.
    #[inline(always)]
    fn margin_limit(self) -> u32 {
        self.max_margin.unwrap_or(u32::MAX).min(Score::MAX_MARGIN)
    }

    /// Refuses an outcome that a score cannot hold, or that the game has ruled out.
    #[inline(always)]
    pub(crate) fn admit(self, outcome: Outcome) -> Result<(), Error> {
        let limit = self.margin_limit();
        match outcome.margin {
            margin if margin > limit => Err(refusal(outcome, limit)),
            0 if outcome.winner().is_some() && self.max_margin.is_some() => {
                Err(Error::Margin { margin: 0, limit })
            }
            _ => Ok(()),
        }
    }

    /// No position of the game has a better score.
    pub(crate) fn best_score(self) -> Score {
        if self.max_margin.is_some() { Score::by(self.margin_limit() as i32) } else { Score::MAX }
    }
}

#[cold]
fn refusal(outcome: Outcome, limit: u32) -> Error {
    let reason = || format!("{outcome}, but the game does not declare more than two `players`");
    let error = |margin| Error::Margin { margin, limit };
    outcome.winning_margin().map_or_else(|| Error::Rules { reason: reason() }, error)
}
