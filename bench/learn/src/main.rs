//! Learns two games from their rules, a key and a board, and measures the result.

mod breakthrough;
mod connect_four;
mod fairy;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use secateur::Board;
use secateur_learn::{Learner, Model};

#[derive(Parser)]
struct Options {
    /// Holds Pons's sets in `connect4/`
    data: PathBuf,
    /// How long to learn each game
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// The games of each match
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// The time for each move of a match
    #[arg(long, default_value_t = 50)]
    millis: u64,
    /// Keep the models in this folder, and use those that it has
    #[arg(long)]
    models: Option<PathBuf>,
    /// Run only `breakthrough` or `connect4`
    #[arg(long, value_parser = ["breakthrough", "connect4"])]
    only: Option<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let is_wanted = |name| options.only.as_ref().is_none_or(|only| only == name);
    if is_wanted("breakthrough") {
        breakthrough::run(&options)?;
    }
    if is_wanted("connect4") {
        connect_four::run(&options)?;
    }
    Ok(())
}

impl Options {
    fn model<G: Board + Send + 'static>(&self, name: &str, start: &G) -> Result<Model> {
        let path = self.models.as_ref().map(|folder| folder.join(format!("{name}.model")));
        let model = if let Some(path) = path.as_ref().filter(|path| path.exists()) {
            Model::open(path)?
        } else {
            let learner = Learner::new().time(Duration::from_secs(self.seconds));
            path.into_iter().fold(learner, Learner::saving).learn(start)?
        };
        if let Some(last) = model.curve().last() {
            println!("{name}: learned from {} games in {:.0?}", last.games(), last.elapsed());
        }
        Ok(model)
    }
}
