//! What is known about a score.

use crate::{Error, Game, Player, Probe, Score};

/// The true score is at least `lower` and at most `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) lower: Score,
    pub(super) upper: Score,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self { lower: Score::MIN, upper: Score::MAX };

    #[inline(always)]
    pub(super) fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    #[inline(always)]
    pub(super) fn of<M>(probe: &Probe<M>) -> Self {
        Self { lower: probe.lower, upper: probe.upper }
    }

    /// What the `answer` to "is the score at least `target`?" proves.
    #[inline(always)]
    pub(super) fn proved_by(answer: Score, target: Score) -> Self {
        if answer >= target {
            Self { lower: answer, upper: Score::MAX }
        } else {
            Self { lower: Score::MIN, upper: answer }
        }
    }

    /// The bound that answers "is the score at least `target`?", if one does.
    #[inline(always)]
    pub(super) fn answer(self, target: Score) -> Option<Score> {
        if self.lower >= target {
            Some(self.lower)
        } else if self.upper < target {
            Some(self.upper)
        } else {
            None
        }
    }

    /// What both say together.
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Whether one side surely wins. No line of the proof of that ends in a draw.
    #[inline(always)]
    pub(super) fn excludes_draw(self) -> bool {
        self.lower > Score::DRAW || self.upper < Score::DRAW
    }

    /// The score, once the bounds have met.
    pub(super) fn score(self) -> Option<Score> {
        (self.lower >= self.upper).then_some(self.lower)
    }
}

/// The way from a position down to a later one, by which scores pass between the two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    /// How many plies it takes.
    pub(super) plies: u16,
    /// Whether the other player is to move at its end.
    pub(super) turns: bool,
    /// Whether the game may have wins without a margin, whose scores count the plies.
    pub(super) timed: bool,
}

impl Way {
    /// The way to `end`, from `plies` earlier when it was `mover`'s turn.
    #[inline(always)]
    pub(super) fn to<G: Game>(end: &G, mover: Player, plies: u16) -> Self {
        Self { plies, turns: end.to_move() != mover, timed: end.properties().max_margin.is_none() }
    }

    /// The target below whose answer decides `target` above: we reach ours just if the opponent
    /// misses theirs.
    #[inline(always)]
    pub(super) fn down(self, target: Score) -> Score {
        // Distances saturate on the way up, so a win at any distance reaches the farthest one.
        let is_deadline = self.timed && target != Score::win_in(Score::MAX_PLIES);
        let target = if is_deadline { target.earlier(-i32::from(self.plies)) } else { target };
        if self.turns { (-target).next() } else { target }
    }

    /// A score from below, as seen above.
    #[inline(always)]
    pub(super) fn up(self, score: Score) -> Score {
        let score = if self.turns { -score } else { score };
        if self.timed { score.earlier(self.plies.into()) } else { score }
    }

    /// Bounds from above, as seen below.
    pub(super) fn bounds_down(self, bounds: Bounds) -> Bounds {
        let below = |score: Score| {
            let score = if self.timed { score.earlier(-i32::from(self.plies)) } else { score };
            if self.turns { -score } else { score }.clamp(Score::MIN, Score::MAX)
        };
        let (one, other) = (below(bounds.lower), below(bounds.upper));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }

    /// Bounds from below, as seen above.
    pub(super) fn bounds_up(self, bounds: Bounds) -> Bounds {
        let (one, other) = (self.up(bounds.lower), self.up(bounds.upper));
        Bounds { lower: one.min(other), upper: one.max(other) }
    }
}

/// Refuses an outcome that a score cannot hold, or that the game has ruled out.
#[inline(always)]
pub(super) fn check_margin<G: Game>(game: &G, probe: &Probe<G::Move>) -> Result<(), Error> {
    let Some(outcome) = probe.over.filter(|outcome| outcome.winner().is_some()) else {
        return Ok(());
    };
    let (declared, limit) = (game.properties().max_margin, game.properties().margin_limit());
    match outcome.winning_margin() {
        Some(margin) if margin > limit => Err(Error::Margin { margin, limit }),
        None if declared.is_some() => Err(Error::Margin { margin: 0, limit }),
        _ => Ok(()),
    }
}
