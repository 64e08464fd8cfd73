//! `secateur learn`

mod report;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use secateur::Stop;
use secateur_front::Found;
use secateur_learn::{Learner, Model};

use crate::failure::{Failure, Result};
use crate::program::Program;
use crate::{arguments, input, output};
use report::{Learned, Watch};

/// Learn a game by self-play, and write a model for the engine to play with
#[derive(clap::Args)]
#[command(after_help = "\
The first limit reached ends it; with none, it takes a minute. The best model so far is written \
after each match against its earlier self, and at Ctrl-C.")]
pub struct Learn {
    game: String,
    /// The model's file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Learn for this long, such as 30s or 5m
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = time)]
    time: Option<Duration>,
    /// Learn from this many games
    #[arg(long, value_name = "N", value_parser = arguments::positive::<NonZeroU64>)]
    games: Option<NonZeroU64>,
    /// Carry on from the model that is in FILE
    #[arg(long)]
    resume: bool,
    /// Start afresh, and overwrite what is in FILE
    #[arg(long, conflicts_with = "resume")]
    replace: bool,
    /// Draw its strength against the games of self-play
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How many threads play and learn [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count)]
    threads: Option<usize>,
    /// Seeds the first weights and the games
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = arguments::whole::<u64>)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn time(text: &str) -> std::result::Result<Duration, String> {
    let time = arguments::duration(text)?;
    if time.is_zero() { Err("nothing can be learned in no time".to_owned()) } else { Ok(time) }
}

impl Learn {
    pub fn run(self, program: &Program) -> Result {
        let game = program.game(&self.game)?;
        self.check_outputs()?;
        let earlier = self.resume.then(|| input::model(&self.out, &game.start)).transpose()?;
        let mut watch = Watch::new(earlier.as_ref());
        let model = self.learn(program, &game, earlier.as_ref(), &mut watch)?;
        let learned =
            watch.finish(&game.name, &self.out, &model, program.interrupt.check().is_ok());
        let drawn = self.plot.as_deref().map_or(Ok(()), |path| draw(&model, path));
        if self.json {
            output::json(&learned)?;
        } else {
            writeln!(io::stdout(), "{}", output::printable(&self.text(program, &learned)))?;
        }
        drawn
    }

    /// Finds what would lose the work, or earlier work, before it begins.
    fn check_outputs(&self) -> Result {
        let (out, is_new) = (self.out.display(), !self.resume && !self.replace);
        output::check_writable(&self.out)?;
        if is_new && self.out.exists() {
            return Err(Failure::input(format!(
                "{out} exists: add --resume to carry on from it, or --replace to start afresh"
            )));
        }
        let Some(plot) = &self.plot else { return Ok(()) };
        output::check_writable(plot)?;
        let objection = if !plot.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) {
            "the plot is SVG, so give it a name that ends in .svg"
        } else if place(plot) == place(&self.out) {
            "that is the model's file"
        } else if is_new && plot.exists() {
            "it exists: add --replace to overwrite it"
        } else {
            return Ok(());
        };
        Err(Failure::input(format!("--plot {}: {objection}", plot.display())))
    }

    fn learn(
        &self,
        program: &Program,
        game: &Found,
        earlier: Option<&Model>,
        watch: &mut Watch,
    ) -> Result<Model> {
        let stop = Stop::new();
        let learner = Learner::new().seed(self.seed).stop(&stop).saving(&self.out);
        let learner = learner.on_progress(|progress| watch.see(progress));
        let learner = self.time.into_iter().fold(learner, Learner::time);
        let learner = self.games.into_iter().map(NonZeroU64::get).fold(learner, Learner::games);
        let learner = earlier.into_iter().fold(learner, Learner::resume);
        program.interrupt.stop_on_first(&stop);
        Ok((program.learn)(game, learner, arguments::threads(self.threads))?)
    }

    fn text(&self, program: &Program, learned: &Learned<'_>) -> String {
        let game = program.games.only().map_or_else(|| word(&self.game) + " ", |_| String::new());
        let (name, file) = (&program.name, word(&self.out.to_string_lossy()));
        format!(
            "{learned}\n  \
             play        {name} play {game}--model {file}\n  \
             learn more  {name} learn {game}--out {file} --resume"
        )
    }
}

/// Where a file is or would be, however its path is written.
fn place(path: &Path) -> Option<PathBuf> {
    let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
    Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
}

fn draw(model: &Model, path: &Path) -> Result {
    secateur_file::replace(path, |out| out.write_all(model.plot().as_bytes()))
        .map_err(|cause| output::unwritable(path, cause))
}

/// `text` as a shell takes it for one word.
fn word(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "_-+.,:/=".contains(c)) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
