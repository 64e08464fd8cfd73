//! `secateur search`

use std::num::NonZeroUsize;
use std::time::Duration;

use secateur::engine::{Level, Rivals, Technique};
use secateur_front::{Engine, EngineSettings, Line, Searched, Searching, words};

use crate::arguments::{self, DatabaseFile, ModelFile};
use crate::batch::{Batch, Job, Share, Worker};
use crate::failure::Result;
use crate::output;
use crate::program::Program;

/// Find the best move within a budget
#[derive(clap::Args)]
#[command(after_help = "\
The first limit reached ends the search; with none, it takes a second. Ctrl-C prints the best so far.")]
pub struct Search {
    #[command(flatten)]
    batch: Batch,
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u32>)]
    depth: Option<u32>,
    /// Stop each position after this many nodes
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    nodes: Option<u64>,
    /// Stop each position after this long, such as 250ms or 10s
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    model: ModelFile,
    #[command(flatten)]
    database: DatabaseFile,
    /// Find this many best moves, each with its line
    #[arg(long, value_name = "K", value_parser = arguments::positive::<NonZeroUsize>)]
    lines: Option<NonZeroUsize>,
    /// Strength, from 1 to 10
    #[arg(long, value_name = "N", default_value = "10", value_parser = arguments::level)]
    level: Level,
    /// Draw lots among equal moves with this seed
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    seed: Option<u64>,
    /// Turn off all that can change the value, which is then minimax's at the same depth
    #[arg(long)]
    no_lossy: bool,
    /// Turn off techniques, such as quiescence,null-move
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = arguments::parsed::<Technique>)]
    without: Vec<Technique>,
    /// With more players, what to expect of the others: paranoid, best-reply or maxn
    #[arg(long, value_name = "NAME", value_parser = arguments::parsed::<Rivals>)]
    rivals: Option<Rivals>,
    /// Report each depth on standard error
    #[arg(long)]
    trace: bool,
}

impl Search {
    pub fn run(self, program: &Program) -> Result {
        let game = program.game(&self.batch.game)?;
        let (model, database) = (self.model.open(&game.start)?, self.database.open(&game)?);
        self.batch.run(&game.start, &program.interrupt, |Share { threads, mib, spares }| {
            let engine = Engine::new(EngineSettings {
                threads: *threads,
                hash_mib: *mib,
                level: self.level,
                seed: self.seed,
                lossy: !self.no_lossy,
                rivals: self.rivals,
                without: self.without.clone(),
                model: model.clone(),
                database: database.clone(),
            });
            Hand { options: &self, engine: engine.spares(spares) }
        })
    }
}

struct Hand<'a> {
    options: &'a Search,
    engine: Engine,
}

impl Worker for Hand<'_> {
    const ACTIVITY: &'static str = "searching";

    fn answer(&mut self, job: &Job<'_>) -> Result<String> {
        let &Search { depth, nodes, time, lines, trace, .. } = self.options;
        let lines = lines.map(NonZeroUsize::get);
        let stop = job.stop.clone();
        let asked = Searching { depth, nodes, time, stop, lines, ..Searching::default() };
        let report = |so_far: &Searched| {
            let status = format!("depth {}: {}", so_far.depth, valued(&so_far.best));
            job.show(&status);
            if trace {
                job.aside(|| output::note(&format!("{status}; {}", effort(so_far))));
            }
        };
        // An answer must not depend on which worker had which positions before.
        self.engine.clear();
        let searched = self.engine.search(&job.position, &asked, Some(&report))?;
        Ok(if self.options.batch.json { job.json(&searched)? } else { text(job, &searched) })
    }
}

fn text(job: &Job<'_>, searched: &Searched) -> String {
    let best = &searched.best;
    let mut rows = vec![("value", best.words.clone())];
    rows.extend(
        words::basis(job.position.game(), searched.basis).map(|basis| ("basis", basis.to_owned())),
    );
    if let Some(mv) = &best.best_move {
        rows.push(("best move", mv.clone()));
        rows.push(("line", best.moves.join(" ")));
    }
    rows.push(("depth", searched.depth.to_string()));
    let others = searched.lines.iter().flatten().skip(1).map(valued);
    if job.is_alone() {
        rows.push(("search", effort(searched)));
        rows.extend(std::iter::once("next best").chain(std::iter::repeat("")).zip(others));
        output::page(&job.position, &rows)
    } else {
        let facts = rows.iter().map(|(label, fact)| format!("{label} {fact}"));
        let facts: Vec<_> = facts.chain([effort(searched)]).collect();
        output::row(&job.label(), &facts, others)
    }
}

fn valued(line: &Line) -> String {
    let after = if line.moves.is_empty() { "" } else { " after " };
    format!("{}{after}{}", line.words, line.moves.join(" "))
}

fn effort(searched: &Searched) -> String {
    output::effort(searched.nodes, searched.seconds)
}
