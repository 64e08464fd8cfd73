//! `secateur database`, and the `verify` of its file.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use secateur::Stop;
use secateur_database::internal::Archive;
use secateur_database::{Builder, DatabaseError, Tally};
use secateur_front::{Found, Tabled};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::progress::Progress;
use crate::{arguments, output};

/// Solve a whole game or its endings backwards, and write every position's score
#[derive(clap::Args)]
#[command(after_help = "\
The work is kept in FILE.partial, so after Ctrl-C or a crash the same command carries on. Give the \
file to solve, search or play with --database, and check it with verify.")]
pub struct Database {
    game: String,
    /// For chess an ending such as KRvK, with all that it can turn into; for Kalah the most seeds
    /// in play; for a game that does not number its positions, one to start from
    #[arg(allow_hyphen_values = true, value_parser = arguments::operand)]
    #[expect(clippy::doc_markdown, reason = "it is printed as it stands")]
    material: Option<String>,
    /// The database's file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many threads work [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count)]
    threads: Option<usize>,
    /// Refuse a build that needs more memory, in MiB [default: all that is free]
    #[arg(long, value_name = "MIB", value_parser = arguments::positive::<NonZeroUsize>)]
    memory: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(flatten)]
    tabled: &'a Tabled,
    seconds: f64,
}

impl Database {
    pub fn run(self, program: &Program) -> Result {
        let (game, started, out) = (program.game(&self.game)?, Instant::now(), self.out.display());
        output::check_writable(&self.out)?;
        let (progress, stop) = (Progress::start("building"), Stop::new());
        let builder = builder(&game, self.threads, &progress).stop(&stop);
        let mut builder =
            self.memory.into_iter().map(NonZeroUsize::get).fold(builder, Builder::memory_mib);
        program.interrupt.stop_on_first(&stop);
        let built = game.build_database(
            self.material.as_deref().unwrap_or_default(),
            &mut builder,
            &self.out,
        );
        drop(builder);
        drop(progress);
        if let Err(DatabaseError::Stopped) = built {
            output::note(&format!("Stopped. The same command carries on from {out}.partial"));
        }
        let (tabled, seconds) = (Tabled::new(&game, &built?), started.elapsed().as_secs_f64());
        if self.json {
            return Ok(output::json(&Json {
                passed: None,
                message: None,
                tabled: &tabled,
                seconds,
            })?);
        }
        let bytes = output::count(tabled.bytes);
        print(&format!(
            "Solved {} in {seconds:.1} s: {out} has {bytes} bytes.\n{}",
            title(&tabled),
            text(&tabled)
        ))
    }
}

fn builder<'a>(game: &Found, threads: Option<usize>, progress: &'a Progress) -> Builder<'a> {
    let threads = game.start.game().threads(arguments::threads(threads));
    Builder::new().threads(threads).on_progress(|so_far| progress.show(&so_far.to_string()))
}

/// Verifies a database of the game that the user has `asked` for, or else of the one that it names.
pub fn verify(path: &Path, asked: Option<&str>, json: bool, program: &Program) -> Result {
    let (archive, started) = (Arc::new(Archive::open(path)?), Instant::now());
    let game = match asked {
        Some(name) => program.game(name)?,
        None => program.games.find_label(&archive.header().game).map_err(|cause| {
            Failure::input(format!("{}: {cause}. Name its game with --game", path.display()))
        })?,
    };
    let (database, progress) = (game.database(archive)?, Progress::start("verifying"));
    let verified = database.verify(&mut builder(&game, None, &progress));
    drop(progress);
    let flaw = match verified {
        Err(flaw @ DatabaseError::Flaw { .. }) => Some(flaw.to_string()),
        other => other.map(|()| None)?,
    };
    let (tabled, seconds) = (Tabled::new(&game, &database), started.elapsed().as_secs_f64());
    match &flaw {
        _ if json => output::json(&Json {
            passed: Some(flaw.is_none()),
            message: flaw.as_deref(),
            tabled: &tabled,
            seconds,
        })?,
        Some(flaw) => print(&format!("Not proved in {}: {flaw}.", title(&tabled)))?,
        None => print(&format!(
            "Proved in {}: every entry is what its moves give.\n{}",
            title(&tabled),
            text(&tabled)
        ))?,
    }
    if flaw.is_none() { Ok(()) } else { Err(Failure::Check) }
}

fn print(text: &str) -> Result {
    Ok(writeln!(io::stdout(), "{}", output::printable(text))?)
}

fn title(Tabled { game, material, .. }: &Tabled) -> String {
    if material.is_empty() { game.clone() } else { format!("{game} with `{material}`") }
}

fn text(tabled: &Tabled) -> String {
    let row = |name: &str, tally: Tally| {
        let counts = [tally.positions(), tally.won(), tally.drawn(), tally.lost()];
        let [positions, won, drawn, lost] = counts.map(output::count);
        let longest = tally.longest_win().map(|plies| secateur::Score::win_in(plies).to_string());
        let greatest =
            longest.into_iter().chain(tally.largest_margin().map(|by| format!("win by {by}")));
        [name.to_owned(), positions, won, drawn, lost, greatest.collect::<Vec<_>>().join(", ")]
    };
    let greatest = if tabled.tally.longest_win().is_some() { "longest" } else { "largest" };
    let mut rows = vec![["", "positions", "won", "drawn", "lost", greatest].map(str::to_owned)];
    rows.extend(tabled.parts.iter().map(|part| row(&part.material, part.tally)));
    rows.extend((tabled.parts.len() != 1).then(|| row("all", tabled.tally)));
    let start = tabled.start.as_ref().map(|start| format!(" At the start: {}.", start.words));
    format!(
        "  {}\nResults are for the side to move.{}",
        output::table(&rows).join("\n  "),
        start.unwrap_or_default()
    )
}
