//! Where the games of a match start.

use std::path::{Path, PathBuf};

use secateur::{Notation, Record};
use secateur_front::matches::{self, MAX_OPENINGS};
use secateur_front::words;

use crate::failure::{Failure, Result};
use crate::{arguments, input};

#[derive(clap::Args)]
pub struct Source {
    /// Positions to start from, one a line, in order [default: random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of the random openings
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    #[arg(value_parser = arguments::whole::<u8>)]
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
    for line in input::entries(path)?.take(MAX_OPENINGS) {
        let line = line?;
        let text = start.strip_answer(&line.text).trim();
        let record = input::record(start, Some(text)).and_then(|record| {
            let over = || Failure::input("the game is already over");
            record.outcome().is_none().then_some(record).ok_or_else(over)
        });
        let place = format!("{}, line {}", input::name(path), line.number);
        records.push(record.map_err(|failure| failure.within(place))?);
        texts.push(text.to_owned());
    }
    if records.is_empty() {
        return Err(Failure::input(format!("{} holds no position", input::name(path))));
    }
    Ok(Openings { records, texts })
}
