//! The exact solver: a game's true score, or true bounds when stopped early.
//!
//! [`solve`] does with the defaults. A [`Solver`] keeps its table between positions and can use
//! threads; a [`Request`] sets limits and says what to find.
//!
//! To read the code, start at `search.rs`, which answers "is this position worth at least so
//! much?", and go on to `proof.rs`, which chooses the questions, and `learning`, which orders the
//! moves.

mod advice;
mod answers;
mod consulting;
mod corrections;
mod crew;
mod entry;
mod expected;
mod eye;
mod forecast;
mod frontier;
mod glance;
mod graph;
mod images;
mod learning;
mod lookout;
mod memory;
mod order;
mod pace;
mod premises;
mod proof;
mod question;
mod reporter;
mod request;
mod run;
mod scout;
mod search;
mod solution;
mod team;
mod worker;

use std::fmt;
use std::time::Duration;

pub use advice::Advice;
#[doc(hidden)]
pub use consulting::Recollection;
pub use expected::{Expectation, MovePayoff};
pub use request::Request;
pub use solution::{MoveScore, Progress, Solution, Verdict};

use crate::Board;
use crate::budget::Budget;
use crate::game::board::Draw;
use crate::game::company::require_duel;
use crate::judge::{Counsel, Evaluator};
use crate::repetition::{Identity, Likeness, Past, can_repeat};
use crate::{Error, Game, Reference, Score, Spares, chance, stack, threads};
use crew::Crew;
use eye::{Eye, View};
use images::Images;
use memory::Memory;
use premises::Premises;
use question::Halt;
use reporter::Reporter;
use run::{Aids, Findings, Run};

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
    aids: Aids<G>,
    /// Allocated by the first search.
    memory: Option<Memory>,
    is_free_of_chance: bool,
}

impl<G: Game> Solver<G> {
    /// One thread, and a table of up to 64 MiB.
    pub fn new() -> Self {
        let aids = Aids::new();
        Self { bytes: 64 << 20, crew: None, aids, memory: None, is_free_of_chance: false }
    }

    /// The most memory that the solver may fill, for all its threads together.
    #[must_use]
    pub fn hash_mib(self, mib: usize) -> Self {
        Self { bytes: mib.saturating_mul(1 << 20), memory: None, ..self }
    }

    /// Orders moves by a learned model too. That never changes a score. A game that is not the
    /// model's fails with [`Error::Model`].
    #[must_use]
    pub fn model(mut self, model: &impl Evaluator<G>) -> Self {
        self.aids.counsel = Some(Counsel::of(model));
        self
    }

    /// Looks positions up in a database, or in proofs that were saved. That never changes a score.
    /// A game under other rules fails with [`Error::Database`].
    #[must_use]
    pub fn database(mut self, database: &impl Reference<G>) -> Self {
        self.aids.source = Some(database.source());
        Self { memory: None, ..self }
    }

    /// As [`board`](Self::board), for a game that is no [`Board`].
    #[doc(hidden)]
    #[must_use]
    pub fn board_by(mut self, draw: Draw<G>) -> Self {
        self.aids.eye = Some(Eye::drawing(draw));
        self
    }

    /// Learns from the first node on, so that a small game can test it.
    #[doc(hidden)]
    #[must_use]
    pub fn learning_at_once(mut self) -> Self {
        self.aids.nodes_untaught = 0;
        self
    }

