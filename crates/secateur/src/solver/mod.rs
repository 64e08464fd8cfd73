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
mod proof;
mod repetition;
mod request;
mod run;
mod scout;
mod search;
mod solution;
mod stack;
mod team;

use std::fmt;

use foldhash::HashSet;

pub use crew::Spares;
pub use request::Request;
pub use solution::{MoveScore, Progress, Solution, Verdict};

use crate::budget::Budget;
use crate::table::Table;
use crate::{Error, Game, Properties};
use crew::Crew;
use repetition::{drawn_positions, identity};
use run::{Findings, Reporter, Run, Setting};
use search::Halt;

/// Solves a position on one thread, with a table of up to 64 MiB.
///
/// ```
/// # use secateur::{Game, Moves, Outcome, Player, Score};
/// # #[derive(Clone)]
/// # struct Nim { stones: u8, turn: Player }
/// # impl Game for Nim {
/// #     type Move = u8;
/// #     fn to_move(&self) -> Player { self.turn }
/// #     fn moves(&self, out: &mut Moves<'_, u8>) { out.extend(1..=self.stones.min(3)) }
/// #     fn play(&mut self, take: u8) { self.stones -= take; self.turn = self.turn.opponent() }
/// #     fn outcome(&self) -> Option<Outcome> {
/// #         (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
/// #     }
/// # }
/// // Take one to three stones; whoever takes the last wins.
/// let solution = secateur::solve(&Nim { stones: 10, turn: Player::FIRST })?;
/// assert_eq!(solution.score(), Some(Score::win_in(5)));
/// assert_eq!(solution.best_move(), Some(&2));
/// # Ok::<(), secateur::Error>(())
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
pub struct Solver<G> {
    bytes: usize,
    crew: Option<Crew<G>>,
    /// Allocated by the first search.
    table: Option<Table>,
    /// What the table's entries assume.
    premises: Premises,
}

#[derive(Clone, Default, PartialEq)]
struct Premises {
    properties: Properties,
    /// Whether the game is known to repeat. Half of the memory is then kept for the graph.
    cyclic: bool,
    /// The positions that are draws by repetition, where that is watched for.
    drawn: Option<HashSet<u128>>,
}

impl<G: Game> Solver<G> {
    /// One thread, and a table of up to 64 MiB.
    pub fn new() -> Self {
        Self { bytes: 64 << 20, crew: None, table: None, premises: Premises::default() }
    }

    /// The most memory that the solver may fill, for all its threads together.
    #[must_use]
    pub fn table_mib(self, mib: usize) -> Self {
        Self { bytes: mib.saturating_mul(1 << 20), table: None, ..self }
    }

    /// Forgets all that it has proved.
    pub fn clear(&mut self) {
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
        let mut premises = self.premises_for(game, &request);
        let mut table = self.table_for(&premises)?;
        let budget = Budget::start(request.limits);
        let mut reporter = Reporter::new(request.on_progress);
        let mut solution = Solution::unknown();
        loop {
            let mut run = Run {
                setting: Setting { table: &table, budget: &budget, drawn: premises.drawn.as_ref() },
                crew: self.crew.as_ref(),
                reporter,
                graph_bytes: premises.cyclic.then_some(self.bytes / 2),
                findings: Findings::default(),
            };
            let solved =
                stack::with_room::<G, _>(|| run.solve(game, request.wanted, &mut solution));
            reporter = run.reporter;
            solution.hashed_keys |= run.findings.hashed_keys;
            solution.complete = solved.is_ok();
            // The table is dropped on the way out, with whatever a faulty game has put in it.
            if let Some(error) = game.failure().map(Error::Game).or(run.findings.error) {
                return Err(error);
            }
            if solved != Err(Halt::TooDeep) {
                break;
            }
            // A game that has not said so goes round in circles. Start again, watching for that.
            if premises.cyclic || !can_repeat(game) {
                return Err(Error::Endless { plies: stack::MAX_PLY as usize });
            }
            premises = Premises {
                cyclic: true,
                drawn: Some(drawn_by(game, &request.history)),
                ..premises
            };
            drop(table);
            table = self.table_for(&premises)?;
        }
        (solution.nodes, solution.elapsed) = (budget.nodes(), budget.elapsed());
        self.table = Some(table);
        Ok(solution)
    }

    /// Watching for repetitions costs time, so a game that has not declared them is first taken
    /// to have none, unless the request makes positions that were already passed count.
    fn premises_for(&self, game: &G, request: &Request<'_>) -> Premises {
        let properties = game.properties();
        let known_cyclic = self.premises.cyclic && self.premises.properties == properties;
        let cyclic = can_repeat(game) && (properties.drawn_at.is_some() || known_cyclic);
        let watch = cyclic
            || (can_repeat(game) && (!request.history.is_empty() || request.wanted.all_moves));
        Premises { properties, cyclic, drawn: watch.then(|| drawn_by(game, &request.history)) }
    }

    /// Takes out the table, emptied if it was filled on other premises.
    fn table_for(&mut self, premises: &Premises) -> Result<Table, Error> {
        let old = std::mem::replace(&mut self.premises, premises.clone());
        let Some(mut table) = self.table.take().filter(|_| old.cyclic == premises.cyclic) else {
            let table = Table::new(if premises.cyclic { self.bytes / 2 } else { self.bytes });
            return table.map_err(|_| Error::Memory { mib: self.bytes >> 20 });
        };
        if old != *premises {
            table.clear();
        }
        Ok(table)
    }
}

impl<G: Game + Send> Solver<G> {
    /// How many threads search each position. They work together through the table, so a game
    /// without a [key](Game::key) gets one.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.crew.get_or_insert_with(Crew::new).helpers = threads.saturating_sub(1);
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
        f.debug_struct("Solver").field("table_mib", &(self.bytes >> 20)).finish_non_exhaustive()
    }
}

fn can_repeat<G: Game>(game: &G) -> bool {
    !game.properties().never_repeats && game.key().is_some()
}

fn drawn_by<G: Game>(game: &G, history: &[u128]) -> HashSet<u128> {
    let occurred = history.iter().copied().chain(identity(game));
    drawn_positions(occurred, game.properties().drawn_at.unwrap_or(2))
}
