//! `solve --strategy`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use secateur::internal::require_duel;
use secateur_front::strategies::{self, Claimed};
use secateur_front::{Found, Solver};
use secateur_strategy::{Export, ExportError, Strategy};

use crate::batch::Job;
use crate::failure::{Failure, Result};
use crate::interrupt::Interrupt;
use crate::{arguments, output};

#[derive(clap::Args)]
pub struct StrategyFile {
    /// Write a strategy that secures the win or the draw; for a loss, the opponent's
    #[arg(long = "strategy", id = "strategy", value_name = "OUT", conflicts_with_all = ["file", "nodes"])]
    path: Option<PathBuf>,
    /// Make the strategy secure the exact score
    #[arg(long, requires = "strategy")]
    exact_strategy: bool,
    /// Give up on a strategy with more positions than this [default: 5,000,000]
    #[arg(long, value_name = "N", requires = "strategy", value_parser = |text: &str| arguments::up_to(text, Strategy::MAX_POSITIONS))]
    max_positions: Option<usize>,
}

impl StrategyFile {
    /// Finds what would keep the file from being written before the work, and not after it.
    pub fn check(&self, game: &Found) -> Result {
        let Some(path) = &self.path else { return Ok(()) };
        require_duel(game.start.game(), "a strategy", "solve it without one")?;
        game.start.game().require_equality().map_err(Failure::input)?;
        output::check_writable(path)
    }

    /// Writes the file, if one was asked for.
    pub fn write(
        &self,
        solver: &mut Solver,
        game: &str,
        job: &Job<'_>,
        time: Option<Duration>,
        interrupt: &Interrupt,
    ) -> Result<Option<Claimed>> {
        let Some(path) = &self.path else { return Ok(None) };
        let mut shown = Instant::now();
        let export = strategies::export(game)
            .position(job.text)
            .exact(self.exact_strategy)
            .stop(job.stop)
            .on_progress(move |positions| {
                if shown.elapsed() >= Duration::from_millis(100) {
                    job.show(&format!(
                        "{} positions of the strategy",
                        output::count(positions as u64)
                    ));
                    shown = Instant::now();
                }
            });
        let export = time.into_iter().fold(export, Export::time);
        let export = self.max_positions.into_iter().fold(export, Export::max_positions);
        let exported = solver.export(&job.position, export);
        interrupt.check()?;
        let strategy = exported.map_err(|error| {
            let remedy = match error {
                ExportError::TooLarge { .. } => "; --max-positions allows more",
                _ => "",
            };
            Failure::input(format!("{} was not written: {error}{remedy}", path.display()))
        })?;
        strategy.save(path).map_err(Failure::input)?;
        Ok(Some(Claimed::new(job.position.game(), &strategy)))
    }
}
