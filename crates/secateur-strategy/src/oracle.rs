//! Asks the solver, within an export's limits.

use std::time::{Duration, Instant};

use secateur::solver::{Request, Solution};
use secateur::{Error, Game, Score, Stop};

use crate::claim::Promise;
use crate::{Claim, ExportError};

/// What an export may take, and whom it tells how far it has got.
pub(crate) struct Limits<'a> {
    pub(crate) max_positions: usize,
    pub(crate) time: Option<Duration>,
    pub(crate) stop: Stop,
    pub(crate) on_progress: Box<dyn FnMut(usize) + 'a>,
}

/// Answers as a solver does.
pub(crate) type Solve<'s, G> =
    &'s mut dyn FnMut(&G, Request<'_>) -> Result<Solution<<G as Game>::Move>, Error>;

pub(crate) struct Oracle<'a, 's, G: Game> {
    limits: Limits<'a>,
    solve: Solve<'s, G>,
    started: Instant,
    positions: usize,
}

impl<'a, 's, G: Game> Oracle<'a, 's, G> {
    pub(crate) fn new(solve: Solve<'s, G>, limits: Limits<'a>) -> Self {
        Self { limits, solve, started: Instant::now(), positions: 0 }
    }

    /// What best play from `start` gets: the `exact` score, or only the win or the draw.
    pub(crate) fn claim(&mut self, start: &G, exact: bool) -> Result<Claim, ExportError> {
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
        let limit = self.limits.max_positions;
        // The opponent's turns and the free moves never reach the solver, which would notice.
        let is_late = self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
        if positions >= limit {
            Err(ExportError::TooLarge { limit })
        } else if is_late || self.limits.stop.is_stopped() {
            Err(ExportError::Stopped)
        } else {
            Ok(())
        }
    }

    /// The moves with the best score, if the `closed` positions are draws. They tend to end the game soonest, and the soonest win
    /// cannot go round in circles.
    pub(crate) fn best_moves(
        &mut self,
        game: &G,
        closed: &[&G],
    ) -> Result<Vec<G::Move>, ExportError> {
        let request = || Request::new().closing_only(closed.iter().copied());
        let best = self.ask(game, request())?.lower();
        let each = self.ask(game, request().target(best).all_moves(true))?;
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
        let Limits { time, stop, on_progress, .. } = &mut self.limits;
        let mut request =
            request.best_line(false).stop(stop).on_progress(|_| on_progress(self.positions));
        if let Some(time) = time {
            request = request.time(time.saturating_sub(self.started.elapsed()));
        }
        let solution = (self.solve)(game, request)?;
        if solution.is_exact() { Ok(solution) } else { Err(ExportError::Stopped) }
    }
}
