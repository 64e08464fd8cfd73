//! Secateur's engine against the crate `minimax`, with the same rules, evaluation, table size and
//! time: a sweep of the peer's options, the time to equal depth, and matches, also of perfect play.

mod alternating;
mod depth;
mod games;
mod openings;
mod players;
mod stopwatch;
mod sweep;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use secateur_arena::{Entrant, Match};
use secateur_games::{Connect4, Kalah, Othello};

use alternating::Alternating;
use games::Subject;
use players::Setting;
use stopwatch::Stopwatch;

/// Secateur's engine against the crate `minimax`.
#[derive(Parser)]
struct Arguments {
    /// Not read: the openings are generated.
    data: PathBuf,
    /// What to measure, in this order.
    #[arg(default_values = ["depth", "match", "plain"])]
    sections: Vec<Section>,
    /// The games to compare on.
    #[arg(long, value_delimiter = ',', default_value = "connect4,kalah,othello")]
    game: Vec<Name>,
    /// The length of each match.
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// The time for each move.
    #[arg(long, default_value_t = 20)]
    millis: u64,
    /// Gives our side so many times as long, to show what more speed could gain.
    #[arg(long, default_value_t = 1)]
    odds: u32,
    /// The peer's options, in place of the best known.
    #[arg(long, value_delimiter = ',', num_args = 0..)]
    peer: Option<Vec<Setting>>,
    /// Chooses the openings. The sweep uses 1.
    #[arg(long, default_value_t = 2)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Finds the peer's best options, for the sections that follow.
    Sweep,
    /// The time to equal depth, without lossy pruning.
    Depth,
    /// A match in which our engine plays the built-in game, with all its hooks.
    Match,
    /// A match in which our engine is told no more than the peer.
    Plain,
    /// A match in which the solver plays, without a clock: the most that strength alone can take.
    Perfect,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    Connect4,
    Kalah,
    Othello,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    arguments.game.iter().try_for_each(|name| match name {
        Name::Connect4 => compare::<Connect4>(&arguments),
        Name::Kalah => compare::<Kalah>(&arguments),
        Name::Othello => compare::<Othello>(&arguments),
    })
}

fn compare<G: Subject>(arguments: &Arguments) -> Result<()> {
    let mut settings = arguments.peer.clone().unwrap_or_else(|| G::BEST_SETTINGS.to_vec());
    let time = Duration::from_millis(arguments.millis);
    for section in &arguments.sections {
        let (our_watch, peers_watch) =
            (Stopwatch::new(time * arguments.odds), Stopwatch::new(time));
        let ours: Entrant<G> = match section {
            Section::Sweep => {
                settings = sweep::best_settings::<G>()?;
                continue;
            }
            Section::Depth => {
                depth::time_to_depth::<G>(&settings)?;
                continue;
            }
            Section::Match => players::ours("secateur", &our_watch, |game| game, Some),
            Section::Perfect => players::perfect(&our_watch),
            Section::Plain => {
                players::ours("plain secateur", &our_watch, Alternating::new, |mv| mv)
            }
        };
        let openings = openings::level(arguments.games.div_ceil(2), arguments.seed)?;
        let standing = Match::new(openings).play(&ours, &players::peer(&settings, &peers_watch))?;
        println!("{}: {} against minimax {settings:?}: {standing}", G::NAME, ours.name());
        println!(
            "  processor time a move: {:.1?} and {:.1?}",
            our_watch.mean(),
            peers_watch.mean()
        );
        ensure!(standing.forfeits() == [0, 0], "some games were lost without being played out");
    }
    Ok(())
}
