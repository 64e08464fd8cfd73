//! Which strategy to find, and within which limits.

use std::fmt;
use std::hash::Hash;
use std::time::Duration;

use secateur::solver::Solver;
use secateur::{Game, Stop};

use crate::build::build;
use crate::oracle::{Limits, Oracle, Solve};
use crate::{ExportError, Strategy, Subject};

/// Finds a [`Strategy`]: for a win or a draw that of the side to move, and for a loss the
/// opponent's.
///
/// ```
/// use secateur::{Notation, solver::Solver};
/// use secateur_games::Kalah;
///
/// let export = secateur_strategy::Export::new("kalah").rules("4,2").exact(true);
/// let strategy = export.run(&mut Solver::new(), &Kalah::new(4, 2)?, Kalah::move_name)?;
/// assert_eq!(strategy.claim().margin(), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Export<'a> {
    subject: Subject,
    exact: bool,
    limits: Limits<'a>,
}

impl<'a> Export<'a> {
    /// The default for [`max_positions`](Self::max_positions).
    pub const DEFAULT_MAX_POSITIONS: usize = 5_000_000;

    /// For the game with this name. The name, rules and position only label the file.
    pub fn new(game: &str) -> Self {
        Self {
            subject: Subject { game: game.trim().into(), ..Subject::default() },
            exact: false,
            limits: Limits {
                max_positions: Self::DEFAULT_MAX_POSITIONS,
                time: None,
                stop: Stop::new(),
                on_progress: Box::new(|_| {}),
            },
        }
    }

    /// Names the variant of the rules.
    pub fn rules(mut self, rules: &str) -> Self {
        self.subject.rules = rules.trim().into();
        self
    }

    /// Names the position that the strategy starts from.
    pub fn position(mut self, position: &str) -> Self {
        self.subject.position = position.trim().into();
        self
    }

    /// Secures the exact score, and not only the win: the best margin or the soonest win.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Gives up rather than hold more positions than this, or than [`Strategy::MAX_POSITIONS`].
    pub fn max_positions(mut self, limit: usize) -> Self {
        self.limits.max_positions = limit.min(Strategy::MAX_POSITIONS);
        self
    }

    /// Gives up after this long.
    pub fn time(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Gives up when `stop` says so.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.limits.stop = stop.clone();
        self
    }

    /// Calls `callback` with the number of positions so far, whenever it has to ask the solver
    /// and several times a second while it waits.
    pub fn on_progress(mut self, callback: impl FnMut(usize) + 'a) -> Self {
        self.limits.on_progress = Box::new(callback);
        self
    }

    /// Solves `start`, taken to have no past, and builds and verifies its strategy. `name` gives
    /// each legal move of a position a name of its own, as
    /// [`Notation::move_name`](secateur::Notation::move_name) or `|_, mv| format!("{mv:?}")` do.
    ///
    /// # Errors
    ///
    /// If a limit is reached, or the game is at fault.
    pub fn run<G: Game + Eq + Hash>(
        self,
        solver: &mut Solver<G>,
        start: &G,
        name: impl Fn(&G, &G::Move) -> String,
    ) -> Result<Strategy, ExportError> {
        self.run_by(&mut |game, request| solver.solve_with(game, request), start, name)
    }

    /// Like [`run`](Self::run), for a game that wraps the one which the solver knows.
    #[doc(hidden)]
    pub fn run_by<G: Game + Eq + Hash>(
        self,
        solve: Solve<'_, G>,
        start: &G,
        name: impl Fn(&G, &G::Move) -> String,
    ) -> Result<Strategy, ExportError> {
        secateur::internal::require_duel(start, "a strategy", "solve it without one")?;
        let mut oracle = Oracle::new(solve, self.limits);
        let claim = oracle.claim(start, self.exact)?;
        let graph = build(&mut oracle, claim, start, &name)?;
        let strategy = Strategy { subject: self.subject, claim, graph };
        let verified = strategy.verify(start, name);
        start.failure().map_or(Ok(()), |failure| Err(secateur::Error::Game(failure)))?;
        verified?;
        Ok(strategy)
    }
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").field("subject", &self.subject).finish_non_exhaustive()
    }
}
