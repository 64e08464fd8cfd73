//! One run of learning. The caller's thread trains the network, and plays whenever it has caught
//! up; the others only play.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use crate::court::{Court, Task};
use crate::crew::{Crew, Done};
use crate::ladder::Ladder;
use crate::learner::{Learner, Progress};
use crate::replay::Replay;
use crate::student::Student;
use crate::survey::Survey;
use crate::{LearnError, Model};

/// How many positions make one step of the optimiser.
const BATCH: usize = 256;
/// The size of the first steps. It falls evenly to nearly nothing.
const RATE: f32 = 0.001;
/// How many steps are taken before the players are seen to.
const STEPS_AT_ONCE: usize = 8;
/// With many players the trainer falls behind. It then skips what it owes beyond this.
const MOST_OWED: usize = 1 << 18;
/// How many matches a run has.
const STAGES: u32 = 12;
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Where a run's games are played.
pub struct Courts<'a> {
    /// On the caller's thread.
    pub own: Option<Box<dyn Court + 'a>>,
    /// Each on a thread of its own.
    pub others: Vec<Box<dyn Court + 'a>>,
    /// About how many positions a task should bring. More are worth sending further.
    pub task_positions: u32,
}

impl<'a> Courts<'a> {
    /// So many threads of this process, the caller's among them.
    pub fn at_home(threads: usize, home: &dyn Fn() -> Box<dyn Court + 'a>) -> Self {
        let others = (1..threads).map(|_| home()).collect();
        Self { own: Some(home()), others, task_positions: 1_000 }
    }
}

pub(crate) struct School<'a, 'b> {
    learner: &'a mut Learner<'b>,
    student: Student,
    replay: Replay,
    ladder: Ladder,
    random: Rng,
    /// The student as it plays, unless it has studied since.
    latest: Option<Model>,
    /// How often each position is studied.
    replays: usize,
    /// How many positions are still to be studied.
    owed: usize,
    games_sent: u64,
    games: u64,
    task_positions: u32,
    /// How many matches are over or under way, and after how many positions the last one began.
    stage: (u32, usize),
    started: Instant,
    reported: Instant,
}

impl<'a, 'b> School<'a, 'b> {
    pub(crate) fn new(learner: &'a mut Learner<'b>, survey: &Survey, started: Instant) -> Self {
        let mut random = Rng::with_seed(learner.seed);
        let student = match &learner.earlier {
            Some(earlier) => Student::resuming(earlier.network()),
            None => Student::novice(survey.about.inputs(), &mut random),
        };
        let first = Model::new(Arc::new(survey.about.clone()), student.graduate());
        // A run that carries on must not play the games of the one before.
        random.seed(learner.seed ^ first.curve().last().map_or(0, crate::Milestone::games) ^ 1);
        Self {
            learner,
            student,
            replay: Replay::new(survey),
            ladder: Ladder::new(first),
            random,
            latest: None,
            replays: if survey.is_interpreted { 12 } else { 4 },
            owed: 0,
            games_sent: 0,
            games: 0,
            task_positions: 0,
            stage: (0, 0),
            started,
            reported: started,
        }
    }

    /// Learns until a limit is reached. Whatever ends it, the best model so far is saved.
    pub(crate) fn run(mut self, courts: Courts<'_>) -> Result<Model, LearnError> {
        self.task_positions = courts.task_positions;
        let work =
            || thread::scope(|scope| self.work(Crew::start(scope, courts.others), courts.own));
        let ended = catch_unwind(AssertUnwindSafe(work));
        let is_cut_short = self.stage.0 < STAGES || self.ladder.is_busy();
        let best = if is_cut_short && self.ladder.is_gaining() {
            self.latest().with_about(Arc::new(self.ladder.best.about().clone()))
        } else {
            self.ladder.best.clone()
        };
        let is_wanted = self.games > 0 || matches!(ended, Ok(Ok(())));
        let saved = if is_wanted { self.save(&best) } else { Ok(()) };
        ended.unwrap_or_else(|panic| resume_unwind(panic)).and(saved).map(|()| best)
    }

    /// A run without a game must not replace what an earlier one has learned.
    fn save(&self, model: &Model) -> Result<(), LearnError> {
        let path = self.learner.path.as_ref().filter(|path| self.games > 0 || !path.exists());
        path.map_or(Ok(()), |path| model.save(path))
    }

