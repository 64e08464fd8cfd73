//! `secateur solve`

mod book;
mod report;
mod strategy;

use std::io::{self, Write};
use std::time::Duration;

use secateur_front::{Solver, Solving};

use crate::arguments::{self, DatabaseFile, ModelFile};
use crate::batch::{Batch, Job, Share, Worker};
use crate::failure::Result;
use crate::interrupt::Interrupt;
use crate::output;
use crate::program::Program;
use book::{BookFile, Gathering};
use strategy::StrategyFile;

/// Find the exact score, the best move and the best line
#[derive(clap::Args)]
#[command(after_help = "\
Scores are for the side to move. Stopped by a limit or Ctrl-C, it prints true bounds.")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Solve {
    #[command(flatten)]
    batch: Batch,
    /// Stop each position after this long, such as 250ms or 10s
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// Stop each position after this many nodes
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    nodes: Option<u64>,
    /// Empty the table before each position
    #[arg(long)]
    fresh: bool,
    /// Also solve every legal move
    #[arg(long)]
    all_moves: bool,
    /// Find only win, draw or loss, which is faster
    #[arg(long)]
    outcome_only: bool,
    /// Find the best line for the positions of a file too
    #[arg(long, conflicts_with = "outcome_only")]
    best_line: bool,
    /// Find only the best move, not the line after it
    #[arg(long, conflicts_with = "best_line")]
    no_best_line: bool,
    #[command(flatten)]
    model: ModelFile,
    #[command(flatten)]
    database: DatabaseFile,
    #[command(flatten)]
    book: BookFile,
    #[command(flatten)]
    strategy: StrategyFile,
}

impl Solve {
    pub fn run(self, program: &Program) -> Result {
        let game = program.game(&self.batch.game)?;
        self.strategy.check(&game)?;
        let (model, database) = (self.model.open(&game.start)?, self.database.open(&game)?);
        let book = self.book.open(&game)?;
        let solved =
            self.batch.run(&game.start, &program.interrupt, |Share { threads, mib, spares }| {
                Hand {
                    options: &self,
                    name: &game.name,
                    interrupt: &program.interrupt,
                    solver: Solver::new(*threads, *mib)
                        .spares(spares)
                        .model(model.clone())
                        .database(database.clone()),
                    book: book.as_ref(),
                }
            });
        // What was proved before a bad line or Ctrl-C is still true.
        book.map_or(Ok(()), Gathering::save).and(solved)
    }
}

struct Hand<'a> {
    options: &'a Solve,
    /// The game's.
    name: &'a str,
    interrupt: &'a Interrupt,
    solver: Solver,
    book: Option<&'a Gathering<'a>>,
}

impl Worker for Hand<'_> {
    const ACTIVITY: &'static str = "solving";

    fn answer(&mut self, job: &Job<'_>) -> Result<String> {
        let &Solve { time, nodes, fresh, all_moves, outcome_only, best_line, no_best_line, .. } =
            self.options;
        let line = best_line || job.is_alone() && !no_best_line && !outcome_only;
        let asked = Solving {
            time,
            nodes,
            stop: job.stop.clone(),
            outcome_only,
            all_moves,
            line,
            target: None,
        };
        if fresh {
            self.solver.clear();
        }
        let solved = self.solver.solve(&job.position, &asked, &mut |so_far| {
            // Most positions of a batch are over before a person could read this.
            if so_far.elapsed() >= Duration::from_millis(100) {
                let known = job.position.known(so_far.lower(), so_far.upper()).words;
                let nodes = output::count(so_far.nodes());
                job.show(&format!("{known}; {nodes} nodes{}", report::time_left(so_far)));
            }
        })?;
        self.book.map_or(Ok(()), |book| book.add(&self.solver, job))?;
        let Solve { batch, strategy, .. } = self.options;
        let describe = |strategy| match (batch.json, job.is_alone()) {
            (true, _) => report::json(job, &solved, strategy),
            (false, true) => Ok(report::page(job, &solved, strategy)),
            (false, false) => Ok(report::row(job, &solved)),
        };
        match strategy.write(&mut self.solver, self.name, job, time, self.interrupt) {
            Ok(claimed) => describe(claimed.as_ref()),
            Err(failure) => {
                // The score may have taken long, and is still true.
                let text = describe(None)?;
                job.aside(|| writeln!(io::stdout(), "{text}"))?;
                Err(failure)
            }
        }
    }
}
