//! Plays the engine, with no evaluation, against plain UCT on the same rules at equal time.

mod uct;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use bench_plain::{Breakthrough, Clobber, ConnectFour, Hex};
use clap::Parser;
use secateur::Game;
use secateur::engine::Engine;
use secateur_arena::{Entrant, Match, Searcher, Turn, random_openings};

#[derive(Parser)]
struct Options {
    /// Not used
    data: PathBuf,
    #[arg(long, default_value_t = 200)]
    games: usize,
    /// The time for each move
    #[arg(long, default_value_t = 5)]
    millis: u64,
    /// UCT's constant, for points from 0 to 1
    #[arg(long, default_value_t = 0.7)]
    curiosity: f32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only the games whose names contain this
    #[arg(long, default_value = "")]
    only: String,
}

fn main() -> Result<()> {
    let options = Options::parse();
    play::<ConnectFour>("Connect Four", &options)?;
    play::<Breakthrough<6, 6>>("Breakthrough 6x6", &options)?;
    play::<Hex<7>>("Hex 7x7", &options)?;
    play::<Clobber<5, 6>>("Clobber 5x6", &options)
}

fn play<G>(name: &str, options: &Options) -> Result<()>
where
    G: Game<Move: Send + Sync> + Default + Send + Sync + 'static,
{
    let Options { games, millis, curiosity, seed, ref only, .. } = *options;
    if !name.contains(only) {
        return Ok(());
    }
    let time = Duration::from_millis(millis);
    let engine = Entrant::new("engine", move || Ok(Searcher::new(Engine::new()).time(time)));
    let peer = Entrant::from_fn("UCT", move |turn: &Turn<'_, G>| {
        uct::choose(turn.position(), time, curiosity, turn.seed())
    });
    let openings = random_openings(&G::default(), 2, games / 2, seed);
    let standing = Match::new(openings).games(games).seed(seed).play(&engine, &peer)?;
    println!("| {name} | {standing} |");
    Ok(())
}
