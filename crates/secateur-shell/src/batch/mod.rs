//! What `solve`, `search` and `review` share: answering one position, or each of a file.

mod ahead;
mod job;
mod pool;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use secateur::{Spares, Stop};
use secateur_front::Position;

use crate::arguments::{self, POSITION_HELP, Resources};
use crate::failure::{Failure, Result};
use crate::input::Entry;
use crate::interrupt::Interrupt;
use crate::progress::Progress;
use crate::{input, output};
use ahead::ReadAhead;
pub use job::Job;
pub use pool::map_in_order;

#[derive(clap::Args)]
pub struct Batch {
    pub game: String,
    #[arg(help = POSITION_HELP, allow_hyphen_values = true, value_parser = arguments::operand)]
    position: Option<String>,
    /// Read positions from this file, such as a list, a CSV or a PGN, or from standard input for `-`
    #[arg(long, value_name = "F", conflicts_with = "position")]
    file: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// One worker's part of the machine.
pub struct Share {
    pub threads: usize,
    pub mib: usize,
    pub spares: Spares,
}

/// When no position is left for a worker, its threads join the searches that still run.
impl Drop for Share {
    fn drop(&mut self) {
        (0..self.threads).for_each(|_| self.spares.lend());
    }
}

/// A search with its table.
pub trait Worker: Send {
    const ACTIVITY: &str;

    /// What to print for the position, without a final newline.
    fn answer(&mut self, job: &Job<'_>) -> Result<String>;
}

impl Batch {
    pub fn run<W: Worker>(
        &self,
        start: &Position,
        interrupt: &Interrupt,
        hire: impl Fn(&Share) -> W,
    ) -> Result {
        match &self.file {
            Some(path) => self.run_file(start, path, interrupt, hire),
            None => self.run_one(start, interrupt, hire),
        }
    }

    fn run_one<W: Worker>(
        &self,
        start: &Position,
        interrupt: &Interrupt,
        hire: impl Fn(&Share) -> W,
    ) -> Result {
        let stop = &Stop::new();
        let text = self.position.as_deref().map(str::trim);
        let position = input::position(start, text).map_err(|failure| match text {
            Some(path) if path == "-" || Path::new(path).is_file() => Failure::input(format!(
                "`{path}` is no position; to read a file, write --file {path}"
            )),
            _ => failure,
        })?;
        let share = self.share(0, 1, &Spares::new());
        let mut worker = hire(&share);
        interrupt.stop_on_first(stop);
        let progress = Progress::start(W::ACTIVITY);
        let text = text.unwrap_or_default();
        let answer =
            worker.answer(&Job { text, line_number: None, position, stop, progress: &progress })?;
        drop(progress);
        Ok(writeln!(io::stdout(), "{answer}")?)
    }

    fn run_file<W: Worker>(
        &self,
        start: &Position,
        path: &Path,
        interrupt: &Interrupt,
        hire: impl Fn(&Share) -> W,
    ) -> Result {
        let stop = &Stop::new();
        let mut lines = ReadAhead::open(path, start, stop.clone())?;
        // Fewer positions than threads means fewer workers, with more threads and table each.
        let threads = start.game().threads(self.resources.threads());
        let count = lines.count_ahead(threads.min(self.resources.mib())).max(1);
        let spares = Spares::new();
        let parts = (0..count).map(|index| self.share(index, count, &spares));
        interrupt.stop_on_first(stop);
        let progress = &Progress::start(W::ACTIVITY);

        let reading = |share: Share| {
            let mut worker = hire(&share);
            move |entry: io::Result<Entry>| {
                let _held_while_it_works = &share;
                let Entry { number, text, warning } =
                    entry.map_err(|error| input::unreadable(path, &error))?;
                if let Some(warning) = warning {
                    output::warn(&format!("{}, line {number}: {warning}", input::name(path)));
                }
                let answer = text.map_err(Failure::input).and_then(|text| {
                    let (text, position) = (&text, input::position(start, Some(&text))?);
                    worker.answer(&Job {
                        text,
                        line_number: Some(number),
                        position,
                        stop,
                        progress,
                    })
                });
                answer.map_err(|failure| {
                    failure.within(format_args!("{}, line {number}", input::name(path)))
                })
            }
        };
        let mut printer = Printer { progress, done: 0, all_good: true };
        map_in_order(lines, parts.map(reading).collect(), stop, |answer| printer.print(answer))?;
        interrupt.check()?;
        if printer.done == 0 {
            output::warn(&format!("{} holds no position", input::name(path)));
        }
        if printer.all_good { Ok(()) } else { Err(Failure::Reported) }
    }

    fn share(&self, index: usize, workers: usize, spares: &Spares) -> Share {
        let part = |total: usize| total / workers + usize::from(index < total % workers);
        Share {
            threads: part(self.resources.threads()),
            mib: part(self.resources.mib()),
            spares: spares.clone(),
        }
    }
}

struct Printer<'a> {
    progress: &'a Progress,
    done: u64,
    all_good: bool,
}

impl Printer<'_> {
    /// A bad line is reported, and the batch goes on.
    fn print(&mut self, answer: Result<String>) -> Result {
        match answer {
            Ok(text) => self.progress.aside(|| writeln!(io::stdout(), "{text}"))?,
            Err(Failure::Input(message)) => {
                self.all_good = false;
                self.progress.aside(|| output::error(&message));
            }
            Err(failure) => return Err(failure),
        }
        self.done += 1;
        self.progress.show(&format!("{} done", output::count(self.done)));
        Ok(())
    }
}
