//! `secateur review`

use std::fmt::Display;
use std::time::Duration;

use secateur::Notation;
use secateur_front::review::{Judged, Reviewed, Reviewing, review};
use secateur_front::{AnyGame, Position, words};

use crate::arguments::{self, ModelFile};
use crate::batch::{Batch, Job, Share, Worker};
use crate::failure::{Failure, Result};
use crate::output;
use crate::program::Program;

/// Score each move of a game beside the best move, and mark the mistakes
#[derive(clap::Args)]
#[command(after_help = "\
POSITION is the moves of the game. Scores are for the player who moved, and exact where the solver \
finishes within the limits. ? marks a mistake, and ?? one that gives away a win or a draw.")]
pub struct Review {
    #[command(flatten)]
    batch: Batch,
    /// Search each move this many plies deep
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u32>)]
    depth: Option<u32>,
    /// Stop each search after this many nodes
    #[arg(long, value_name = "N", value_parser = arguments::whole::<u64>)]
    nodes: Option<u64>,
    /// Stop each search after this long [default: 200ms if there is no other limit]
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = arguments::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    model: ModelFile,
    /// Mark a move that lowers the estimate by more than this, in the units of the game's
    /// evaluation or of the model [default: what a middling move loses]
    #[arg(long, value_name = "X", value_parser = margin)]
    margin: Option<f64>,
}

fn margin(text: &str) -> std::result::Result<f64, &'static str> {
    let margin = text.trim().parse().ok().filter(|margin| (0.0..f64::INFINITY).contains(margin));
    margin.ok_or("write a number from 0 up, such as 100 or 0.5")
}

impl Review {
    pub fn run(self, program: &Program) -> Result {
        let Self { ref batch, depth, nodes, time, ref model, margin } = self;
        let start = program.game(&batch.game)?.start;
        let model = model.open(&start)?;
        batch.run(&start, &program.interrupt, |Share { threads, mib, spares }| {
            let (threads, hash_mib, spares) = (*threads, *mib, spares.clone());
            let rest = Reviewing { model: model.clone(), ..Reviewing::default() };
            let asked = Reviewing { depth, nodes, time, margin, threads, hash_mib, spares, ..rest };
            Hand { asked, json: batch.json }
        })
    }
}

struct Hand {
    asked: Reviewing,
    json: bool,
}

impl Worker for Hand {
    const ACTIVITY: &'static str = "reviewing";

    fn answer(&mut self, job: &Job<'_>) -> Result<String> {
        let plies = job.position.plies();
        if plies == 0 {
            return Err(Failure::input("there is no move to review: give the moves of a game"));
        }
        self.asked.stop = job.stop.clone();
        let mut show = |done| job.show(&format!("{done} of {plies} moves"));
        let reviewed = review(&job.position, &self.asked, &AnyGame::move_name, &mut show)?;
        Ok(if self.json {
            job.json(&reviewed)?
        } else if job.is_alone() {
            format!("{}\n\n{}", job.position, text(&job.position, &reviewed))
        } else {
            let summary = summary(&job.position, &reviewed);
            output::row(&job.label(), &summary[..1], table(&job.position, &reviewed).into_iter())
        })
    }
}

/// A row for each move, and the count of mistakes.
pub fn text<M: Clone + Display>(position: &Position, reviewed: &Reviewed<M>) -> String {
    [table(position, reviewed), summary(position, reviewed)]
        .map(|rows| rows.join("\n"))
        .join("\n\n")
}

fn table<M: Clone + Display>(position: &Position, reviewed: &Reviewed<M>) -> Vec<String> {
    let sides = sides(position);
    let row = |judged: &Judged<M>| {
        let Judged { ply, played, best, words, .. } = judged.clone();
        let mark = ["", "? ", "?? "][usize::from(judged.mistake) + usize::from(judged.blunder)];
        let (name, better) = (played.mv.to_string(), best.mv.to_string());
        let [better, its_score] =
            if better == name { Default::default() } else { [better, best.words] };
        let side = sides[judged.player].clone();
        [ply.to_string(), side, name, played.words, better, its_score, format!("{mark}{words}")]
    };
    let heads = ["ply", "player", "move", "score", "better", "score", ""].map(str::to_owned);
    output::table(&std::iter::once(heads).chain(reviewed.moves.iter().map(row)).collect::<Vec<_>>())
}

fn summary<M>(position: &Position, reviewed: &Reviewed<M>) -> Vec<String> {
    let counts = reviewed.mistakes.iter().zip(sides(position));
    let counts: Vec<_> = counts.map(|(count, side)| format!("{count} by {side}")).collect();
    let stopped = if reviewed.complete { "" } else { " (stopped early)" };
    let margin = reviewed.margin.map(|margin| {
        format!("A move that lowers the estimate by more than {} counts as one.", margin as f32)
    });
    let count = format!("Mistakes: {}{stopped}", counts.join(", "));
    let mut worths = reviewed.moves.iter().flat_map(|judged| [&judged.best, &judged.played]);
    let basis = worths.find_map(|worth| words::basis(position.game(), worth.basis));
    let basis = basis.map(|basis| format!("Estimates rest on {basis}."));
    std::iter::once(count).chain(basis).chain(margin).collect()
}

fn sides(position: &Position) -> Vec<String> {
    (0..words::seats(position.game())).map(|seat| words::seat(position.game(), seat)).collect()
}
