//! A position from self-play, as a line of text.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, bail, ensure};
use secateur_games::Chess;

/// A quiet position and what became of it, for White.
pub struct Sample {
    pub position: Chess,
    /// What the search made of it.
    pub value: i32,
    /// The points that the game gave: 0, 0.5 or 1.
    pub result: f32,
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} | {}", self.position.fen(), self.value, self.result)
    }
}

impl FromStr for Sample {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let [fen, value, result] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            bail!("expected `FEN | VALUE | RESULT`");
        };
        let result = result.parse().context("the result is not a number")?;
        ensure!((0.0..=1.0).contains(&result), "the result {result} is not between 0 and 1");
        let value = value.parse().context("the value is not a whole number")?;
        Ok(Self { position: Chess::from_fen(fen)?, value, result })
    }
}
