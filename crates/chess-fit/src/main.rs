//! Fits the weights of the chess evaluation to the engine's own games.

mod fit;
mod model;
mod sample;
mod selfplay;
mod weights;

use clap::Parser;

/// Fits the weights of the chess evaluation to the engine's own games
#[derive(Parser)]
enum Command {
    Play(selfplay::Play),
    Fit(fit::Fit),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Play(play) => play.run(),
        Command::Fit(fit) => fit.run(),
    }
}
