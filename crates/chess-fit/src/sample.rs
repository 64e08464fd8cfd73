//! A position from self-play, as a line of text.

use std::path::Path;
use std::str::FromStr;
use std::{fmt, fs};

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

/// The games in a file that `play` wrote.
pub fn read_games(path: &Path) -> Result<Vec<Vec<Sample>>, Error> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (mut games, mut game) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        if line.trim().is_empty() {
            games.push(std::mem::take(&mut game));
        } else {
            game.push(line.parse().with_context(|| format!("{}, line {number}", path.display()))?);
        }
    }
    Ok(games)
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
