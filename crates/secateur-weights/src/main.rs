//! Makes the weights of the built-in games. `train.rs` is the method, and each game's file says
//! what is its own.

mod chess;
mod connect4;
mod file;
mod kalah;
mod network;
mod othello;
mod saved;
mod search;
mod subject;
#[cfg(test)]
mod tests;
mod train;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Parser;
use fastrand::Rng;
use secateur_arena::{Entrant, Match, random_openings};

use search::searcher;
use subject::Subject;
use train::{Course, Sample};

/// Makes a built-in game's weights by self-play
#[derive(Parser)]
#[command(bin_name = "cargo xtask weights")]
struct Command {
    game: Name,
    /// How many games to learn from, in place of the full number
    #[arg(long)]
    games: Option<NonZeroUsize>,
    /// Start from the game's present weights, and not from nothing
    #[arg(long)]
    carry_on: bool,
    /// Learn from the games of chess that `secateur match --pgn` has saved, and play none
    #[arg(long, value_name = "PGN", conflicts_with = "games")]
    study: Option<PathBuf>,
    /// Write this file, and leave the game's own as it is
    #[arg(long)]
    out: Option<PathBuf>,
    /// Then play so many games against the present weights, at 2,000 nodes a move
    #[arg(long = "match", value_name = "GAMES")]
    trial: Option<NonZeroUsize>,
    /// Chooses the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// All cores by default. The weights do not depend on it
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Chess,
    Connect4,
    Kalah,
    Othello,
}

fn main() -> Result<()> {
    let command = Command::parse();
    match command.game {
        Name::Chess => {
            command.run::<chess::Sums, _>(command.study.as_deref().map(saved::read).transpose()?)
        }
        _ if command.study.is_some() => bail!("only chess can learn from saved games"),
        Name::Connect4 => command.run::<connect4::Network, _>(None),
        Name::Kalah => command.run::<kalah::Network, _>(None),
        Name::Othello => command.run::<othello::Patterns, _>(None),
    }
}

impl Command {
    fn run<S: Subject<W>, const W: usize>(
        &self,
        saved: Option<Vec<Sample<S::Game>>>,
    ) -> Result<()> {
        let threads = self.threads.or(std::thread::available_parallelism().ok());
        let threads = secateur::internal::usable_threads(threads.map_or(1, usize::from));
        let (home, mut random) = (file::home::<S, W>(), Rng::with_seed(self.seed));
        let present = (self.carry_on || self.trial.is_some()).then(|| file::read(&home));
        let present = present.transpose()?.unwrap_or_default();
        let out = self.out.as_ref().unwrap_or(&home);
        let games = self.games.map_or(S::RECIPE.games, usize::from);
        // Large steps would undo what the weights know already.
        let (origin, rate) = if self.carry_on {
            (S::unround(&present), S::RECIPE.rate / 10.0)
        } else {
            (S::untaught(&mut random), S::RECIPE.rate)
        };
        file::check_writable(out)?;
        let course = Course { games, rate, threads };
        let body = match saved {
            Some(samples) => course.review::<S, W>(&origin, &samples, &mut random),
            None => course.run::<S, W>(&origin, &mut random, |played, error| {
                eprintln!(
                    "{played} games: the last were misjudged by {error:.3} (root mean square)"
                );
            })?,
        };
        file::write::<S, W>(out, &body)?;
        eprintln!("wrote {}", out.display());
        self.trial.map_or(Ok(()), |games| trial::<S, W>([&body, &present], games.get(), threads))
    }
}

fn trial<S: Subject<W>, const W: usize>(
    bodies: [&[u8]; 2],
    games: usize,
    threads: usize,
) -> Result<()> {
    let [new, old] = bodies.map(|body| {
        let weights = Arc::new(S::load(body));
        Entrant::from_fn(S::NAME, move |turn| {
            let analysis = searcher(&*weights, 2_000)(turn.position(), turn.record().history());
            analysis.expect("the built-in games are sound").line()[0].clone()
        })
    });
    let openings = random_openings(&S::Game::default(), 6, games.div_ceil(2), 0);
    let standing = Match::new(openings).games(games).threads(threads).play(&new, &old)?;
    println!("the new weights against the old: {standing}");
    Ok(())
}
