//! One call of the solver: puts a question to one thread or to a team, and reports progress.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use foldhash::HashSet;

use super::bounds::Bounds;
use super::crew::Crew;
use super::repetition::Repetition;
use super::request::OnProgress;
use super::search::{Answer, Halt, Search};
use super::solution::Progress;
use super::stack;
use super::team::{Team, Teammate};
use crate::budget::Budget;
use crate::table::Table;
use crate::{Error, Game, Score};

/// Starting threads takes as long as a few thousand nodes, so a short search goes without.
const NODES_ALONE: u64 = 20_000;

/// What all the questions of one call share.
pub(super) struct Run<'a, 'p, G> {
    pub(super) setting: Setting<'a>,
    pub(super) crew: Option<&'a Crew<G>>,
    pub(super) reporter: Reporter<'p>,
    /// The memory for a graph of positions, in a game known to repeat.
    pub(super) graph_bytes: Option<usize>,
    pub(super) findings: Findings,
}

/// What every thread needs.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) table: &'a Table,
    pub(super) budget: &'a Budget,
    /// The positions that the game's history makes draws, if repetitions are watched for.
    pub(super) drawn: Option<&'a HashSet<u128>>,
}

/// What the searches have noticed, besides their answers.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) hashed_keys: bool,
    pub(super) repetition: bool,
    pub(super) error: Option<Error>,
}

impl Findings {
    fn add(&mut self, other: Self) {
        self.hashed_keys |= other.hashed_keys;
        self.repetition |= other.repetition;
        if !matches!(self.error, Some(Error::Game(_))) {
            self.error = other.error.or(self.error.take());
        }
    }
}

impl<'a> Setting<'a> {
    /// Does `work` with a new search for this thread.
    pub(super) fn search<G: Game, R>(
        self,
        work: impl FnOnce(&mut Search<'a, G>) -> R,
    ) -> (R, Findings) {
        let mut search = Search::new(self.table, self.budget);
        search.repetition = self.drawn.map(Repetition::new);
        let result = work(&mut search);
        let repetition = search.repetition.is_some_and(|repetition| repetition.seen);
        (result, Findings { hashed_keys: !search.exact_keys, repetition, error: search.error })
    }
}

impl<G: Game> Run<'_, '_, G> {
    /// Whether `game` is worth at least `target`, if `slice` nodes of this thread can tell.
    pub(super) fn ask(&mut self, game: &mut G, target: Score, slice: u64) -> Result<Answer, Halt> {
        // Threads work together through the table, so they are no use without a key.
        let crew = self.crew.filter(|_| game.key().is_some());
        loop {
            let answer = match crew {
                Some(crew)
                    if self.setting.budget.nodes() >= NODES_ALONE && crew.has_more_than(0) =>
                {
                    self.ask_team(crew, game, target, slice)
                }
                _ => {
                    let budget = self.setting.budget;
                    let alone = || {
                        crew.is_none_or(|crew| {
                            budget.nodes() < NODES_ALONE || !crew.has_more_than(0)
                        })
                    };
                    self.ask_here(game, target, slice, None, &alone)
                }
            };
            // More threads have turned up. The table makes starting again cheap.
            if !matches!(answer, Err(Halt::Dismissed)) {
                return answer;
            }
        }
    }

    /// Searches on this thread for as long as `go_on` says.
    fn ask_here(
        &mut self,
        game: &mut G,
        target: Score,
        slice: u64,
        team: Option<&Team>,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Answer, Halt> {
        let (setting, reporter) = (self.setting, &mut self.reporter);
        let mut heartbeat = || {
            reporter.tick(setting.budget);
            go_on()
        };
        let (answer, findings) = setting.search(|search| {
            search.slice = slice;
            search.heartbeat = Some(&mut heartbeat);
            search.teammate = team.map(Teammate::new);
            search.ask(game, target)
        });
        self.findings.add(findings);
        answer
    }

    fn ask_team(
        &mut self,
        crew: &Crew<G>,
        game: &mut G,
        target: Score,
        slice: u64,
    ) -> Result<Answer, Halt> {
        let (team, setting, reports) = (Team::new(), self.setting, Mutex::new(Vec::new()));
        let help = |mut copy: G| {
            let report = setting.search(|search| {
                search.teammate = Some(Teammate::new(&team));
                stack::with_room::<G, _>(|| search.ask(&mut copy, target))
            });
            reports.lock().unwrap_or_else(PoisonError::into_inner).push(report);
        };
        let mut answer = Err(Halt::Dismissed);
        crew.run(&game.clone(), &help, &mut || {
            answer = self
                .ask_here(game, target, slice, Some(&team), &|| !crew.has_more_than(crew.helpers));
        });
        for (other, findings) in reports.into_inner().unwrap_or_else(PoisonError::into_inner) {
            self.findings.add(findings);
            if matches!(answer, Err(Halt::Dismissed)) {
                answer = other;
            }
        }
        if self.findings.error.is_some() { Err(Halt::Failed) } else { answer }
    }

    /// Halts if the game has failed, or else if `result` is an error.
    pub(super) fn check<T>(&mut self, game: &G, result: Result<T, Error>) -> Result<T, Halt> {
        game.failure().map_or(result, |failure| Err(Error::Game(failure))).map_err(|error| {
            self.findings.error = Some(error);
            Halt::Failed
        })
    }

    /// The margin that the game's evaluation expects, if it predicts one.
    pub(super) fn guess(&mut self, game: &mut G) -> Result<Option<Score>, Halt> {
        if game.properties().point.is_none() {
            return Ok(None);
        }
        let (setting, reporter) = (self.setting, &mut self.reporter);
        let mut heartbeat = || {
            reporter.tick(setting.budget);
            true
        };
        let (guess, findings) = setting.search(|search| {
            search.heartbeat = Some(&mut heartbeat);
            search.guess(game)
        });
        self.findings.add(findings);
        guess
    }
}

/// Calls the user's callback when the root's bounds narrow, and several times a second between.
pub(super) struct Reporter<'p> {
    callback: Option<OnProgress<'p>>,
    bounds: Bounds,
    last: Duration,
}

impl<'p> Reporter<'p> {
    const INTERVAL: Duration = Duration::from_millis(100);

    pub(super) fn new(callback: Option<OnProgress<'p>>) -> Self {
        Self { callback, bounds: Bounds::UNKNOWN, last: Duration::ZERO }
    }

    pub(super) fn narrowed(&mut self, bounds: Bounds, budget: &Budget) {
        let bounds = self.bounds.and(bounds);
        if std::mem::replace(&mut self.bounds, bounds) != bounds {
            self.report(budget);
        }
    }

    pub(super) fn tick(&mut self, budget: &Budget) {
        if self.callback.is_some() && budget.elapsed() >= self.last + Self::INTERVAL {
            self.report(budget);
        }
    }

    fn report(&mut self, budget: &Budget) {
        if let Some(callback) = &mut self.callback {
            self.last = budget.elapsed();
            callback(&Progress { bounds: self.bounds, nodes: budget.nodes(), elapsed: self.last });
        }
    }
}