    /// Forgets all that it has proved and learned.
    pub fn clear(&mut self) {
        if let Some(memory) = &mut self.memory {
            memory.clear();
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
    /// moves nor outcome, a line that does not end, a margin out of range, chance, or a failure
    /// of its own. A game that declares chance or more players needs
    /// [`solve_expected`](Self::solve_expected).
    ///
    /// # Panics
    ///
    /// If the game does, on any thread. The other threads end first.
    pub fn solve_with(
        &mut self,
        game: &G,
        request: Request<'_>,
    ) -> Result<Solution<G::Move>, Error> {
        self.solve_after(&[], game, request)
    }

    /// As [`solve_with`](Self::solve_with), for a game that came after these positions. Unlike a
    /// request's [history](Request::history), which it replaces unless it is empty, they can be
    /// looked up. So a win from the [database](Self::database) need not be proved again.
    ///
    /// # Errors
    ///
    /// As for [`solve_with`](Self::solve_with).
    pub fn solve_after(
        &mut self,
        history: &[G],
        game: &G,
        request: Request<'_>,
    ) -> Result<Solution<G::Move>, Error> {
        let request = if history.is_empty() { request } else { request.history(history) };
        require_duel(game, "an exact score", "use `Solver::solve_expected`")?;
        let Request { wanted, limits, past, on_progress } = request;
        if let Some(source) = &self.aids.source {
            source.admit(game, self.memory.is_none())?;
        }
        if let Some(counsel) = &mut self.aids.counsel {
            counsel.admit(game)?;
        }
        // A board that cannot be drawn only costs speed, and is for the checker to report.
        let eye = self.aids.eye.as_ref().filter(|_| learning::learns(game));
        let board = eye.and_then(|eye| (eye.draw)(game).ok());
        let mut memory = self.memory_for(game, &past, self.is_cyclic(game))?;
        let (time, budget) = (limits.time.unwrap_or(Duration::MAX), Budget::start(limits));
        if !self.is_free_of_chance {
            chance::rule_out(game, u32::MAX, time)?;
            self.is_free_of_chance = true;
        }
        let mut reporter = Reporter::new(on_progress);
        let mut solution = Solution::unknown();
        let endless = Error::Endless { plies: stack::max_ply::<G>() as usize };
        loop {
            let images =
                board.as_ref().and_then(|board| Images::of(game, board, memory.premises()));
            let hazards = [self.aids.hazards(memory.premises(), history); 2];
            let mut run = Run {
                memory: &mut memory,
                shelf: 0,
                hazards,
                budget: &budget,
                root: outline(game),
                crew: self.crew.as_ref(),
                reporter: &mut reporter,
                aids: &self.aids,
                view: View::new(self.aids.eye.as_ref(), board.as_ref()),
                images,
                pupil: None,
                findings: Findings::default(),
            };
            let solved =
                stack::with_room::<G, _>(|| run.solve(game, (&past, wanted), &mut solution));
            let Findings { hashed_keys, error } = run.finish();
            // The table is dropped on the way out, with whatever a faulty game has put in it.
            if let Some(error) = game.failure().map(Error::Game).or(error) {
                return Err(error);
            }
            memory.hashed_keys |= hashed_keys;
            solution.hashed_keys |= memory.hashed_keys;
            solution.complete = solved.is_ok();
            match solved {
                Err(Halt::TooDeep) if memory.premises().cyclic || !can_repeat(game) => {
                    return Err(endless);
                }
                // A game that has not said so goes round in circles. Start again, watching for that.
                Err(Halt::TooDeep | Halt::Cyclic) => drop(memory),
                _ => break,
            }
            memory = self.memory_for(game, &past, true)?;
        }
        // The graph and forced moves can reach a win that is farther than a score can count.
        if solution.score().and_then(Score::plies) == Some(Score::MAX_PLIES) {
            return Err(endless);
        }
        solution.hashed_keys |= self.aids.source.as_ref().is_some_and(|it| it.terms.is_hashed);
        if !solution.complete {
            solution.advice = Advice::of(game, &memory, board.as_ref());
        }
        (solution.nodes, solution.elapsed) = (budget.nodes(), budget.elapsed());
        self.memory = Some(memory);
        Ok(solution)
    }

    /// Whether the game declares draws that depend on the path, or has shown them before or to a database.
    fn is_cyclic(&self, game: &G) -> bool {
        let (properties, known) = (game.properties(), self.memory.as_ref().map(Memory::premises));
        let circles = self.aids.source.as_ref().is_some_and(|it| it.terms.has_cycles == Some(true));
        let repeats = (properties.drawn_at.is_some() || circles) && !properties.never_repeats;
        (repeats || game.plies_left().is_some()) && game.key().is_some()
            || known.is_some_and(|known| known.cyclic && known.properties == properties)
    }

    /// Takes out the memory, less what does not hold for this game after this past.
    fn memory_for(&mut self, game: &G, past: &Past, cyclic: bool) -> Result<Memory, Error> {
        let premises = Premises::new(game.properties(), cyclic, past);
        let mut memory = match self.memory.take().filter(|kept| kept.premises().cyclic == cyclic) {
            Some(kept) => kept,
            None => Memory::new(self.bytes, premises.clone())?,
        };
        self.is_free_of_chance &= memory.premises().properties == premises.properties;
        memory.begin(premises, outline(game));
        Ok(memory)
    }
}

fn outline<G: Game>(game: &G) -> Option<Identity> {
    if game.properties().never_repeats { None } else { Identity::by(Likeness::Outline, game) }
}

impl<G: Board> Solver<G> {
    /// Uses the game's board. Moves are then also known by the cells that they change, and if the
    /// board is [whole](crate::Layout::whole), a position and its mirror images are proved once.
    #[must_use]
    pub fn board(mut self) -> Self {
        self.aids.eye = Some(Eye::of_board());
        self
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
