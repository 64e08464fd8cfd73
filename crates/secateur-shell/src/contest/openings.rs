//! Where the games of a match start.

use std::path::{Path, PathBuf};

use secateur::Record;
use secateur_front::matches::{self, MAX_OPENINGS};
use secateur_front::{AnyGame, Position, words};

use crate::failure::{Failure, Result};
use crate::{arguments, input, output};

/// An opening keeps every position of its past, so their number alone does not bound the memory.
const MAX_MEGABYTES: usize = 10;

#[derive(clap::Args)]
pub struct Source {
    /// Positions to start from, one a line, in order [default: random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of the random openings
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    #[arg(value_parser = arguments::plies)]
    random_plies: u8,
}

/// At least one opening.
pub struct Openings {
    pub records: Vec<Record<AnyGame>>,
    /// Each as a `POSITION`.
    pub texts: Vec<String>,
}

impl Source {
    pub fn openings(&self, start: &Position, games: usize, seed: u64) -> Result<Openings> {
        if let Some(path) = &self.openings {
            return read(start, path);
        }
        let plies = self.random_plies.into();
        let records =
            start.game().unless_failed(matches::openings(start.game(), plies, games, seed))?;
        if records.is_empty() {
            let cause = format!("random games end within {plies} plies: lower --random-plies");
            return Err(Failure::input(cause));
        }
        let texts = records.iter().map(|record| words::moves_played(record).join(" ")).collect();
        Ok(Openings { records, texts })
    }
}

fn read(start: &Position, path: &Path) -> Result<Openings> {
    let (mut records, mut texts) = (Vec::new(), Vec::new());
    let mut bytes = 0;
    for entry in input::Listing::new(start).read(input::lines(path)?).take(MAX_OPENINGS) {
        let entry = entry.map_err(|error| input::unreadable(path, &error))?;
        let place = format!("{}, line {}", input::name(path), entry.number);
        if let Some(warning) = entry.warning {
            output::warn(&format!("{place}: {warning}"));
        }
        let text = entry.text.map_err(|cause| Failure::input(cause).within(&place))?;
        bytes += text.len();
        let record = if bytes > MAX_MEGABYTES * 1_000_000 {
            Err(Failure::input(format!(
                "the openings are too long: the most is {MAX_MEGABYTES} MB"
            )))
        } else {
            unfinished(start, &text)
        };
        records.push(record.map_err(|failure| failure.within(place))?);
        texts.push(text);
    }
    if records.is_empty() {
        return Err(Failure::input(format!("{} holds no position", input::name(path))));
    }
    Ok(Openings { records, texts })
}

fn unfinished(start: &Position, text: &str) -> Result<Record<AnyGame>> {
    let position = input::position(start, Some(text))?;
    if position.outcome().is_some() {
        return Err(Failure::input("the game is already over"));
    }
    Ok(position.record().clone())
}
