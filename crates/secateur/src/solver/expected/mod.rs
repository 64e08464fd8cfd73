//! The exact expected payoff of a game with chance or more players.
//!
//! `graph.rs` lists every position with its moves, and `components.rs` puts them in an order in
//! which moves lead backwards, but for cycles. `bounds.rs` values them in that order, and goes round
//! each cycle until its bounds meet. A game too large for a graph is searched, if it has no cycle.

mod bounds;
mod components;
mod expectation;
mod graph;
mod maxn;
mod stalls;

pub use expectation::{Expectation, MovePayoff};

use super::reporter::Reporter;
use super::request::{Precision, Request};
use super::{Advice, Solver};
use crate::budget::{Budget, Limits, Meter};
use crate::engine::{Engine, Search};
use crate::game::company::{Company, Turn};
use crate::{Error, Game, chance, legal_moves};
use components::Components;
use graph::Graph;

/// The budget, and the caller's ear.
struct Watch<'a, 'p> {
    budget: &'a Budget,
    meter: Meter<'a>,
    reporter: Reporter<'p>,
}

impl Watch<'_, '_> {
    /// Counts a position, unless the budget is spent.
    #[inline]
    fn may_enter(&mut self) -> bool {
        let is_spent = self.meter.is_due() && !self.may_go_on();
        self.meter.nodes += u64::from(!is_spent);
        !is_spent
    }

    fn may_go_on(&mut self) -> bool {
        self.reporter.remind(self.budget);
        self.meter.may_go_on()
    }
}

/// What a graph tells of its root, for the seat to move there.
struct Valued {
    bounds: [f64; 2],
    /// For each of the root's moves.
    moves: Vec<[f64; 2]>,
    best: Option<usize>,
    /// Whether play may go on for ever.
    stalls: bool,
}

impl<G: Game> Solver<G> {
    /// Finds the [payoff](Game::seat_payoff) that best play may expect in a game with chance or
    /// more players. Play that never ends pays 0. With payoffs of their own, the players play
    /// [max<sup>n</sup>](crate::engine::Rivals::MaxN).
    ///
    /// It holds every position that can be reached, at about 50 bytes each, on one thread. Of the
    /// `request` it heeds the limits and [`all_moves`](Request::all_moves), and it reports progress
    /// without bounds.
    ///
    /// ```
    /// use secateur::solver::{Request, Solver};
    /// use secateur_games::pig::{Move, Pig};
    ///
    /// let found = Solver::new().solve_expected(&Pig::to(2)?, Request::new())?;
    /// assert!((found.winning_chance().unwrap() - 6.0 / 7.0).abs() < 1e-9);
    /// assert_eq!(found.best_move(), Some(&Move::Roll));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is a duel, if its players have payoffs of their own and its positions repeat, if
    /// the request has a target, or if the game is at fault.
    pub fn solve_expected(
        &mut self,
        game: &G,
        request: Request<'_>,
    ) -> Result<Expectation<G::Move>, Error> {
        let Request { wanted, limits, on_progress, .. } = request;
        let refuse = |reason: &str| Err(Error::Unsuited { reason: reason.into() });
        if game.is_duel() {
            return refuse("a game of two players without chance has an exact score: use `solve`");
        } else if self.aids.source.is_some() {
            return refuse("a database needs a game of two players without chance");
        } else if matches!(wanted.precision, Precision::Target(_)) {
            return refuse("a target needs a game of two players without chance");
        }
        let (company, budget) = (Company::of(game)?, Budget::start(limits.clone()));
        chance::rule_out(game, u32::MAX, limits.time.unwrap_or(std::time::Duration::MAX))?;
        let (turn, viewer) = (company.turn(game)?, company.viewer(game));
        if turn == Turn::Over {
            return Ok(Expectation::exactly(company.payoff(game, viewer)?));
        }

        let (meter, reporter) = (Meter::new(&budget), Reporter::new(on_progress));
        let mut watch = Watch { budget: &budget, meter, reporter };
        let graph = Graph::explore(game, &company, self.bytes, &mut watch)?;
        let components = Components::of(graph.len(), &|node, nth| graph.child(node, nth));
        let Valued { bounds, moves, best, stalls } = if company.has_one_value {
            bounds::value(&graph, &components, &company, &mut watch)
        } else if components.has_cycle {
            return refuse(
                "positions repeat, and with a payoff for each player no value need be the right \
                 one: use the engine",
            );
        } else {
            maxn::value(&graph, &components, &company, viewer)
        };

        let is_turned = company.has_one_value && game.seat_to_move() != viewer;
        let oriented =
            |[lower, upper]: [f64; 2]| if is_turned { [-upper, -lower] } else { [lower, upper] };
        let choices = if turn == Turn::Chance { Vec::new() } else { legal_moves(game) };
        let moves = moves.into_iter().chain(std::iter::repeat(company.range));
        let priced =
            choices.iter().cloned().zip(moves).map(|(mv, bounds)| MovePayoff { mv, bounds });
        let mut found = Expectation {
            bounds: oriented(bounds),
            best: best.and_then(|best| choices.get(best).cloned()),
            moves: priced.filter(|_| wanted.all_moves).collect(),
            is_win_or_loss: graph.is_win_or_loss() && company.has_one_value && !stalls,
            hashed_keys: game.key().is_some(),
            ..Expectation::exactly(0.0)
        };
        if graph.is_full && !found.is_exact() {
            found.advice.extend(game.key().is_none().then_some(Advice::Key));
            found.advice.push(Advice::Memory);
            if !components.has_cycle {
                drop((graph, components));
                self.search_to_the_end(game, limits, &mut watch, &mut found)?;
            }
        }
        drop(watch);
        found.nodes += budget.nodes();
        found.elapsed = budget.elapsed();
        game.failure().map_or(Ok(found), |failure| Err(Error::Game(failure)))
    }

    /// Replaces what was `found`, if the rest of the budget is enough.
    fn search_to_the_end(
        &self,
        game: &G,
        limits: Limits,
        watch: &mut Watch<'_, '_>,
        found: &mut Expectation<G::Move>,
    ) -> Result<(), Error> {
        watch.meter.report();
        let mut search = Search::new().lines(found.moves.len());
        search.to_the_end = true;
        search.limits = Limits {
            time: limits.time.map(|time| time.saturating_sub(watch.budget.elapsed())),
            nodes: limits.nodes.map(|nodes| nodes.saturating_sub(watch.budget.nodes())),
            stop: limits.stop,
        };
        match Engine::new().hash_mib(self.bytes >> 20).lossy(false).search(game, search) {
            Ok(analysis) => found.take_in(&analysis),
            // The graph has not reached as far as the cycle.
            Err(Error::Endless { .. }) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
