//! The best move within a budget.
//!
//! The [`Engine`] is alpha-beta search repeated ever deeper, with a memory of positions and of
//! good moves, and with bets on which moves deserve less or more depth. A bet can make it overlook
//! a move, but a win or a loss that it reports is real.
//!
//! To read the search, start at `node.rs`, which is one position; `root.rs` chooses the move and
//! `deepen.rs` repeats that until the budget is spent. `blind.rs` is for games without an evaluation,
//! and `payoffs` for games with chance or more players.

mod analysis;
mod arrival;
mod basis;
mod blind;
mod clock;
mod consulting;
mod deepen;
mod depth;
mod estimates;
mod fate;
mod foresight;
mod frame;
mod history;
mod job;
mod level;
mod line;
mod memory;
mod node;
mod path;
mod payoffs;
mod picker;
mod playouts;
mod quiescence;
mod recall;
mod request;
mod root;
mod selectivity;
mod technique;
mod threads;
mod trials;
mod worker;

use std::fmt;
use std::time::Duration;

pub use crate::judge::Evaluator;
pub use analysis::{Analysis, Line};
pub use basis::Basis;
pub use clock::Clock;
pub use level::Level;
pub use payoffs::{Rivals, UnknownRivals};
pub use request::Search;
pub use technique::{Technique, UnknownTechnique};

use crate::budget::Budget;
use crate::game::company::require_duel;
use crate::judge::Counsel;
use crate::reference::Source;
use crate::repetition::Identity;
use crate::{Error, Game, Pruning, Reference, Score, Spares, Value, chance};
use clock::Timer;
use consulting::{Hearing, Ruling};
use deepen::{Goal, Lead};
use history::History;
use job::Job;
use memory::Memory;
use path::Path;
use payoffs::Party;
use technique::Techniques;

/// The deepest that a search goes, in plies, before extensions.
pub const MAX_DEPTH: u32 = frame::MAX_DEPTH as u32;

/// Finds the best move within a budget. It keeps what it learns, so use one engine for a whole game.
///
/// ```
/// use secateur::engine::{Engine, Search};
/// use secateur::Notation;
///
/// // X wins with a fork.
/// let record = secateur_games::TicTacToe::new().parse_position("1259")?;
/// let analysis = Engine::new().search(record.position(), Search::new().nodes(10_000))?;
/// assert_eq!(analysis.value().win_in(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<G: Game> {
    hash_mib: usize,
    threads: usize,
    spares: Option<Spares>,
    /// Only the methods that ask for threads know that the game can be sent to other threads.
    run: threads::Run<G>,
    techniques: Techniques,
    lossy: bool,
    pruning: Option<Pruning>,
    counsel: Option<Counsel<G>>,
    source: Option<Source<G>>,
    level: Level,
    rivals: Option<Rivals>,
    /// Measured by the first search of a game that is no duel.
    party: Option<Party>,
    seed: Option<u64>,
    searches: u64,
    is_free_of_chance: bool,
    memory: Option<Memory>,
    /// One for each thread.
    histories: Vec<History>,
}

impl<G: Game> Engine<G> {
    /// An engine at full strength, with one thread and a table of up to 64 MiB.
    pub fn new() -> Self {
        Self {
            hash_mib: 64,
            threads: 1,
            spares: None,
            run: threads::alone,
            techniques: Techniques::ALL,
            lossy: true,
            pruning: None,
            counsel: None,
            source: None,
            level: Level::MAX,
            rivals: None,
            party: None,
            seed: None,
            searches: 0,
            is_free_of_chance: false,
            memory: None,
            histories: Vec::new(),
        }
    }

    /// The most memory that the table may take. It starts small and grows as it fills.
    #[must_use]
    pub fn hash_mib(self, mib: usize) -> Self {
        Self { hash_mib: mib, memory: None, ..self }
    }

