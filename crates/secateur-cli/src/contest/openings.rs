//! Where the games of a match start.

use std::path::{Path, PathBuf};

use secateur::{Notation, Record};
use secateur_front::matches::{self, MAX_OPENINGS};
use secateur_front::words;

use crate::failure::{Failure, Result};
use crate::{arguments, input};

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
pub struct Openings<G: Notation> {
    pub records: Vec<Record<G>>,
    /// Each as a `POSITION`.
    pub texts: Vec<String>,
}

impl Source {
    pub fn openings<G: Notation>(&self, start: &G, games: usize, seed: u64) -> Result<Openings<G>> {
        if let Some(path) = &self.openings {
            return read(start, path);
        }
        let plies = self.random_plies.into();
        let records = matches::openings(start, plies, games, seed);
        if records.is_empty() {
            let cause = format!("random games end within {plies} plies: lower --random-plies");
            return Err(Failure::input(cause));
        }
        let texts = records.iter().map(|record| words::moves_played(record).join(" ")).collect();
        Ok(Openings { records, texts })
    }
}

fn read<G: Notation>(start: &G, path: &Path) -> Result<Openings<G>> {
    let (mut records, mut texts) = (Vec::new(), Vec::new());
    let mut bytes = 0;
    for line in input::entries(path)?.take(MAX_OPENINGS) {
        let line = line?;
        let text = start.strip_answer(&line.text).trim();
        bytes += text.len();
        let record = if bytes > MAX_MEGABYTES * 1_000_000 {
            Err(Failure::input(format!(
                "the openings are too long: the most is {MAX_MEGABYTES} MB"
            )))
        } else {
            unfinished(start, text)
        };
        let place = format!("{}, line {}", input::name(path), line.number);
        records.push(record.map_err(|failure| failure.within(place))?);
        texts.push(text.to_owned());
    }
    if records.is_empty() {
        return Err(Failure::input(format!("{} holds no position", input::name(path))));
    }
    Ok(Openings { records, texts })
}

fn unfinished<G: Notation>(start: &G, text: &str) -> Result<Record<G>> {
    let record = input::record(start, Some(text))?;
    if record.outcome().is_some() {
        return Err(Failure::input("the game is already over"));
    }
    Ok(record)
}
