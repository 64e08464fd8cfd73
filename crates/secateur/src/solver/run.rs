//! One call of the solver: puts each question to one thread or to a team.

use std::sync::{Mutex, PoisonError};

use super::corrections::{Corrections, corrects};
use super::crew::Crew;
use super::eye::{Eye, View};
use super::images::Images;
use super::learning::{Habits, Pupil, learns};
use super::memory::Memory;
use super::premises::Premises;
use super::question::Halt;
use super::reporter::Reporter;
use super::team::{Team, Teammate};
use super::worker::Worker;
use crate::budget::Budget;
use crate::judge::Counsel;
use crate::reference::{Hazards, Source};
use crate::repetition::Identity;
use crate::table::Table;
use crate::{Error, Game, Score};

/// Starting threads takes as long as a few thousand nodes, so a short search goes without.
const NODES_ALONE: u64 = 20_000;

/// What all the questions of one call share.
pub(super) struct Run<'a, 'p, G: Game> {
    pub(super) memory: &'a mut Memory,
    /// The shelf of the table on whose premises questions are asked now.
    pub(super) shelf: usize,
    /// What may spoil a database's win on the first shelf, and on the later one that is in use.
    pub(super) hazards: [Hazards; 2],
    pub(super) budget: &'a Budget,
    /// The outline of the position that the caller asks about, if it can repeat.
    pub(super) root: Option<Identity>,
    pub(super) crew: Option<&'a Crew<G>>,
    pub(super) reporter: &'a mut Reporter<'p>,
    pub(super) aids: &'a Aids<G>,
    pub(super) view: Option<View<'a, G>>,
    /// They hold on the first shelf alone.
    pub(super) images: Option<Images>,
    /// The caller's thread learns on from question to question.
    pub(super) pupil: Option<Box<Pupil<G::Move>>>,
    pub(super) findings: Findings,
}

/// What the caller has given the solver besides the game.
pub(super) struct Aids<G> {
    pub(super) eye: Option<Eye<G>>,
    pub(super) counsel: Option<Counsel<G>>,
    pub(super) source: Option<Source<G>>,
    /// A search shorter than this does not repay the tables for learning.
    pub(super) nodes_untaught: u64,
}

impl<G> Aids<G> {
    pub(super) fn new() -> Self {
        Self { eye: None, counsel: None, source: None, nodes_untaught: 512 }
    }
}

/// What every thread needs.
pub(super) struct Setting<'a, G> {
    pub(super) aids: &'a Aids<G>,
    pub(super) view: Option<&'a View<'a, G>>,
    pub(super) images: Option<&'a Images>,
    pub(super) table: &'a Table,
    pub(super) corrections: Option<&'a Corrections>,
    pub(super) budget: &'a Budget,
    pub(super) premises: &'a Premises,
    pub(super) hazards: Hazards,
    pub(super) shelf: usize,
    pub(super) root: Option<Identity>,
}

impl<G> Clone for Setting<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Setting<'_, G> {}

/// The caller's thread, which reports the progress and gathers the findings.
struct Lead<'a, 'p, G: Game> {
    setting: Setting<'a, G>,
    pupil: &'a mut Option<Box<Pupil<G::Move>>>,
    reporter: &'a mut Reporter<'p>,
    findings: &'a mut Findings,
}

/// What the searches have noticed, besides their answers.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) hashed_keys: bool,
    pub(super) error: Option<Error>,
}

impl Findings {
    fn add(&mut self, other: Self) {
        self.hashed_keys |= other.hashed_keys;
        if !matches!(self.error, Some(Error::Game(_))) {
            self.error = other.error.or(self.error.take());
        }
    }
}

/// A bound on one side of a target, and the move that gets it if it reaches the target.
type Reply<G> = Result<(Score, Option<<G as Game>::Move>), Halt>;

impl<'a, G: Game> Setting<'a, G> {
    /// Does `work` with a new worker for this thread.
    fn work<R>(self, work: impl FnOnce(&mut Worker<'a, G>) -> R) -> (R, Findings) {
        let mut worker = Worker::new(self);
        let result = work(&mut worker);
        (result, Findings { hashed_keys: !worker.exact_keys, error: worker.error })
    }
}

impl<'p, G: Game> Run<'_, 'p, G> {
    pub(super) fn premises(&self) -> &Premises {
        &self.memory.shelves[self.shelf]
    }

    /// Whether `game` is worth at least `target`, if `slice` nodes of this thread can tell.
    pub(super) fn ask(&mut self, game: &mut G, target: Score, slice: u64) -> Reply<G> {
        self.ready_to_learn(game);
        // Threads work together through the table, so they are no use without a key.
        let (crew, budget) = (self.crew.filter(|_| game.key().is_some()), self.budget);
        let help = || crew.filter(|crew| budget.nodes() >= NODES_ALONE && crew.has_more_than(0));
        loop {
            let reply = match help() {
                Some(crew) => self.lead().ask_team(crew, game, target, slice),
                None => self.lead().ask_here(game, target, slice, None, &|| help().is_none()),
            };
            // More threads have turned up. The table makes starting again cheap.
            if !matches!(reply, Err(Halt::Dismissed)) {
                return reply;
            }
        }
    }

