//! Which strategy to find, and within which limits.

use std::fmt;
use std::hash::Hash;
use std::time::{Duration, Instant};

use secateur::solver::{Request, Solution, Solver};
use secateur::{Game, Score, Stop};

use crate::build::build;
use crate::claim::Promise;
use crate::{Claim, Flaw, Strategy, Subject};

/// Finds a [`Strategy`]: for a win or a draw that of the side to move, and for a loss the
/// opponent's.
#[must_use]
pub struct Export<'a> {
    subject: Subject,
    exact: bool,
    max_positions: usize,
    time: Option<Duration>,
    stop: Stop,
    on_progress: Box<dyn FnMut(usize) + 'a>,
}

/// Why there is no strategy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// It would have more positions than [allowed](Export::max_positions).
    #[error("the strategy has more than {limit} positions")]
    #[non_exhaustive]
    TooLarge {
        /// The most positions allowed.
        limit: usize,
    },
    /// The time ran out, or the stop handle was used.
    #[error("stopped before the strategy was complete")]
    Stopped,
    /// What the solver proved with the game's hooks is false by the game's rules.
    #[error("the game's hooks, or its key, disagree with its rules: {0}")]
    Flaw(#[from] Flaw),
    /// The solver found the game at fault.
    #[error(transparent)]
    Solver(#[from] secateur::Error),
}

impl<'a> Export<'a> {
    /// The default for [`max_positions`](Self::max_positions).
    pub const DEFAULT_MAX_POSITIONS: usize = 5_000_000;

    /// For the game with this name. The name, rules and position only label the file.
    pub fn new(game: &str) -> Self {
        Self {
            subject: Subject { game: game.trim().into(), ..Subject::default() },
            exact: false,
            max_positions: Self::DEFAULT_MAX_POSITIONS,
            time: None,
            stop: Stop::new(),
            on_progress: Box::new(|_| {}),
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
    pub fn max_positions(self, limit: usize) -> Self {
        Self { max_positions: limit.min(Strategy::MAX_POSITIONS), ..self }
    }

    /// Gives up after this long.
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Gives up when `stop` says so.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Calls `callback` with the number of positions so far, whenever it has to ask the solver
    /// and several times a second while it waits.
    pub fn on_progress(self, callback: impl FnMut(usize) + 'a) -> Self {
        Self { on_progress: Box::new(callback), ..self }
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
        let mut oracle = Oracle { export: self, solver, started: Instant::now(), positions: 0 };
        let claim = oracle.claim(start)?;
        let graph = build(&mut oracle, claim, start, &name)?;
        let strategy = Strategy { subject: oracle.export.subject, claim, graph };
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

/// The solver, within the export's limits.
pub(crate) struct Oracle<'a, 's, G> {
    export: Export<'a>,
    solver: &'s mut Solver<G>,
    started: Instant,
    positions: usize,
}

impl<G: Game> Oracle<'_, '_, G> {
    fn claim(&mut self, start: &G) -> Result<Claim, ExportError> {
        let exact = self.export.exact;
        let solution = self.ask(start, Request::new().outcome_only(!exact))?;
        let (player, score) = if solution.upper() < Score::DRAW {
            (start.to_move().opponent(), -solution.upper())
        } else {
            (start.to_move(), solution.lower())
        };
        let result = match score.plies() {
            _ if score == Score::DRAW => Promise::Draw,
            _ if !exact => Promise::Win,
            Some(plies) => Promise::WinWithin(plies),
            None => Promise::WinBy(score.points().unsigned_abs()),
        };
        Ok(Claim { player, result })
    }

    /// Lets a strategy with this many positions have one more.
    pub(crate) fn admit(&mut self, positions: usize) -> Result<(), ExportError> {
        self.positions = positions;
        let limit = self.export.max_positions;
        if positions < limit { Ok(()) } else { Err(ExportError::TooLarge { limit }) }
    }

    /// The moves with the best score. They tend to end the game soonest, and the soonest win
    /// cannot go round in circles.
    pub(crate) fn best_moves(
        &mut self,
        game: &G,
        history: &[G],
    ) -> Result<Vec<G::Move>, ExportError> {
        let best = self.ask(game, Request::new().history(history))?.lower();
        let each = self.ask(game, Request::new().history(history).target(best).all_moves(true))?;
        let mut moves: Vec<_> = each
            .moves()
            .iter()
            .filter(|each| each.lower() >= best)
            .map(|each| each.mv().clone())
            .collect();
        if moves.is_empty() {
            // The game's bounds are wrong. Playing on leads to a line that shows it.
            moves.extend(each.moves().first().map(|each| each.mv().clone()));
        }
        Ok(moves)
    }

    fn ask(&mut self, game: &G, request: Request<'_>) -> Result<Solution<G::Move>, ExportError> {
        let Export { time, stop, on_progress, .. } = &mut self.export;
        let mut request =
            request.line(false).stop(stop).on_progress(|_| on_progress(self.positions));
        if let Some(time) = time {
            request = request.time(time.saturating_sub(self.started.elapsed()));
        }
        let solution = self.solver.solve_with(game, request)?;
        if solution.is_complete() { Ok(solution) } else { Err(ExportError::Stopped) }
    }
}
