//! How long the players think.

use std::fmt;
use std::time::Duration;

use crate::arguments;

/// The limits on each move.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The depth of each move, for a player with no limit of its own
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u32>)]
    pub depth: Option<u32>,
    /// The nodes for each move, for a player with no limit of its own
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    pub nodes: Option<u64>,
    /// The time for each move, for a player with no limit of its own [default: 20ms if there is
    /// no other limit]
    #[arg(long, value_name = "T", value_parser = arguments::duration)]
    pub time: Option<Duration>,
}

impl Limits {
    /// These limits if there are any, or else the match's, or else a short time.
    pub(crate) fn or(self, of_the_match: Self, has_clock: bool) -> Self {
        let fallback =
            Self { time: (!has_clock).then_some(Duration::from_millis(20)), ..Self::default() };
        [self, of_the_match]
            .into_iter()
            .find(|limits| *limits != Self::default())
            .unwrap_or(fallback)
    }
}

/// Each side's clock.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    /// The time is given again after every so many moves, or never if this is zero.
    pub moves: u32,
    /// The time for those moves, or for the game.
    pub base: Duration,
    /// The time that each move adds.
    pub increment: Duration,
}

impl TimeControl {
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (moves.trim().parse().ok().filter(|moves| *moves > 0), times),
            None => (Some(0), text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        match (moves, time(base.trim()), time(increment.trim())) {
            (_, Some(Duration::ZERO), _) => {
                Err("the clock must start with some time on it".to_owned())
            }
            (Some(moves), Some(base), Some(increment)) => Ok(Self { moves, base, increment }),
            _ => Err("write the time for a game and for a move, such as 5s+50ms or 5+0.05, \
                      or 40/60 for 40 moves in 60 seconds"
                .to_owned()),
        }
    }
}

/// Reads `90`, `1:30` or `90s`.
fn time(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = seconds.parse().ok().and_then(|count| Duration::try_from_secs_f64(count).ok());
    let minutes = minutes.parse::<u32>().ok().map(|count| Duration::from_secs(60) * count);
    let plain = minutes.zip(seconds).and_then(|(minutes, seconds)| minutes.checked_add(seconds));
    plain.or_else(|| arguments::duration(text).ok())
}

/// In seconds, as PGN has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (base, increment) = (self.base.as_secs_f64(), self.increment.as_secs_f64());
        match self.moves {
            0 => write!(f, "{base}+{increment}"),
            moves if self.increment.is_zero() => write!(f, "{moves}/{base}"),
            moves => write!(f, "{moves}/{base}+{increment}"),
        }
    }
}