    fn work(
        &mut self,
        mut crew: Crew,
        mut own: Option<Box<dyn Court + '_>>,
    ) -> Result<(), LearnError> {
        while !self.learner.stop.is_stopped() {
            self.challenge_if_due();
            if self.stage.0 == STAGES && !self.ladder.is_busy() {
                break;
            }
            while let Some(task) = crew.has_room().then(|| self.task()).flatten() {
                crew.send(task);
            }
            if let Some(done) = crew.receive(Duration::ZERO) {
                self.gather(done)?;
            } else if self.owed >= BATCH && self.stage.0 < STAGES {
                self.study();
            } else if let Some((court, task)) =
                own.as_mut().and_then(|own| Some((own, self.task()?)))
            {
                let harvest = court.play(&task, &self.learner.stop);
                self.gather((task, harvest))?;
            } else if let Some(done) = crew.receive(REPORT_EVERY) {
                self.gather(done)?;
            }
            if self.reported.elapsed() >= REPORT_EVERY {
                self.report();
            }
        }
        Ok(())
    }

    /// How much of the run is over, from 0 to 1.
    fn fraction(&self) -> f64 {
        self.learner.fraction(self.games, self.started.elapsed())
    }

    fn latest(&mut self) -> Model {
        let graduate = || self.ladder.best.with_network(self.student.graduate());
        self.latest.get_or_insert_with(graduate).clone()
    }

    /// A match judges about a twentieth as many positions as self-play has since the last.
    fn challenge_if_due(&mut self) {
        let stage = (self.fraction() * f64::from(STAGES)) as u32;
        let has_studied = self.owed < BATCH || self.learner.is_out_of_time(self.started.elapsed());
        if stage > self.stage.0 && !self.ladder.is_busy() && (stage < STAGES || has_studied) {
            let plies = self.ladder.best.about().habits.length() as usize;
            let pairs = ((self.replay.count - self.stage.1) / plies / 40).clamp(4, 200) as u32;
            let model = self.latest();
            self.ladder.challenge(model, (self.games, self.started.elapsed()), 2 * pairs);
            self.stage = (stage, self.replay.count);
        }
    }

    fn task(&mut self) -> Option<Task> {
        let (seed, plies) = (self.random.u64(..), self.ladder.best.about().habits.length());
        self.ladder.task(self.task_positions.div_ceil(plies), seed).or_else(|| {
            let yield_of_a_game = (self.replay.count as u64).checked_div(self.games);
            let most = yield_of_a_game
                .map_or(1, |each| u64::from(self.task_positions).div_ceil(each.max(1)));
            let games =
                self.learner.games.unwrap_or(u64::MAX).saturating_sub(self.games_sent).min(most);
            self.games_sent += games;
            (games > 0 && self.fraction() < 1.0).then(|| Task {
                model: self.latest(),
                rival: None,
                games: games as u32,
                seed,
            })
        })
    }

    fn gather(&mut self, (task, harvest): Done) -> Result<(), LearnError> {
        let harvest = harvest?;
        if task.rival.is_none() {
            self.games += u64::from(harvest.games);
            let positions = self.replay.add(&harvest.samples);
            self.owed = MOST_OWED.min(self.owed + positions * self.replays);
        } else if !self.learner.stop.is_stopped() && self.ladder.count(&harvest) {
            self.save(&self.ladder.best)?;
            self.report();
        }
        Ok(())
    }

    fn study(&mut self) {
        let rate = RATE * (1.02 - self.fraction() as f32);
        for _ in 0..STEPS_AT_ONCE.min(self.owed / BATCH) {
            for _ in 0..BATCH {
                let (spots, head, target) = self.replay.draw(&mut self.random);
                self.student.study(spots, head, target);
            }
            self.student.step(rate);
            self.owed = self.owed.saturating_sub(BATCH);
        }
        self.latest = None;
    }

    fn report(&mut self) {
        self.reported = Instant::now();
        let (fraction, elapsed) = (self.fraction(), self.started.elapsed());
        let progress =
            Progress { fraction, elapsed, games: self.games, best: self.ladder.best.clone() };
        if let Some(report) = &mut self.learner.on_progress {
            report(&progress);
        }
    }
}
