//! How scores pass between a position and a later one.

use super::{Bounds, Game, Player, Score};

/// The way from a position down to a later one, by which scores pass between the two.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// How many plies it takes.
    pub(crate) plies: u16,
    /// Whether the other player is to move at its end.
    pub(crate) turns: bool,
    /// Whether the game may have wins without a margin, whose scores count the plies.
    pub(crate) timed: bool,
}

impl Way {
    /// The way over one move, after which the other player is to move if it `turns`.
    pub fn over_one_move(turns: bool) -> Self {
        Self { plies: 1, turns, timed: true }
    }

    /// The way to `end`, from `plies` earlier when it was `mover`'s turn.
    #[inline(always)]
    pub(crate) fn to<G: Game>(end: &G, mover: Player, plies: u16) -> Self {
        Self { plies, turns: end.to_move() != mover, timed: end.properties().max_margin.is_none() }
    }

    /// The target below whose answer decides `target` above: we reach ours just if the opponent
    /// misses theirs.
    #[inline(always)]
    pub fn down(self, target: Score) -> Score {
        // Distances saturate on the way up, so a win at any distance reaches the farthest one.
        let is_deadline = self.timed && target != Score::win_in(Score::MAX_PLIES);
        let target = if is_deadline { target.earlier(-i32::from(self.plies)) } else { target };
        if self.turns { (-target).next() } else { target }
    }

    /// A score from below, as seen above.
    #[inline(always)]
    pub fn up(self, score: Score) -> Score {
        let score = if self.turns { -score } else { score };
        if self.timed { score.earlier(self.plies.into()) } else { score }
    }

    /// Bounds from above, as seen below.
    pub fn bounds_down(self, bounds: Bounds) -> Bounds {
        let below = |score: Score| {
            let score = if self.timed { score.earlier(-i32::from(self.plies)) } else { score };
            if self.turns { -score } else { score }.clamp(Score::MIN, Score::MAX)
        };
        let (one, other) = (below(bounds.lower), below(bounds.upper));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }

    /// Bounds from below, as seen above.
    pub fn bounds_up(self, bounds: Bounds) -> Bounds {
        let (one, other) = (self.up(bounds.lower), self.up(bounds.upper));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }
}