    fn ready_to_learn(&mut self, game: &G) {
        let repays =
            || self.memory.habits.is_some() || self.budget.nodes() >= self.aids.nodes_untaught;
        if let Some(pupil) = &mut self.pupil {
            pupil.begin_question();
        } else if learns(game) && repays() {
            self.pupil = Some(Pupil::new(
                self.memory.habits.take().unwrap_or_else(|| Box::new(Habits::new())),
            ));
        } else if corrects(game) && repays() {
            self.memory.corrections.get_or_insert_with(Corrections::new);
        }
    }

    /// How many winning moves the search has come upon, if it learns.
    pub(super) fn wins_met(&self) -> u64 {
        self.pupil.as_ref().map_or(0, |pupil| pupil.wins_met)
    }

    /// Leaves what has been learned for the next call.
    pub(super) fn finish(self) -> Findings {
        if let Some(pupil) = self.pupil {
            self.memory.habits = Some(pupil.habits);
        }
        self.findings
    }

    /// The margin that the game's evaluation expects, if it predicts one.
    pub(super) fn guess(&mut self, game: &mut G) -> Result<Option<Score>, Halt> {
        let Some(point) = game.properties().point else { return Ok(None) };
        self.lead().work_here(None, &|| true, |worker| worker.guess(game, point)).map(Some)
    }

    /// Halts if the game has failed, or else if `result` is an error.
    pub(super) fn check<T>(&mut self, game: &G, result: Result<T, Error>) -> Result<T, Halt> {
        game.failure().map_or(result, |failure| Err(Error::Game(failure))).map_err(|error| {
            self.findings.error = Some(error);
            Halt::Failed
        })
    }

    fn lead(&mut self) -> Lead<'_, 'p, G> {
        let hazards = self.hazards();
        let Self { memory, shelf, budget, root, reporter, aids, pupil, findings, .. } = self;
        let (table, premises) = (&memory.table, &memory.shelves[*shelf]);
        let images = self.images.as_ref().filter(|_| *shelf == 0);
        let view = self.view.as_ref();
        let setting = Setting {
            aids,
            view,
            images,
            table,
            corrections: memory.corrections.as_ref(),
            budget,
            premises,
            hazards,
            shelf: *shelf,
            root: *root,
        };
        Lead { setting, pupil, reporter, findings }
    }
}

impl<G: Game> Lead<'_, '_, G> {
    fn ask_here(
        &mut self,
        game: &mut G,
        target: Score,
        slice: u64,
        team: Option<&Team>,
        go_on: &dyn Fn() -> bool,
    ) -> Reply<G> {
        self.work_here(team, go_on, |worker| {
            worker.slice = slice;
            Ok((worker.ask(game, target)?, worker.best_move.take()))
        })
    }

    /// Works on this thread, which reports the progress, for as long as `go_on` says.
    fn work_here<R>(
        &mut self,
        team: Option<&Team>,
        go_on: &dyn Fn() -> bool,
        work: impl FnOnce(&mut Worker<'_, G>) -> R,
    ) -> R {
        let (setting, reporter) = (self.setting, &mut self.reporter);
        let mut heartbeat = |forecast: &_| {
            reporter.tick(setting.budget, forecast);
            go_on()
        };
        let (result, findings) = setting.work(|worker| {
            worker.heartbeat = Some(&mut heartbeat);
            worker.teammate = team.map(Teammate::new);
            worker.pupil = self.pupil.take();
            let result = work(worker);
            *self.pupil = worker.pupil.take();
            result
        });
        self.findings.add(findings);
        result
    }

    fn ask_team(&mut self, crew: &Crew<G>, game: &mut G, target: Score, slice: u64) -> Reply<G> {
        let (team, setting, reports) = (Team::new(), self.setting, Mutex::new(Vec::new()));
        let habits = self.pupil.as_ref().map(|pupil| pupil.habits.clone());
        let help = |mut copy: G| {
            let report = setting.work(|worker| {
                worker.teammate = Some(Teammate::new(&team));
                worker.pupil = habits.clone().map(Pupil::new);
                worker.ask(&mut copy, target)
            });
            reports.lock().unwrap_or_else(PoisonError::into_inner).push(report);
        };
        let mut reply = Err(Halt::Dismissed);
        let is_whole = || !crew.has_more_than(crew.helpers);
        crew.run(&game.clone(), &help, &mut || {
            reply = self.ask_here(game, target, slice, Some(&team), &is_whole);
        });
        for (other, findings) in reports.into_inner().unwrap_or_else(PoisonError::into_inner) {
            self.findings.add(findings);
            if matches!(reply, Err(Halt::Dismissed)) {
                reply = other.map(|score| (score, None));
            }
        }
        match reply {
            _ if self.findings.error.is_some() => Err(Halt::Failed),
            // A helper's move cannot leave its thread, but the table now leads straight to it.
            Ok((score, None)) if score >= target => {
                self.ask_here(game, target, u64::MAX, None, &|| true)
            }
            _ => reply,
        }
    }
}
