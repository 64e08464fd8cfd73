//! How long to learn, and what to do meanwhile.

use std::fmt;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use secateur::internal::usable_threads;
use secateur::{Board, Stop};
use web_time::Instant;

use crate::court::{Court, Home};
use crate::school::{Courts, School};
use crate::sight::Sight;
use crate::survey::Survey;
use crate::{LearnError, Model};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// Learns a game by self-play. The first limit to be reached ends it; with none, it takes a minute.
///
/// ```no_run
/// use std::time::Duration;
///
/// let model = secateur_learn::Learner::new()
///     .time(Duration::from_secs(300))
///     .saving("othello.model")
///     .on_progress(|progress| eprint!("\r{:.0}%", 100.0 * progress.fraction()))
///     .learn(&secateur_games::Othello::new())?;
/// # Ok::<(), secateur_learn::LearnError>(())
/// ```
#[must_use]
pub struct Learner<'a> {
    time: Option<Duration>,
    pub(crate) games: Option<u64>,
    threads: usize,
    pub(crate) seed: u64,
    pub(crate) stop: Stop,
    pub(crate) earlier: Option<Model>,
    pub(crate) path: Option<PathBuf>,
    pub(crate) on_progress: Option<Report<'a>>,
    started: Instant,
}

type Report<'a> = Box<dyn FnMut(&Progress) + 'a>;

/// How far learning has come.
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) fraction: f64,
    pub(crate) elapsed: Duration,
    pub(crate) games: u64,
    pub(crate) best: Model,
}

impl Progress {
    /// How much of the run is over, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// How long this run has taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How many games of self-play this run has had.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The best model so far. Its [curve](Model::curve) has every match up to now.
    pub fn best(&self) -> &Model {
        &self.best
    }
}

impl<'a> Learner<'a> {
    /// A learner that uses every core.
    pub fn new() -> Self {
        Self {
            time: None,
            games: None,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            seed: 0,
            stop: Stop::new(),
            earlier: None,
            path: None,
            on_progress: None,
            started: Instant::now(),
        }
    }

    /// Learns for this long, and then plays one short match to rate the result.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Learns from this many games. On one thread, and without a time, a seed then always gives the
    /// same model.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Uses this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Seeds the first weights and the games. It is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends early, with the best model so far, when `stop` is stopped.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Carries on from an earlier model of the same game.
    pub fn resume(self, model: &Model) -> Self {
        Self { earlier: Some(model.clone()), ..self }
    }

    /// Saves the best model so far after every match and at the end, so that a crash loses little.
    pub fn saving(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Calls `report` on this thread, several times a second and after every match.
    pub fn on_progress(self, report: impl FnMut(&Progress) + 'a) -> Self {
        Self { on_progress: Some(Box::new(report)), ..self }
    }

    /// Learns the game that begins at `start`.
    ///
    /// # Errors
    ///
    /// If the game is over, breaks a rule of its traits or is not that of the model to
    /// [resume](Self::resume), or if the model cannot be [saved](Self::saving).
    pub fn learn<G: Board + Send + 'static>(mut self, start: &G) -> Result<Model, LearnError> {
        let sight = Sight::of_board();
        let survey = self.survey(start, sight)?;
        let home = || Box::new(Home { start: start.clone(), sight }) as Box<dyn Court>;
        let courts = Courts::at_home(self.threads, &home);
        self.learn_at(&survey, courts)
    }

    /// The first half of [`learn`](Self::learn). The clock starts here.
    #[doc(hidden)]
    pub fn survey<G: secateur::Game>(
        &mut self,
        start: &G,
        sight: Sight<G>,
    ) -> Result<Survey, LearnError> {
        self.started = Instant::now();
        Survey::of(start, sight, self.earlier.as_ref())
    }

    /// The second half.
    #[doc(hidden)]
    pub fn learn_at(mut self, survey: &Survey, courts: Courts<'_>) -> Result<Model, LearnError> {
        self.time = self.time.or(self.games.is_none().then_some(DEFAULT_TIME));
        let started = self.started;
        School::new(&mut self, survey, started).run(courts)
    }

    pub(crate) fn is_out_of_time(&self, elapsed: Duration) -> bool {
        self.time.is_some_and(|time| elapsed >= time)
    }

    pub(crate) fn fraction(&self, games: u64, elapsed: Duration) -> f64 {
        let share = |done: f64, all: f64| if done < all { done / all } else { 1.0 };
        let by_games = self.games.map_or(0.0, |all| share(games as f64, all as f64));
        by_games.max(self.time.map_or(0.0, |all| share(elapsed.as_secs_f64(), all.as_secs_f64())))
    }
}

impl Default for Learner<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Learner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner")
            .field("time", &self.time)
            .field("games", &self.games)
            .field("threads", &self.threads)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