    /// Searches with this many threads, which share the table. With more than one, runs differ.
    /// At most four a core are used, or eight if that is more; WebAssembly always uses one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self
    where
        G: Send,
    {
        Self { threads: crate::threads::usable(threads), run: threads::together, ..self }
    }

    /// Also uses the threads that are lent to `spares`, from the next depth on.
    #[must_use]
    pub fn spares(self, spares: &Spares) -> Self
    where
        G: Send,
    {
        Self { spares: Some(spares.clone()), run: threads::together, ..self }
    }

    /// Plays at this level of strength.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level, memory: None, ..self }
    }

    /// Draws lots among moves of equal value, and varies the mistakes of the lower
    /// [levels](Level). Without a seed, the move found first is played.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// `false` turns off every technique that [is lossy](Technique::is_lossy). The value is
    /// then that of plain minimax, expectimax or max<sup>n</sup> to the same depth.
    #[must_use]
    pub fn lossy(self, lossy: bool) -> Self {
        Self { lossy, memory: None, ..self }
    }

    /// How the others are expected to play, in a game that declares its
    /// [players](crate::Properties::players).
    #[must_use]
    pub fn rivals(self, rivals: Rivals) -> Self {
        Self { rivals: Some(rivals), memory: None, ..self }
    }

    /// Turns one technique off, to see what it is worth.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.without(technique), memory: None, ..self }
    }

    /// Prunes by these parameters in place of [the game's](Game::pruning), to try them out.
    #[must_use]
    pub fn pruning(self, pruning: Pruning) -> Self {
        Self { pruning: Some(pruning), memory: None, ..self }
    }

    /// Estimates positions and orders moves by a learned model, in place of the game's
    /// [evaluation](Game::evaluate) and [margins](Game::pruning). A search of another game than
    /// the model's fails with [`Error::Model`].
    #[must_use]
    pub fn model(self, model: &impl Evaluator<G>) -> Self {
        Self { counsel: Some(Counsel::of(model)), memory: None, histories: Vec::new(), ..self }
    }

    /// Looks positions up in a database, or in proofs that were saved. If that settles the move,
    /// there is no search. A margin that it knows without its distance counts as 10,000 plies off
    /// or a little more. A game under other rules fails with [`Error::Database`].
    #[must_use]
    pub fn database(self, database: &impl Reference<G>) -> Self {
        Self { source: Some(database.source()), memory: None, searches: 0, ..self }
    }

    /// Forgets everything learned, as for a new game.
    pub fn clear(&mut self) {
        self.searches = 0;
        self.histories.clear();
        if let Some(memory) = &mut self.memory {
            memory.clear();
        }
    }

    /// Searches until a limit is reached or the value is [proved](Analysis::is_proved). Any budget,
    /// however small, gives a legal move unless the game is over or chance is to move.
    ///
    /// # Errors
    ///
    /// If the table cannot be allocated, the game breaks a rule of the [`Game`] trait, or it
    /// reports a [failure](Game::failure).
    pub fn search(&mut self, game: &G, search: Search<'_, G>) -> Result<Analysis<G::Move>, Error> {
        let result = match game.outcome() {
            Some(_) if !game.is_duel() => payoffs::of_the_end(game),
            Some(outcome) => game.properties().admit(outcome).map(|()| {
                Analysis::of_the_end(Value::decided(Score::of(outcome, game.to_move()), 0))
            }),
            None => self.search_open(game, search),
        };
        let result = game.failure().map_or(result, |failure| Err(Error::Game(failure)));
        result.inspect_err(|_| self.clear())
    }

    fn search_open(
        &mut self,
        game: &G,
        mut search: Search<'_, G>,
    ) -> Result<Analysis<G::Move>, Error> {
        // Before the clock starts, or it could take all the time of a quick search.
        if let Some(counsel) = &mut self.counsel {
            counsel.admit(search.history.first().unwrap_or(game))?;
        }
        if let Some(source) = &self.source {
            require_duel(game, "a database", "search without one")?;
            source.admit(game, self.searches == 0)?;
        }
        let budget = Budget::start(search.limits.clone());
        let techniques = if self.lossy { self.techniques } else { self.techniques.exact_only() };
        let techniques = self.level.restrict(techniques);
        let mut random = self.random(game);
        let mistake = self.level.draw_mistake(&mut random);
        let goal = Goal {
            depth: search.depth.min(self.level.depth()).min(MAX_DEPTH) as i32,
            to_the_end: search.to_the_end,
            strides: techniques.are_exact() && search.is_limited_by_depth_alone(),
            lines: search.lines.max(mistake.lines_needed()),
            lots: self.seed.map(|_| random.u64(..)),
            basis: blind::basis(self, game, &search),
            playouts: (self.level.playouts(), random.u64(..)),
        };

        let hearing = self.source.as_ref().map(|source| Hearing::new(source, game, search.history));
        match hearing.as_ref().map(|hearing| hearing.rule(&search.only, goal.lines, goal.lots)) {
            Some(Ruling::Lines(lines)) => {
                let found = Analysis { elapsed: budget.elapsed(), ..Analysis::looked_up(lines) };
                return Ok(mistake.apply(game, found, search.lines));
            }
            Some(Ruling::Among(moves)) if !moves.is_empty() => search.only = moves,
            _ => {}
        }

        let judges_lesser_moves = goal.lines > 1 || !search.only.is_empty();
        let path = Path::new(game, search.history, techniques.are_exact(), judges_lesser_moves);
        let mut timer = Timer::new(search.time, search.clock, search.ponder.clone());
        if !self.is_free_of_chance {
            chance::rule_out(game, goal.depth as u32, timer.left(Duration::ZERO))?;
            self.is_free_of_chance = true;
        }

        let party = (!game.is_duel()).then(|| Party::of(self, game, techniques, &mut timer));
        let party = party.transpose()?;
        if std::mem::replace(&mut self.party, party).is_some() != party.is_some() {
            self.memory = None;
        }

        // Taken out, so that a panic in the game leaves no half-made table behind.
        let mut memory = match self.memory.take() {
            Some(memory) => memory,
            None => Memory::new(self.hash_mib)?,
        };
        let new_draws = path.has_past || path.closes_root;
        memory.begin_search(game.properties().variant, new_draws, techniques.are_exact());
        self.histories.resize_with(self.threads, History::new);
        let pruning = self.pruning.or(self.counsel.as_ref().map(|counsel| counsel.bench.pruning));
        let job = Job {
            counsel: self.counsel.as_ref(),
            database: self.source.as_ref().zip(hearing.map(|hearing| hearing.hazards())),
            memory: &memory,
            budget: &budget,
            timer,
            path,
            techniques,
            pruning: techniques.restrict(pruning.unwrap_or_else(|| game.pruning())),
            goal,
            party,
            leading_depth: 0.into(),
        };
        let mut progress = search.progress;
        let report = &mut |analysis: &Analysis<G::Move>| {
            if let Some(progress) = &mut progress {
                progress(&mistake.apply(game, analysis.clone(), search.lines));
            }
        };
        let lead = Lead { only: &search.only, report, stage: None };
        let result = (self.run)(&job, game, &mut self.histories, self.spares.as_ref(), lead);
        self.memory = Some(memory);
        let analysis = Analysis { nodes: budget.nodes(), elapsed: budget.elapsed(), ..result? };
        Ok(mistake.apply(game, analysis, search.lines))
    }

    /// Chance that depends only on the seed, the position and how many searches came before.
    fn random(&mut self, game: &G) -> fastrand::Rng {
        self.searches += 1;
        let position = Identity::of(game).map(|position| position.digest().tag);
        fastrand::Rng::with_seed(crate::Key::hash(&(self.seed, position, self.searches)).own.tag)
    }
}

impl<G: Game> Default for Engine<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> fmt::Debug for Engine<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("hash_mib", &self.hash_mib)
            .field("threads", &self.threads)
            .field("level", &self.level)
            .field("lossy", &self.lossy)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
