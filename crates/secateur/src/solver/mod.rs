//! The exact solver: a game's true score, or true bounds when stopped early.
//!
//! [`solve`] does with the defaults. A [`Solver`] keeps its table between positions and can use
//! threads; a [`Request`] sets limits and says what to find.
//!
//! To read the code, start at `search.rs`, which answers "is this position worth at least so
//! much?", and go on to `proof.rs`, which chooses the questions.

mod answers;
mod bounds;
mod crew;
mod entry;
mod glance;
mod graph;
mod order;
mod premises;
mod proof;
mod question;
mod repetition;
mod reporter;
mod request;
mod run;
mod scout;
mod search;
mod solution;
mod team;
mod worker;

use std::fmt;

pub use request::Request;
pub use solution::{MoveScore, Progress, Solution, Verdict};

use crate::budget::Budget;
use crate::table::Table;
use crate::{Error, Game, Score, Spares, stack, threads};
use crew::Crew;
use premises::Premises;
use question::Halt;
use reporter::Reporter;
use run::{Findings, Run, Setting};

/// Solves a position on one thread, with a table of up to 64 MiB.
///
/// ```
/// use secateur::{Notation, Score};
///
/// let record = secateur_games::TicTacToe::new().parse_position("1259")?;
/// let solution = secateur::solve(record.position())?;
/// assert_eq!(solution.score(), Some(Score::win_in(3)));
/// assert_eq!(solution.best_line().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`Solver::solve_with`].
pub fn solve<G: Game>(game: &G) -> Result<Solution<G::Move>, Error> {
    Solver::new().solve(game)
}

/// Solves positions of one game, and remembers what it has proved from one to the next.
///
/// With one thread, and no limit but nodes, the same calls give the same results.
///
/// ```
/// use secateur::solver::{Request, Solver, Verdict};
///
/// let mut solver = Solver::new().hash_mib(16).threads(2);
/// let request = Request::new().all_moves(true).nodes(1_000_000);
/// let solution = solver.solve_with(&secateur_games::TicTacToe::new(), request)?;
/// assert!(solution.is_exact());
/// assert!(solution.moves().iter().all(|each| each.outcome() == Some(Verdict::Draw)));
/// # Ok::<(), secateur::Error>(())
/// ```
pub struct Solver<G> {
    bytes: usize,
    crew: Option<Crew<G>>,
    /// Allocated by the first search.
    table: Option<Table>,
    premises: Premises,
    /// Whether anything in the table rests on a hashed key.
    hashed_keys: bool,
}

impl<G: Game> Solver<G> {
    /// One thread, and a table of up to 64 MiB.
    pub fn new() -> Self {
        let premises = Premises::default();
        Self { bytes: 64 << 20, crew: None, table: None, premises, hashed_keys: false }
    }

    /// The most memory that the solver may fill, for all its threads together.
    #[must_use]
    pub fn hash_mib(self, mib: usize) -> Self {
        Self { bytes: mib.saturating_mul(1 << 20), table: None, ..self }
    }

    /// Forgets all that it has proved.
    pub fn clear(&mut self) {
        self.hashed_keys = false;
        if let Some(table) = &mut self.table {
            table.clear();
        }
    }

    /// Finds the score, the best move and the best line.
    ///
    /// # Errors
    ///
    /// As for [`solve_with`](Self::solve_with).
    pub fn solve(&mut self, game: &G) -> Result<Solution<G::Move>, Error> {
        self.solve_with(game, Request::new())
    }

    /// Finds what `request` asks for, or as much of it as its limits allow.
    ///
    /// # Errors
    ///
    /// If the table cannot be allocated, or the game is at fault: it has a position with neither
    /// moves nor outcome, a line that does not end, a margin out of range, or a failure of its own.
    ///
    /// # Panics
    ///
    /// If the game does, on any thread. The other threads end first.
    pub fn solve_with(
        &mut self,
        game: &G,
        request: Request<'_>,
    ) -> Result<Solution<G::Move>, Error> {
        let mut table = self.table_for(self.premises.next(game, &request))?;
        let budget = Budget::start(request.limits);
        let mut reporter = Reporter::new(request.on_progress);
        let mut solution = Solution::unknown();
        let endless = Error::Endless { plies: stack::max_ply::<G>() as usize };
        loop {
            let drawn = self.premises.drawn.as_ref();
            let mut run = Run {
                setting: Setting { table: &table, budget: &budget, drawn },
                crew: self.crew.as_ref(),
                reporter: &mut reporter,
                graph_bytes: self.premises.cyclic.then_some(self.bytes / 2),
                findings: Findings::default(),
            };
            let solved =
                stack::with_room::<G, _>(|| run.solve(game, request.wanted, &mut solution));
            self.hashed_keys |= run.findings.hashed_keys;
            solution.hashed_keys |= self.hashed_keys;
            solution.complete = solved.is_ok();
            // The table is dropped on the way out, with whatever a faulty game has put in it.
            if let Some(error) = game.failure().map(Error::Game).or(run.findings.error) {
                return Err(error);
            }
            if solved != Err(Halt::TooDeep) {
                break;
            }
            // A game that has not said so goes round in circles. Start again, watching for that.
            let Some(premises) = self.premises.with_cycles(game, &request.history) else {
                return Err(endless);
            };
            drop(table);
            table = self.table_for(premises)?;
        }
        // The graph and forced moves can reach a win that is farther than a score can count.
        if solution.score().and_then(Score::plies) == Some(Score::MAX_PLIES) {
            return Err(endless);
        }
        (solution.nodes, solution.elapsed) = (budget.nodes(), budget.elapsed());
        self.table = Some(table);
        Ok(solution)
    }

    /// Takes out the table, emptied if it was filled on other premises.
    fn table_for(&mut self, premises: Premises) -> Result<Table, Error> {
        let old = std::mem::replace(&mut self.premises, premises);
        if old.cyclic != self.premises.cyclic {
            self.table = None;
        }
        if self.table.is_none() || old != self.premises {
            self.clear();
        }
        if let Some(table) = self.table.take() {
            return Ok(table);
        }
        let whole = Table::new(self.bytes)?;
        if !self.premises.cyclic {
            return Ok(whole);
        }
        // That showed that the graph's half can be had too.
        drop(whole);
        Table::new(self.bytes / 2)
    }
}

impl<G: Game + Send> Solver<G> {
    /// How many threads search each position. They work together through the table, so a game
    /// without a [key](Game::key) gets one. At most four a core are used, or eight if that is more.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.crew.get_or_insert_with(Crew::new).helpers = threads::usable(threads) - 1;
        self
    }

    /// Also uses the threads that are lent to `spares`, from the moment they are.
    #[must_use]
    pub fn spares(mut self, spares: &Spares) -> Self {
        self.crew.get_or_insert_with(Crew::new).spares = spares.clone();
        self
    }
}

impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("hash_mib", &(self.bytes >> 20)).finish_non_exhaustive()
    }
}
