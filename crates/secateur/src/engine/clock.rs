//! How long to think.

use std::time::Duration;

use crate::Stop;

/// A player's clock, of which the engine decides how much to spend on a move.
///
/// ```
/// use std::time::Duration;
/// use secateur::engine::Clock;
///
/// let blitz = Clock::new(Duration::from_secs(180)).increment(Duration::from_secs(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Clock {
    left: Duration,
    increment: Duration,
    moves_to_go: Option<u32>,
    overhead: Duration,
}

impl Clock {
    /// The time left is shared out as if this many moves remained, at every move.
    const MOVES_PLANNED: u32 = 22;
    /// A hard move may take this many times its share.
    const MOST_SHARES: u32 = 6;
    /// Some clients hold back a reserve of their own, and report a clock that has all but run out.
    /// So any move may take this part of the increment, up to [`Self::MOST_ON_CREDIT`].
    const CREDIT_PARTS: u32 = 200;
    const MOST_ON_CREDIT: Duration = Duration::from_millis(5);

    /// A clock with this much time left for the rest of the game.
    pub fn new(left: Duration) -> Self {
        let overhead = Duration::from_millis(20);
        Self { left, increment: Duration::ZERO, moves_to_go: None, overhead }
    }

    /// The time added after each move.
    pub fn increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// The time left is for this many moves, this one included.
    pub fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: Some(moves.max(1)), ..self }
    }

    /// The time that each move loses outside the search, as to a network: 20 ms by default.
    pub fn overhead(self, overhead: Duration) -> Self {
        Self { overhead, ..self }
    }

    /// A move's share of the time, and the most that it may take.
    fn allot(self) -> (Duration, Duration) {
        let moves = self.moves_to_go.unwrap_or(u32::MAX).min(Self::MOVES_PLANNED);
        let usable = self.left.saturating_sub(self.overhead);
        // Setting aside every planned move's overhead leaves a reserve for a busy machine's pauses.
        // Half as much will do if the increment refills it.
        let reserved = if self.increment > self.overhead { moves.div_ceil(2) } else { moves };
        let planned = usable
            .saturating_add(self.increment.saturating_mul(moves - 1))
            .saturating_sub(self.overhead.saturating_mul(reserved))
            .max(usable / 4);
        let most = if moves == 1 { usable / 4 * 3 } else { usable / 3 };
        let share = (planned / moves).min(most);
        (share, share.saturating_mul(Self::MOST_SHARES).min(most))
    }
}

/// A move that has not been searched loses as surely as a fallen flag. So on any clock the first
/// depth may take this long.
const FIRST_DEPTH: Duration = Duration::from_millis(100);

/// The limits on time of a running search. Times are counted from its start.
#[derive(Clone)]
pub(super) struct Timer {
    share: Option<Duration>,
    most: Option<Duration>,
    /// What stands in for `most` until the first depth is finished, if it is more.
    grace: Duration,
    /// Until this is stopped, the time is the opponent's.
    ponder: Option<Stop>,
    running_since: Duration,
}

impl Timer {
    pub(super) fn new(time: Option<Duration>, clock: Option<Clock>, ponder: Option<Stop>) -> Self {
        let on_credit = |clock: Clock| {
            let credit = (clock.increment / Clock::CREDIT_PARTS).min(Clock::MOST_ON_CREDIT);
            let (share, most) = clock.allot();
            (share.max(credit), most.max(credit))
        };
        let (share, most) = clock.map(on_credit).unzip();
        let most = most.into_iter().chain(time).min();
        let grace = time.unwrap_or(FIRST_DEPTH).min(FIRST_DEPTH);
        Self { share, most, grace, ponder, running_since: Duration::ZERO }
    }

    /// How long the search may still take.
    pub(super) fn left(&mut self, now: Duration) -> Duration {
        let most = self.most.filter(|_| self.is_running(now));
        most.map_or(Duration::MAX, |most| {
            most.max(self.grace).saturating_sub(now.saturating_sub(self.running_since))
        })
    }

    /// Whether the clock's time is better kept than spent on another depth, now that one is
    /// finished. `difficulty` is 1 for an ordinary move. Pondering counts, since it was spent on
    /// this position.
    pub(super) fn has_thought_enough(&mut self, now: Duration, difficulty: f64) -> bool {
        // The next depth takes about half as long as all before it, and many moves are easy.
        const START_WITHIN: f64 = 0.85;
        self.grace = Duration::ZERO;
        self.is_running(now)
            && self.share.is_some_and(|share| {
                now.as_secs_f64() >= share.as_secs_f64() * START_WITHIN * difficulty
            })
    }

    /// A timer that runs out after this `part` of an ordinary move's time, however hard the move.
    pub(super) fn part(&self, part: f64) -> Self {
        let planned = self.share.into_iter().chain(self.most).min();
        let scaled = |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * part).ok();
        Self { share: None, most: planned.and_then(scaled), grace: Duration::ZERO, ..self.clone() }
    }

    /// Leaves a search that has a limit on time only a glance, since its choice is settled. That
    /// still gives a value to report.
    pub(super) fn hurry(&mut self) {
        const GLANCE: Duration = Duration::from_millis(50);
        self.most = self.most.map(|most| most.min(GLANCE));
    }

    /// The [`part`](Self::part) with which a search begins. It does not wait for a ponder hit.
    pub(super) fn first_part(&self, part: f64) -> Self {
        let grace = if self.share.is_some() { self.grace } else { Duration::ZERO };
        Self { ponder: None, grace, ..self.part(part) }
    }

    /// Whether this `part` of an ordinary move's time is spent.
    pub(super) fn has_spent(&mut self, now: Duration, part: f64) -> bool {
        self.is_running(now) && self.part(part).left(now).is_zero()
    }

    fn is_running(&mut self, now: Duration) -> bool {
        if self.ponder.take_if(|hit| hit.is_stopped()).is_some() {
            self.running_since = now;
        }
        self.ponder.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn a_long_game_of_the_hardest_moves_never_runs_out_of_time() {
        let mut left = 5000 * MS;
        for _ in 0..1000 {
            let (_, most) = Clock::new(left).increment(50 * MS).allot();
            left = left.checked_sub(most + 20 * MS).expect("lost on time") + 50 * MS;
        }
    }

    #[test]
    fn no_clock_allots_more_than_it_has() {
        let times = [Duration::ZERO, MS, 21 * MS, 900 * MS, Duration::MAX];
        for (left, increment) in times.into_iter().flat_map(|left| times.map(|more| (left, more))) {
            for moves in [0, 1, 2, 40, u32::MAX] {
                let (share, most) =
                    Clock::new(left).increment(increment).moves_to_go(moves).allot();
                assert!(share <= most && most <= left.saturating_sub(20 * MS));
                assert_eq!(share.is_zero(), left <= 20 * MS);
            }
        }
    }

    #[test]
    fn pondering_is_free_until_the_hit() {
        let hit = Stop::new();
        let mut timer = Timer::new(Some(10 * MS), Some(Clock::new(999 * MS)), Some(hit.clone()));
        assert_eq!(timer.left(500 * MS), Duration::MAX);
        assert!(!timer.has_thought_enough(500 * MS, 1.0));
        hit.stop();
        assert_eq!(timer.left(600 * MS), 10 * MS);
        assert_eq!(timer.left(607 * MS), 3 * MS);
        assert!(timer.has_thought_enough(607 * MS, 1.0));
    }
}
