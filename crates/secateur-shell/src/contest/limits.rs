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
    /// The time for the game.
    pub base: Duration,
    /// The time that each move adds.
    pub increment: Duration,
}

impl TimeControl {
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let time = |text: &str| {
            let seconds =
                text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            seconds.or_else(|| arguments::duration(text).ok())
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (time(base.trim()), time(increment.trim())) {
            (Some(Duration::ZERO), _) => {
                Err("the clock must start with some time on it".to_owned())
            }
            (Some(base), Some(increment)) => Ok(Self { base, increment }),
            _ => {
                Err("write the time for a game and for a move, such as 5s+50ms or 5+0.05"
                    .to_owned())
            }
        }
    }
}

/// In seconds, as PGN has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}
