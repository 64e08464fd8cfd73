//! `secateur solve`

mod report;

use std::time::Duration;

use secateur::solver::{Request, Solver, Spares};
use secateur_games::catalog::{self, BuiltIn, Visitor};

use crate::arguments;
use crate::batch::{Batch, Job, Share, Worker};
use crate::failure::Result;
use crate::output;
use report::Report;

/// Find the exact score, the best move and the best line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur solve connect4 4453
  secateur solve kalah:4,4 --all-moves
  secateur solve connect4:6x5 --outcome-only --time 10s
  secateur solve connect4 --file positions.txt --json

Scores are for the side to move. Stopped by a limit or Ctrl-C, it prints true bounds.")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Solve {
    #[command(flatten)]
    batch: Batch,
    /// Stop each position after this long, such as 250ms or 10s
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// Stop each position after this many nodes
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::whole::<u64>)]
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
    line: bool,
    /// Find only the best move, not the line after it
    #[arg(long, conflicts_with = "line")]
    no_line: bool,
}

impl Solve {
    pub fn run(self) -> Result {
        catalog::visit(&self.batch.game, &self)?
    }
}

impl Visitor for &Solve {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        let spares = Spares::new();
        self.batch.run(&start, |Share { threads, mib }| {
            let solver = Solver::new().table_mib(mib).threads(threads).spares(&spares);
            Solving { options: self, solver, threads, spares: &spares }
        })
    }
}

struct Solving<'a, G> {
    options: &'a Solve,
    solver: Solver<G>,
    threads: usize,
    spares: &'a Spares,
}

impl<G: BuiltIn> Worker<G> for Solving<'_, G> {
    const ACTIVITY: &'static str = "solving";

    fn answer(&mut self, job: &Job<'_, G>) -> Result<String> {
        let (options, game) = (self.options, job.record.position());
        let line = options.line || job.is_alone() && !options.no_line && !options.outcome_only;
        let mut request = Request::new()
            .outcome_only(options.outcome_only)
            .all_moves(options.all_moves)
            .line(line)
            .history(job.record.earlier())
            .stop(job.stop)
            .on_progress(|so_far| {
                // Most positions of a batch are over before a person could read this.
                if so_far.elapsed() >= Duration::from_millis(100) {
                    let known = report::describe(game, so_far.lower(), so_far.upper());
                    job.show(&format!("{known}; {} nodes", output::count(so_far.nodes())));
                }
            });
        if let Some(time) = options.time {
            request = request.time(time);
        }
        if let Some(nodes) = options.nodes {
            request = request.nodes(nodes);
        }
        if options.fresh {
            self.solver.clear();
        }
        let solution = self.solver.solve_with(game, request)?;
        let report = Report { job, solution, line, all_moves: options.all_moves };
        match (options.batch.json, job.is_alone()) {
            (true, _) => report.json(),
            (false, true) => Ok(report.page()),
            (false, false) => Ok(report.row()),
        }
    }
}

/// A worker that has run out of positions lends its threads to those still solving.
impl<G> Drop for Solving<'_, G> {
    fn drop(&mut self) {
        (0..self.threads).for_each(|_| self.spares.lend());
    }
}
