//! `secateur search`

use std::num::NonZeroUsize;
use std::time::Duration;

use secateur::engine::{self, Analysis, Engine, Level, Technique};
use secateur::{Notation, Score, Value};
use secateur_games::catalog::{self, BuiltIn, Visitor};
use serde::Serialize;

use crate::batch::{Batch, Job, Share, Worker};
use crate::failure::Result;
use crate::{arguments, output};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best move within a budget
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  secateur search othello f5d6 --time 250ms
  secateur search connect4 --depth 12 --lines 3
  secateur search chess 'r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq -'
  secateur search chess --file puzzles.epd --nodes 100000 --json

The first limit reached ends the search; with none, it takes a second. Ctrl-C prints the best so far.")]
pub struct Search {
    #[command(flatten)]
    batch: Batch,
    /// Search this many plies deep
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::whole::<u32>)]
    depth: Option<u32>,
    /// Stop each position after this many nodes
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::whole::<u64>)]
    nodes: Option<u64>,
    /// Stop each position after this long, such as 250ms or 10s
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// Find this many best moves, each with its line
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = arguments::positive::<NonZeroUsize>)]
    lines: Option<NonZeroUsize>,
    /// Strength, from 1 to 10
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true, value_parser = arguments::level)]
    level: Level,
    /// Draw lots among equal moves with this seed
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::whole::<u64>)]
    seed: Option<u64>,
    /// Turn off all that can change the value, which is then minimax's at the same depth
    #[arg(long)]
    no_lossy: bool,
    /// Turn off techniques, such as quiescence,null-move
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = arguments::parsed::<Technique>)]
    without: Vec<Technique>,
    /// Report each depth on standard error
    #[arg(long)]
    trace: bool,
}

impl Search {
    pub fn run(self) -> Result {
        catalog::visit(&self.batch.game, &self)?
    }

    fn limits<'a, G: BuiltIn>(&self) -> engine::Search<'a, G> {
        let unlimited = self.depth.is_none() && self.nodes.is_none();
        let search = engine::Search::new()
            .depth(self.depth.unwrap_or(u32::MAX))
            .nodes(self.nodes.unwrap_or(u64::MAX))
            .lines(self.lines.map_or(1, NonZeroUsize::get));
        match self.time.or(unlimited.then_some(DEFAULT_TIME)) {
            Some(time) => search.time(time),
            None => search,
        }
    }
}

impl Visitor for &Search {
    type Output = Result;

    fn visit<G: BuiltIn>(self, start: G) -> Result {
        self.batch.run(&start, |Share { threads, mib }| {
            let engine = Engine::new()
                .table_mib(mib)
                .threads(threads)
                .level(self.level)
                .lossy(!self.no_lossy);
            let engine = self.without.iter().copied().fold(engine, Engine::without);
            Searching { options: self, engine: self.seed.into_iter().fold(engine, Engine::seed) }
        })
    }
}

struct Searching<'a, G: BuiltIn> {
    options: &'a Search,
    engine: Engine<G>,
}

impl<G: BuiltIn> Worker<G> for Searching<'_, G> {
    const ACTIVITY: &'static str = "searching";

    fn answer(&mut self, job: &Job<'_, G>) -> Result<String> {
        let (options, game) = (self.options, job.record.position());
        let search =
            options.limits().history(job.record.earlier()).stop(job.stop).on_progress(|so_far| {
                let status = format!(
                    "depth {}: {}",
                    so_far.depth(),
                    valued_line(game, so_far.value(), so_far.line())
                );
                job.show(&status);
                if options.trace {
                    job.aside(|| output::note(&format!("{status}; {}", effort(so_far))));
                }
            });
        // An answer must not depend on which worker had which positions before.
        self.engine.clear();
        let analysis = self.engine.search(game, search)?;
        if options.batch.json {
            json(job, &analysis, options.lines.is_some())
        } else {
            Ok(text(job, &analysis))
        }
    }
}

fn text<G: BuiltIn>(job: &Job<'_, G>, analysis: &Analysis<G::Move>) -> String {
    let game = job.record.position();
    let mut rows = vec![("value", output::value(game, analysis.value(), analysis.is_proved()))];
    if let Some(mv) = analysis.best_move() {
        rows.push(("best move", game.move_name(mv)));
        rows.push(("line", game.line_names(analysis.line()).join(" ")));
    }
    rows.push(("depth", analysis.depth().to_string()));
    let others =
        analysis.lines().iter().skip(1).map(|line| valued_line(game, line.value(), line.moves()));
    if job.is_alone() {
        rows.push(("search", effort(analysis)));
        rows.extend(std::iter::once("next best").chain(std::iter::repeat("")).zip(others));
        output::page(game, &rows)
    } else {
        let facts = rows.iter().map(|(label, fact)| format!("{label} {fact}"));
        let facts: Vec<_> = facts.chain([effort(analysis)]).collect();
        output::row(job.text, &facts, others)
    }
}

fn valued_line<G: Notation>(game: &G, value: Value, line: &[G::Move]) -> String {
    format!("{} after {}", output::value(game, value, false), game.line_names(line).join(" "))
}

fn effort<M>(analysis: &Analysis<M>) -> String {
    output::effort(analysis.nodes(), analysis.elapsed())
}

#[derive(Serialize)]
struct Json<'a> {
    position: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_number: Option<usize>,
    #[serde(flatten)]
    best: LineJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<LineJson>>,
    proved: bool,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct LineJson {
    best_move: Option<String>,
    score: Option<i32>,
    win_in: Option<i32>,
    line: Vec<String>,
}

impl LineJson {
    fn new<G: Notation>(game: &G, value: Value, moves: &[G::Move]) -> Self {
        let line = game.line_names(moves);
        let score = value.score().map(Score::points).or(value.estimate());
        Self { best_move: line.first().cloned(), score, win_in: value.win_in(), line }
    }
}

fn json<G: BuiltIn>(
    job: &Job<'_, G>,
    analysis: &Analysis<G::Move>,
    with_lines: bool,
) -> Result<String> {
    let game = job.record.position();
    let lines = analysis.lines().iter().map(|line| LineJson::new(game, line.value(), line.moves()));
    output::json_line(&Json {
        position: job.text,
        line_number: job.line_number,
        best: LineJson::new(game, analysis.value(), analysis.line()),
        lines: with_lines.then(|| lines.collect()),
        proved: analysis.is_proved(),
        depth: analysis.depth(),
        nodes: analysis.nodes(),
        seconds: analysis.elapsed().as_secs_f64(),
    })
}
